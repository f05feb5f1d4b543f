// From a worker's first turn to the push: nothing leaves that has not passed the project's checks.
import { z } from 'zod';
import type { Evidence } from '#shared/dossier';
import { workSchema } from '#shared/job-results';
import { oneOf, text } from '#shared/lenient';
import { shortSha, someOf } from '#shared/text';
import type { Ran } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import { renderPrompt } from '../runs/prompts.ts';
import { type Gate, passGate } from '../runs/rebase.ts';
import { MAX_REPAIRS, workAndCommit, type Worked } from '../runs/worker.ts';
import { movedTo, type PullRun, type Round } from './cycle.ts';
import { tolerate } from './tolerate.ts';
import { afterFetch, fetchPull } from './watch.ts';

export const WORK_LANE = { name: 'fix', title: 'Worker' };

export const fixSchema = workSchema.extend({
  replies: z
    .array(z.object({ id: text, outcome: oneOf(['fixed', 'answered', 'none']), reply: z.string().nullish() }))
    .nullish(),
});

export interface Fix extends Worked {
  /** The check that still fails after every repair. */
  failure: Ran | undefined;
}

/** Makes one commit on top of `at`, unless the worker changes nothing. */
export function makeFix(
  flow: Flow,
  run: PullRun,
  { at, base }: Record<'at' | 'base', string>,
  subject: string,
  brief: () => string,
): Fix {
  const site = { run: run.run.id, subject, allowedEdits: new Set<string>() };
  const job = { lane: WORK_LANE.name, role: 'worker', job: 'repair', assignment: run.input.worker } as const;
  const check = (commit: string): Ran | undefined => {
    const failure = passGate(flow, gateOf(run, `Fix ${run.cycle.fixes + 1}`), commit);
    return failure && tolerate(flow, run, failure, base) ? check(commit) : failure;
  };
  perform(flow, 'lane', { ...WORK_LANE, at });

  let prompt = brief;
  let output: string | null = null;
  for (let repairs = 0; ; repairs++) {
    run.activity = repairs === 0 ? subject : `${subject}: repair ${repairs} of ${MAX_REPAIRS}`;
    const worked = workAndCommit(flow, { ...job, prompt, schema: fixSchema, fresh: repairs === 0 }, site);
    output = worked.output ?? output;
    run.activity = 'Checking the fix';
    const failure = worked.commit === null ? undefined : check(worked.commit);
    if (!failure || repairs === MAX_REPAIRS) return { ...worked, output, failure };
    prompt = () => renderPrompt('pull-repair', { job: brief() }, { failure: describeFailure(failure) });
  }
}

export function gateOf({ run, cycle }: PullRun, name: string): Gate {
  return { name, checks: run.settings.checks, tolerated: cycle.baseline.tolerated };
}

export function describeFailure({ check, result }: Ran): string {
  return `\`${check.run}\` ${result.detail}\n\n${result.output}`;
}

export function failedGate(what: string, commit: string, { check, result }: Ran): Evidence {
  return {
    text: `On ${what}, the check ${check.name} ${result.detail}. ${describeKept(commit)}`,
    passed: false,
    terminal: result.terminal,
  };
}

function describeKept(commit: string): string {
  return `It was not pushed, and is kept: \`git show ${shortSha(commit)}\``;
}

/** With a `setback`, the commit must not be pushed at all. */
export function push(
  flow: Flow,
  run: PullRun,
  commit: string,
  isFix: boolean,
): Round & { isPushed: boolean; setback?: Evidence } {
  const { cycle } = run;
  run.activity = `Pushing ${shortSha(commit)}`;
  const request = { commit, expected: cycle.head, cycle: cycle.number, isFix };
  const { outcome, leaks, fixes, at } = perform(flow, 'pushPull', request);
  if (leaks) {
    const why = `The worker put one of your secrets in ${someOf(leaks, 3)}. ${describeKept(commit)}`;
    return { isPushed: false, changes: {}, setback: { text: why, passed: false } };
  }
  if (outcome === 'pushed') return { isPushed: true, changes: { ...movedTo(cycle, commit), fixes, at } };
  const found = outcome === 'moved' ? afterFetch(cycle, fetchPull(flow, run)) : { changes: {} };
  return { ...found, isPushed: false, changes: { ...found.changes, fixes, at, isCurrent: false } };
}

/** A cycle may watch for days, and holds no worktree, service or agent meanwhile. */
export function releaseLanes(flow: Flow): void {
  perform(flow, 'release', { allBut: [] });
}
