// The reviewer's part of a gate. What it will not or cannot decide goes to the user.
import { riskOf } from '#shared/plan';
import type { TaskProgress } from '#shared/progress';
import { headline } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { ask } from '../runs/perform.ts';
import { type Advice, instructionOf, reviewWork } from './adviser.ts';
import { type PlannedRun, revise } from './context.ts';
import { escalationDossier } from './dossiers/review.ts';
import type { Failure } from './work.ts';

/** `tasks` is empty when none was named. */
export interface Objection {
  failure: Failure;
  tasks: string[];
}

export interface Review {
  advice: Advice;
  objection: Objection | null;
}

export function review(
  flow: Flow,
  run: PlannedRun,
  gate: string,
  tasks: TaskProgress[],
  diff: { from: string; to: string },
): Review {
  const advice = reviewWork(flow, run, gate, tasks, diff);
  const isCritical = tasks.some(({ task }) => riskOf(task, run.plan) === 'critical');
  const why = reasonToAsk(advice, isCritical, gate !== 'Final' || tasks.some(isFinalFix));
  if (why === null) return { advice, objection: advice.verdict === 'pass' ? null : objectionOf(advice, '') };

  const { option, note } = ask(flow, escalationDossier(gate, advice, why));
  if (option === 'revise') revise(flow, run, { note: note || instructionOf(advice) });
  return { advice, objection: option === 'accept' ? null : objectionOf(advice, note) };
}

/** Null when the verdict stands alone. `isNew` is false for work that has all been through a Wave's review. */
function reasonToAsk({ verdict, confidence, degraded }: Advice, isCritical: boolean, isNew: boolean): string | null {
  if (verdict === 'escalate') return 'The reviewer found something that is not its to decide.';
  if (!isCritical) return null;
  if (confidence === 'low') return 'The work is critical, and the reviewer has low confidence.';
  return verdict === 'pass' && degraded && isNew
    ? 'The work is critical, and the reviewer is not known to be of another model family than its author.'
    : null;
}

/** Such a task's own Wave has no review. */
function isFinalFix({ task }: TaskProgress): boolean {
  return task.id.startsWith('final-fix+');
}

function objectionOf(advice: Advice, note: string): Objection {
  const output = [instructionOf(advice), note && `The user adds: ${note}`].filter(Boolean).join('\n\n');
  const summary = `The reviewer objects: ${headline(advice.rationale, 200)}`;
  return { failure: { source: 'review', summary, output, terminal: advice.terminal }, tasks: advice.tasks ?? [] };
}
