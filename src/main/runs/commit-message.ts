import { type Assignment, describeAssignment } from '#shared/config';

/** Of a worker's `result.json`. */
export const MAX_SUMMARY_LENGTH = 4000;

interface Message {
  subject: string;
  /** The agent's own account of the work. */
  summary?: string | null;
  run: string;
  task?: string;
  /** Each that worked on it. Null for the user's own work. */
  agent: Assignment | Assignment[] | null;
}

export function commitMessage({ subject, summary, run, task, agent }: Message): string {
  const trailers = [
    `Espalier-Run: ${run}`,
    task && `Espalier-Task: ${task}`,
    ...new Set([agent ?? []].flat().map((each) => `Espalier-Agent: ${describeAssignment(each)}`)),
  ];
  return [subject, summary, trailers.filter(Boolean).join('\n')].filter(Boolean).join('\n\n');
}
