// Breaks the loop: when a failure comes back, the next repair starts with a root-cause analysis.
import { z } from 'zod';
import { workSchema } from '#shared/job-results';
import { shorthand, text } from '#shared/lenient';
import { count, headline } from '#shared/text';
import { ROOT_CAUSE } from '../runs/memory/lessons.ts';
import { parseResult, perform } from '../runs/perform.ts';
import { renderPrompt } from '../runs/prompts.ts';
import type { Failure, Work } from './work.ts';

const MAX_PART_LENGTH = 500;

const part = z
  .union([z.string(), z.array(z.string()).transform((items) => items.join('; '))])
  .optional()
  .catch(undefined);
const analysisSchema = shorthand(
  'cause',
  z.object({ cause: text, category: part, failed_fixes: part, siblings: part, prevention: part }),
);

const analysedSchema = z.object({ root_cause: analysisSchema });
export const analysedWorkSchema = workSchema.extend(analysedSchema.shape);

/** A reviewer never words an objection twice alike, so each of its objections counts as the same failure. */
export function signatureOf({ signature, source }: Failure): string {
  return signature ?? source;
}

export function timesSeen(signatures: string[], failure: Failure): number {
  return signatures.filter((seen) => seen === signatureOf(failure)).length;
}

/** A section to add to a prompt's first paragraph. Empty for a failure that is new. */
export function rootCauseBrief(failure: Failure, times: number): string {
  if (times < 2) return '';
  const repeat =
    failure.source === 'review'
      ? `The reviewer has now objected to this work ${count(times, 'time')}.`
      : `This work has now failed in the same way ${count(times, 'time')}.`;
  return `\n\n${renderPrompt('root-cause', { repeat })}`;
}

/** A turn that gives no analysis goes on like any other. */
export function recordAnalysis(work: Work, output: string | null, who: string): void {
  const json = parseResult(output);
  const analysis = json.ok ? analysedSchema.safeParse(json.value).data?.root_cause : null;
  if (!analysis) return;
  const parts = {
    Cause: analysis.cause,
    'Why earlier fixes failed': analysis.failed_fixes,
    Elsewhere: analysis.siblings,
    Prevention: analysis.prevention,
  };
  const why = Object.entries(parts)
    .flatMap(([name, said]) =>
      said?.trim() ? `${name}: ${headline(said.replaceAll(/\s+/g, ' '), MAX_PART_LENGTH)}` : [],
    )
    .map((sentence) => sentence.replace(/(?<![.!?…])$/, '.'))
    .join(' ');
  const option = headline(analysis.category ?? '', 40).toLowerCase() || 'unclassified';
  const { task, repairs } = work.state;
  const subject = `Task ${task.id}${repairs > 0 ? `, repair ${repairs}` : ''}`;
  work.state.analysis = `${subject} (${option}). ${why}`;
  perform(work.flow, 'decision', { gate: ROOT_CAUSE, subject, option, by: 'engine', who, why });
}

/** The latest analysis, or that there is none, once a failure has come back after a repair that asked for one. */
export function claimedCauses(latest: string | undefined, signatures: string[]): string[] {
  if (latest) return [`The worker’s root-cause analysis, which nothing has verified: ${latest}`];
  const answered = signatures.slice(0, -1);
  const wasAsked = new Set(answered).size < answered.length;
  return wasAsked ? ['The same failure came back, and the worker gave no root-cause analysis'] : [];
}
