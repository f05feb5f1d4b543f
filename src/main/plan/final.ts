// The final gate: every finished task's verify command, every check and one review, on the whole of the run's work.
import type { Caveat } from '#shared/gates';
import type { Task } from '#shared/plan';
import { GATE_LANE } from '../runs/checks.ts';
import type { Flow } from '../runs/flow.ts';
import { autonomyNow } from '../runs/overrides/autonomy.ts';
import { ask, perform } from '../runs/perform.ts';
import { fence } from '../runs/prompts.ts';
import type { Advice } from './adviser.ts';
import { checksFor, failureOf, runChecks, stillTolerated, verifyChecks } from './checks.ts';
import { allTasks, finishedScope, newWave, type PlannedRun, revise } from './context.ts';
import { acceptanceDossier, finalFailureDossier } from './dossiers/review.ts';
import { claimedCauses, rootCauseBrief, signatureOf, timesSeen } from './loop.ts';
import { type GateSite, isWarning, noteChecks } from './gates/caveats.ts';
import { layoutCheckName, passLayout } from './gates/layout.ts';
import { dueSurfaces } from './gates/pages.ts';
import { review } from './review.ts';
import { runWave } from './wave.ts';
import { checkFailure, type Failure } from './work.ts';

const MAX_FIX_ROUNDS = 2;
const GATE = 'Final';

interface Verdict {
  passed: boolean;
  /** Null when the checks failed, or there was no work to review. */
  advice: Advice | null;
  failure: Failure | null;
}

export interface Final extends Verdict {
  /** The verify commands and the checks got through on the final commit. */
  checksHeld: boolean;
  /** Those of every gate, less the warnings that this one has made good. */
  caveats: Caveat[];
}

interface Finding extends Omit<Verdict, 'passed'> {
  /** The verify command that failed, if one did. */
  verify: string;
}

/** A check that was only warned about has not passed, and so the gate has not. */
export function passFinalGate(flow: Flow, run: PlannedRun): Final {
  const own: Caveat[] = [];
  const verdict = inspectAndFix(flow, run, own);
  const hasRunAll = !verdict.failure || verdict.failure.source === 'review';
  const isMadeGood = (caveat: Caveat): boolean => hasRunAll && isWarning(caveat) && !caveat.isLasting;
  const earlier = run.progress.waves.flatMap((wave) => wave.caveats ?? []).filter((caveat) => !isMadeGood(caveat));
  const caveats = [...earlier, ...own];
  run.progress.warned = [...new Set(caveats.filter(isWarning).map(({ gate, name }) => `${name} (${gate})`))];
  const isClean = run.progress.warned.length === 0;
  return { ...verdict, passed: verdict.passed && isClean, checksHeld: hasRunAll && isClean, caveats };
}

/** Leaves those of its last inspection in `caveats`. */
function inspectAndFix(flow: Flow, run: PlannedRun, caveats: Caveat[]): Verdict {
  if (!allTasks(run).some(({ status }) => status === 'done')) return { passed: false, advice: null, failure: null };
  const signatures: string[] = [];
  let analysis: string | undefined;

  for (let roundsLeft = MAX_FIX_ROUNDS; ; roundsLeft--) {
    run.progress.headline = 'Final gate';
    caveats.length = 0;
    const { advice, failure, verify } = inspect(flow, run, { gate: GATE, commit: run.progress.tip, caveats });
    const isManual = autonomyNow(flow, run.run) === 'manual';
    if (!failure) {
      const answer = isManual && advice ? ask(flow, acceptanceDossier(advice)) : null;
      if (answer?.option === 'revise') revise(flow, run, { note: answer.note });
      return { passed: true, advice, failure };
    }

    signatures.push(signatureOf(failure));
    const causes = claimedCauses(analysis, signatures);
    const isExhausted = roundsLeft === 0;
    const answer = isExhausted || isManual ? ask(flow, finalFailureDossier(failure, isExhausted, causes)) : null;
    if (answer?.option === 'finish') return { passed: false, advice, failure };
    if (answer?.option === 'revise') revise(flow, run, { note: `${failure.summary}\n\n${answer.note}` });
    if (isExhausted) roundsLeft = MAX_FIX_ROUNDS;

    const number = (run.progress.waves.at(-1)?.number ?? 0) + 1;
    const wave = newWave(number, [fixTask(run, number, failure, verify, answer?.note ?? '')]);
    run.progress.waves.push(wave);
    runWave(flow, run, wave, { reviewed: false, note: rootCauseBrief(failure, timesSeen(signatures, failure)) });
    analysis = wave.tasks[0]?.analysis ?? analysis;
    if (wave.status !== 'passed') return { passed: false, advice, failure };
  }
}

function inspect(flow: Flow, run: PlannedRun, site: GateSite): Finding {
  const { progress } = run;
  const done = allTasks(run).filter(({ status }) => status === 'done');
  const tasks = done.map(({ task }) => task);
  const checks = checksFor(run, tasks);

  // What the last Wave's gate ran on this very commit is not run again.
  const gated = new Set(progress.waves.at(-1)?.checkedAtTip);
  const surfaces = dueSurfaces(run.plan, done, tasks).filter((due) => !gated.has(layoutCheckName(due)));
  const isFollowed = surfaces.length > 0;
  const remaining = [
    ...verifyChecks(tasks).filter(({ name }) => !gated.has(name)),
    // All or none, because one check may need what another builds.
    ...(!isFollowed && checks.every(({ name }) => gated.has(name)) ? [] : checks),
  ];

  if (remaining.length > 0 || isFollowed) perform(flow, 'lane', { ...GATE_LANE, at: progress.tip });
  const ran = runChecks(flow, { gate: GATE, commit: progress.tip, isFollowed }, remaining, progress.tolerated);
  noteChecks(site, ran);
  const failed = failureOf(ran);
  if (failed) {
    const verify = failed.check.task ? failed.check.run : '';
    return { advice: null, failure: checkFailure('gate', failed.check.run, failed.result), verify };
  }
  progress.tolerated = stillTolerated(progress.tolerated, ran);
  const flawed = passLayout(flow, run, site, surfaces);
  if (flawed) return { advice: null, failure: flawed.failure, verify: '' };
  const { advice, objection } = review(flow, run, GATE, done, { from: run.run.base, to: progress.tip });
  return { advice, failure: objection?.failure ?? null, verify: '' };
}

function fixTask(run: PlannedRun, number: number, failure: Failure, verify: string, note: string): Task {
  return {
    // No id in a plan can hold a plus sign.
    id: `final-fix+${number}`,
    goal: ['Fix what the final gate found', failure.summary, fence(failure.output), note].filter(Boolean).join('\n\n'),
    after: [],
    scope: finishedScope(run),
    verify,
    criteria: [],
  };
}
