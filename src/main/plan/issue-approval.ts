// G1.5: a plan that comes from a tracker's issues starts only when each of them has the approval label.
import { setTimeout as sleep } from 'node:timers/promises';
import { UserError } from '#shared/errors';
import type { Issue } from '#shared/forge';
import { readIssue } from '../forge/issues.ts';
import { RemoteError } from '../git/remote-error.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { Step } from '../runs/step.ts';
import { listClaims } from '../store/forge.ts';
import type { PlanRun } from './context.ts';
import { type ApprovalLabels, type Hold, holdOf, ISSUE_GATE, unreadHold } from './dossiers/issue-approval.ts';

const MAX_BACKOFF_MS = 10 * 60_000;

/** `hold` is null once every issue is approved. `outage` is a failure that waiting may cure. */
type Look = () => Promise<{ hold: Hold | null; outage?: RemoteError }>;

export function passIssueGate(flow: Flow, { run, progress }: PlanRun): void {
  const labels = run.settings.issues?.approval;
  if (!labels) return;
  progress.headline = `Waiting for the label "${labels.label}"`;
  perform(flow, 'awaitIssueApproval', labels);
}

/** However long that takes, it is one step. */
export async function awaitIssueApproval(step: Step, labels: ApprovalLabels): Promise<null> {
  const ids = listClaims(step.project.store, step.run.id).map(({ id }) => id);
  if (ids.length === 0) return null;
  const look: Look = () => lookAt(step, ids, labels);

  let { hold } = await look();
  while (hold) {
    const ended = await keepOpen(step, hold, look);
    if (ended === 'answered') return null;
    hold = ended;
  }
  step.withdraw();
  const subject = ids.join(', ');
  const why = `The label "${labels.label}" is on ${subject}.`;
  step.decide({ gate: ISSUE_GATE, subject, option: 'approve', by: 'engine', who: 'Espalier', why, at: Date.now() });
  return null;
}

/** Keeps a hold's dossier open until the user answers it, or the tracker says something else. */
async function keepOpen(step: Step, hold: Hold, look: Look): Promise<Hold | null | 'answered'> {
  step.signal.throwIfAborted();
  step.withdraw(hold.topic);
  const ended = new AbortController();
  const signal = AbortSignal.any([step.signal, ended.signal]);
  const answered = step.ask(hold.topic, hold.dossier, signal).then(() => 'answered' as const);
  try {
    return await Promise.race([answered, awaitChange(hold, look, step.run.settings.pulls.poll * 1000, signal)]);
  } finally {
    ended.abort();
    await answered.catch(() => {});
  }
}

async function awaitChange(known: Hold, look: Look, poll: number, signal: AbortSignal): Promise<Hold | null> {
  for (let pause = poll; ;) {
    await sleep(pause, undefined, { signal });
    const { hold, outage } = await look();
    // An outage changes nothing of what was last seen.
    if (outage) pause = Math.max(Math.min(pause * 2, MAX_BACKOFF_MS), poll, (outage.retryAt ?? 0) - Date.now());
    else if (hold?.topic === known.topic) pause = poll;
    else return hold;
  }
}

async function lookAt({ project, run }: Step, ids: string[], labels: ApprovalLabels): ReturnType<Look> {
  try {
    const issues: Issue[] = [];
    for (const id of ids) issues.push(await readIssue(project, id, run.settings.issues ?? { owners: [] }));
    return { hold: holdOf(issues, labels) };
  } catch (error) {
    if (!(error instanceof UserError)) throw error;
    const outage = error instanceof RemoteError && error.retryable ? error : undefined;
    return { hold: unreadHold(ids, labels, error.message), outage };
  }
}
