// The Wave gate: the tasks' verify commands, the project's checks, mutation, layout, then the reviewer.
// A failure is traced to a task.
import type { Caveat } from '#shared/gates';
import type { Tolerated } from '#shared/progress';
import { GATE_LANE } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { Candidate } from './candidate.ts';
import { checksFor, failureOf, type GateCheck, type Ran, runChecks, stillTolerated, verifyChecks } from './checks.ts';
import { allTasks, type PlannedRun } from './context.ts';
import { type GateSite, isWarning, noteChecks } from './gates/caveats.ts';
import { layoutCheckName, passLayout } from './gates/layout.ts';
import { mutationChecks, passMutation } from './gates/mutation.ts';
import { dueSurfaces } from './gates/pages.ts';
import { review } from './review.ts';
import { scopeMatcher } from '../runs/scope.ts';
import { checkFailure, type Failure, type Work } from './work.ts';

export interface Judgement {
  rejection: { failure: Failure; culprits: Work[] } | null;
  tolerated: Tolerated;
  /** The names of the checks that the final gate need not repeat on this commit. */
  checked: string[];
  caveats: Caveat[];
}

export function judgeCandidate(
  flow: Flow,
  run: PlannedRun,
  gate: string,
  candidate: Candidate,
  reviewed: boolean,
): Judgement {
  const { works, pieces, commit } = candidate;
  const changed = pieces.flatMap(({ files }) => files.map(({ path }) => path));
  const states = works.map(({ state }) => state);
  const tasks = states.map(({ task }) => task);
  const projectChecks = checksFor(run, tasks).filter(({ paths }) => !paths || changed.some(scopeMatcher(paths)));
  const checks = [...verifyChecks(tasks), ...projectChecks];
  const mutations = mutationChecks(run, candidate);
  const surfaces = dueSurfaces(run.plan, allTasks(run), tasks);

  const isFollowed = mutations.length + surfaces.length > 0;
  const ran = runChecks(flow, { gate, commit, isFollowed }, checks, run.progress.tolerated);
  const site: GateSite = { gate, commit, caveats: [] };
  noteChecks(site, ran);
  const conclude = (rejection: Judgement['rejection']): Judgement => {
    const { caveats } = site;
    // What was only warned about is run again at the final gate.
    const isSettled = !caveats.some((caveat) => isWarning(caveat) && !caveat.isLasting);
    const checked = isSettled ? [...checks.map(({ name }) => name), ...surfaces.map(layoutCheckName)] : [];
    return { rejection, tolerated: stillTolerated(run.progress.tolerated, ran), checked, caveats };
  };
  const failed = failureOf(ran);
  if (failed) {
    const failure = checkFailure('gate', failed.check.run, failed.result);
    return conclude({ failure, culprits: bisect(flow, run, gate, candidate, failed, projectChecks) });
  }

  const objection =
    passMutation(flow, run, site, candidate, mutations) ??
    passLayout(flow, run, site, surfaces) ??
    (reviewed ? review(flow, run, gate, states, { from: run.progress.tip, to: commit }).objection : null);
  if (!objection) return conclude(null);
  const named = works.filter(({ state }) => objection.tasks.includes(state.task.id));
  return conclude({ failure: objection.failure, culprits: named.length > 0 ? named : works });
}

/**
 * Finds the first task whose work, added to that of the tasks before it, makes the check fail.
 * A task comes with all its repairs, so that it is not blamed for a fault that it has since fixed.
 */
function bisect(
  flow: Flow,
  run: PlannedRun,
  gate: string,
  { works, pieces }: Candidate,
  { check }: Ran,
  projectChecks: GateCheck[],
): Work[] {
  // A project's check may need what the ones before it build.
  const checks = check.task ? [check] : projectChecks.slice(0, projectChecks.indexOf(check) + 1);
  const owner = works.find(({ state }) => state.task.id === check.task);
  const authors = new Set(pieces.map(({ work }) => work));
  const suspects = works.filter((work) => authors.has(work) || work === owner);

  const failsWith = (included: Set<Work>): boolean => {
    const onto = run.progress.tip;
    const commits = pieces.filter(({ work }) => included.has(work)).map(({ commit }) => commit);
    // Landing alone would keep what was built from the whole candidate.
    perform(flow, 'lane', { ...GATE_LANE, at: onto });
    const landed = perform(flow, 'land', { lane: GATE_LANE.name, onto, commits });
    if ('conflict' in landed) return true;
    const commit = landed.picked.at(-1) ?? onto;
    const site = { gate: `${gate} bisect`, commit, isConfirmed: true };
    return failureOf(runChecks(flow, site, checks, run.progress.tolerated)) !== undefined;
  };

  // A verify command says nothing before its own task is there.
  let low = owner ? suspects.indexOf(owner) : 0;
  let high = suspects.length - 1;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (failsWith(new Set(suspects.slice(0, middle + 1)))) high = middle;
    else low = middle + 1;
  }
  const culprit = suspects[low];
  return culprit ? [culprit] : works;
}
