// The queue. Only a few trials have lanes at any time, however many hypotheses there are.
import type { UnitState } from '#shared/lab';
import type { Flow } from '../runs/flow.ts';
import type { Baseline } from './baseline.ts';
import type { LabRun, Trial } from './context.ts';
import { isJudged, runTrial } from './trial.ts';

/** A trial that waits for a person or a measurement lets another start, up to this many times the concurrency. */
const OPEN_FACTOR = 2;

/** Returns once every trial has been judged. */
export function race(flow: Flow, { run }: LabRun, trials: Trial[], baseline: Baseline | undefined): void {
  const { concurrency } = run.settings;
  const scopeOf = (trial: Trial): Flow => flow.within(`trial-${trial.name}`);
  const isRacing = !trials.every((trial) => isJudged(scopeOf(trial), trial));
  const inState: Record<UnitState, number> = {
    queued: 0,
    working: 0,
    waiting: 0,
    checking: 0,
    measuring: 0,
    finished: 0,
  };

  for (const trial of trials.toSorted((one, other) => one.hypothesis.turn - other.hypothesis.turn)) {
    const busy = inState.working + inState.checking;
    const open = busy + inState.waiting + inState.measuring;
    const hasRoom = busy < concurrency && open < concurrency * OPEN_FACTOR;
    flow.meanwhile(() => runTrial(scopeOf(trial), trial, { baseline, hasRoom, isRacing }));
    // One that is being admitted takes its place now.
    inState[trial.unit.state === 'queued' && hasRoom ? 'working' : trial.unit.state]++;
  }
  if (isRacing) flow.suspend();
}
