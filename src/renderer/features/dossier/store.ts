import { create } from 'zustand';
import type { Answer } from '#shared/dossier';

/** Answers not yet given, by dossier, so that a note survives a look at another run. */
export const useAnswers = create<Record<string, Partial<Answer>>>(() => ({}));

export function editAnswer(dossier: string, changes: Partial<Answer>): void {
  useAnswers.setState((answers) => ({ [dossier]: { ...answers[dossier], ...changes } }));
}

/** What has been typed for each question of an interview, by dossier. */
export const useReplies = create<Record<string, Record<number, string>>>(() => ({}));

export function editReply(dossier: string, question: number, reply: string): void {
  useReplies.setState((replies) => ({ [dossier]: { ...replies[dossier], [question]: reply } }));
}
