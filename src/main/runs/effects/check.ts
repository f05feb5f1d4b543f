import { someOf } from '#shared/text';
import { restorePaths } from '../../git/reset.ts';
import { readStatus } from '../../git/status.ts';
import { getLane, type Lane } from '../../lanes/lane.ts';
import { isPresent, reopenLane, resetLane } from '../../lanes/open.ts';
import { findBaseCheck } from '../../store/steps.ts';
import { readPlainLines } from '../../terminals/logs.ts';
import type { Exit } from '../../terminals/protocol.ts';
import type { CheckRequest, CheckResult } from '../actions.ts';
import { failureIn, isTolerated, newFailures, passesIn } from '../failing-tests.ts';
import { cachedResult, openCache } from '../gates/cache.ts';
import { clearForRerun, deservesRerun, flakyResult } from '../gates/flaky.ts';
import { runLayout } from '../gates/layout.ts';
import { runMutation } from '../gates/mutation.ts';
import { setupTerminal, type Step } from '../step.ts';
import { describeExit, outputTail, restartWhenLost, runCommand, succeeded } from './command.ts';
import { offerGrant } from './grant.ts';
import { ensureServices } from './services.ts';
import { setupBlocked, setUpLane } from './setup.ts';

export async function runCheck(step: Step, check: CheckRequest): Promise<CheckResult> {
  if (check.reuse) return cachedResult(check.reuse);
  const { project } = step;
  const wasPresent = isPresent(getLane(project, step.run.id, check.lane));
  const result = await checkIn(step, await reopenLane(project, step.run.id, check.lane), check);
  return wasPresent ? result : { ...result, laneWasRebuilt: true };
}

function checkIn(step: Step, lane: Lane, check: CheckRequest): Promise<CheckResult> {
  const { project } = step;
  return restartWhenLost(step, async () => {
    if (step.row.terminal === null) {
      const setup = (await ensureServices(step, lane)) ? await setUpLane(step, lane) : null;
      if (setup === null) return null;
      if (setup !== 'ready') {
        // Setup that passed in this lane before the work changed a dependency file was broken by that work.
        if (lane.setUpFor === null && !check.setupIsProven) throw setupBlocked(step, lane, setup);
        const terminal = setupTerminal(step.row);
        const detail = `could not run: after the change to the dependencies, setup ${describeExit(setup)}`;
        const output = outputTail(step, terminal);
        return { outcome: 'failed', detail, failures: [], output, terminal, seconds: setup.seconds };
      }
      step.change({ terminal: step.row.attempt });
    }
    const cache = await openCache(step, lane, check);
    const cached = project.terminals.wasStarted(step.row.attempt) ? null : cache?.find();
    if (cached) return cached;

    const result = await carryOut(step, lane, check);
    if (!result) return null;
    cache?.record(result);
    // An agent goes on in this lane, and must not be blamed for the files that the check wrote.
    if (lane.task !== null && !lane.engineOnly && result.outcome === 'failed')
      await resetLane(project, lane, check.commit);
    if (lane.engineOnly && !check.keepsEdits) await undoEdits(lane, result);
    const { terminal, output } = result;
    const broken = { purpose: 'check', what: `the check \`${check.command}\``, terminal, output } as const;
    const mayBeSandbox = result.outcome === 'failed' && check.probe?.kind !== 'mutation';
    return mayBeSandbox && (await offerGrant(step, lane, broken)) ? null : result;
  });
}

/** Null when its terminal was lost. */
async function carryOut(step: Step, lane: Lane, check: CheckRequest): Promise<CheckResult | null> {
  const { probe, command: line, cwd, timeoutSeconds } = check;
  if (probe?.kind === 'mutation') return runMutation(step, lane, check, probe);
  if (probe?.kind === 'layout') return runLayout(step, lane, probe);

  const runIn = (terminal: string): Promise<Exit | null> =>
    runCommand(step, lane, { purpose: 'check', terminal, line, cwd, timeoutSeconds });
  const exit = await runIn(step.row.attempt);
  if (!exit) return null;
  const first = await judge(step, step.row.attempt, exit, check);
  if (first.outcome !== 'failed') return first;

  const again = `${step.row.attempt}-again`;
  if (step.row.terminal !== again) {
    if (!deservesRerun(step, check, exit, first) || !(await clearForRerun(step, lane, first.terminal))) return first;
    step.change({ terminal: again });
  }
  const secondExit = await runIn(again);
  if (!secondExit) return null;
  const second = await judge(step, again, secondExit, check);
  return second.outcome === 'failed' ? first : flakyResult(first, second);
}

async function judge(
  step: Step,
  terminal: string,
  exit: Exit,
  { name, tolerated: known }: CheckRequest,
): Promise<CheckResult> {
  const { seconds } = exit;
  if (succeeded(exit)) return { outcome: 'passed', detail: '', failures: [], output: '', terminal, seconds };

  const failures = exit.timedOut ? ['(timed out)'] : [];
  let passes = 0;
  for await (const line of readPlainLines(step.project.terminals.files(terminal).log)) {
    const failure = failureIn(line);
    if (failure) failures.push(failure);
    else passes += passesIn(line);
  }
  const output = outputTail(step, terminal);
  if (known && isTolerated(failures, known)) {
    // A run that crashes or stops early shows no new failure, only fewer passes.
    const onBase = findBaseCheck(step.project.store, step.run.id, name)?.outcome;
    if (onBase?.ok && passes < ((onBase.result as CheckResult).passes ?? 0)) {
      const detail = `${describeExit(exit)}; fewer tests pass than on the base`;
      return { outcome: 'failed', detail, failures, passes, output, terminal, seconds };
    }
    return { outcome: 'tolerated', detail: 'fails only as it did on the base', failures, output, terminal, seconds };
  }
  const named = exit.timedOut ? [] : [...new Set(newFailures(failures, known ?? []))];
  const detail =
    describeExit(exit) + (named.length > 0 ? `; ${known ? 'newly ' : ''}failing: ${someOf(named, 3)}` : '');
  return { outcome: 'failed', detail, failures, passes, output, terminal, seconds };
}

/** The next check must judge the commit, not what a formatter has just made of it. */
async function undoEdits(lane: Lane, result: CheckResult): Promise<void> {
  const { changed } = await readStatus(lane.path);
  if (changed.length === 0) return;
  await restorePaths(lane.path, 'HEAD', changed);
  result.detail = [result.detail, `changed ${someOf(changed, 3)}, which was put back`].filter(Boolean).join('; ');
}
