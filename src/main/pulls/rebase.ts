// A pull request that is behind or conflicting is rebased, never merged. That costs no fix, unless its checks then need one.
import { describeAssignment } from '#shared/config';
import type { Evidence } from '#shared/dossier';
import { shortSha, someOf } from '#shared/text';
import type { Flow } from '../runs/flow.ts';
import { passGate, rebase } from '../runs/rebase.ts';
import { rebasedBrief } from './briefs.ts';
import { ENGINE, maxFixes, type PullRun, type Round, setBack } from './cycle.ts';
import { tolerate } from './tolerate.ts';
import { afterFetch, fetchPull } from './watch.ts';
import { failedGate, gateOf, makeFix, push, releaseLanes, WORK_LANE } from './work.ts';

export function bringUpToDate(flow: Flow, run: PullRun): Round {
  const { cycle, input } = run;
  const baseBranch = cycle.sight?.baseBranch ?? input.baseBranch;
  const worker = describeAssignment(input.worker);
  const giveUp = (setback: Evidence): Round => {
    releaseLanes(flow);
    return {
      changes: setBack(cycle, ['rebase'], setback),
      events: [{ who: ENGINE, did: `could not rebase it onto ${baseBranch}` }],
    };
  };

  run.activity = `Rebasing onto ${baseBranch}`;
  const fetched = fetchPull(flow, run);
  if (fetched.head !== cycle.head) return afterFetch(cycle, fetched);
  if (fetched.forkPoint === fetched.base) {
    return { changes: { forkPoint: fetched.base, upToDate: { parent: cycle.sight?.parent?.head ?? null } } };
  }
  const rebased = rebase(flow, {
    run: run.run.id,
    lane: WORK_LANE,
    tip: cycle.head,
    onto: fetched.base,
    formerBases: fetched.formerBases,
    worker: input.worker,
    gate: gateOf(run, 'Rebase'),
    onActivity: (activity) => (run.activity = activity),
  });
  if (!rebased.ok) return giveUp({ text: rebased.why, passed: false });
  // GitHub closes a pull request that is left with no commit.
  if (rebased.commit === fetched.base)
    return giveUp({ text: `${baseBranch} has all its changes already`, passed: false });

  const { resolved } = rebased;
  let { commit, failure } = rebased;
  while (failure && tolerate(flow, run, failure, fetched.base)) failure = passGate(flow, gateOf(run, 'Rebase'), commit);
  if (failure) {
    if (cycle.fixes >= maxFixes(run)) return giveUp(failedGate('the rebase', commit, failure));
    const subject = `Fix the check ${failure.check.name} after a rebase`;
    const made = makeFix(flow, run, { at: commit, base: fetched.base }, subject, () => rebasedBrief(run, failure));
    if (!made.commit || made.failure)
      return giveUp(failedGate('the rebase', made.commit ?? commit, made.failure ?? failure));
    commit = made.commit;
  }

  releaseLanes(flow);
  const pushed = push(flow, run, commit, failure !== undefined);
  if (pushed.setback) return giveUp(pushed.setback);
  if (!pushed.isPushed) return pushed;
  const events = [
    resolved.length > 0 && { who: worker, did: `resolved conflicts in ${someOf(resolved)}` },
    failure && { who: worker, did: `made fix ${pushed.changes.fixes}/${maxFixes(run)}, which the rebase needed` },
    { who: ENGINE, did: `rebased it onto ${baseBranch}, and pushed ${shortSha(commit)}` },
  ];
  return { changes: { ...pushed.changes, forkPoint: fetched.base }, events: events.flatMap((event) => event || []) };
}
