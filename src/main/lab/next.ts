// A lab, from its question to its conclusion. Start reading here; `runs/flow.ts` says how such code is run.
import type { LabProgress } from '#shared/lab';
import { type Flow, replay } from '../runs/flow.ts';
import type { Next, RunState } from '../runs/kind.ts';
import { perform } from '../runs/perform.ts';
import { digest } from '../support/paths.ts';
import { type Baseline, establishBase } from './baseline.ts';
import { conclude } from './conclusion.ts';
import { isContender, type LabRun, newTrial, show, type Trial } from './context.ts';
import { compareMeasured } from './final.ts';
import type { LabInput } from './input.ts';
import { proposeHypotheses } from './proposal.ts';
import { race } from './race.ts';
import { rankJudged } from './ranking.ts';

export function next(state: RunState<LabInput>): Next<LabProgress> {
  const lab: LabRun = { ...state, progress: startingProgress(state) };
  const { actions, value: ending } = replay(state.steps, (flow) => carryOut(flow, lab));
  const { progress } = lab;
  if (progress.phase === 'racing') {
    const ended = progress.units.filter((unit) => unit.state === 'finished').length;
    progress.headline = `Lab: ${ended} of ${progress.units.length} finished`;
  }
  return { actions, ending, progress };
}

function carryOut(flow: Flow, lab: LabRun): 'done' | 'partial' {
  const { input, progress } = lab;
  if (input.hypotheses.length === 0) {
    perform(flow, 'amend', { input: proposeHypotheses(flow.within('proposal'), lab) });
    flow.suspend();
  }

  const trials = input.hypotheses.map((hypothesis) => newTrial(lab, hypothesis));
  progress.units = trials.map(({ unit }) => unit);
  const { linked = [], unmatched = [] } =
    input.protect.length > 0 ? perform(flow, 'lookUp', { globs: input.protect }) : {};
  // Protecting a link means nothing unless what it leads to is protected too.
  progress.protect = [...input.protect, ...linked];
  const baseline = flow.meanwhile(() => flow.remember('base', (inner) => establishBase(inner, lab)));
  progress.base.checks = baseline?.checks ?? [];
  progress.metric = baseline?.metric ?? input.metric;
  race(flow, lab, trials, baseline);
  if (!baseline) return flow.suspend();

  compare(flow, lab, baseline, trials.filter(isContender));
  conclude(lab, baseline, unmatched);
  return progress.units.some(({ outcome }) => outcome === 'reported') ? 'done' : 'partial';
}

function compare(flow: Flow, lab: LabRun, { metric, tolerated }: Baseline, contenders: Trial[]): void {
  const { progress } = lab;
  if (!metric) {
    for (const { entry, ...standing } of rankJudged(contenders.map(({ unit }) => unit))) Object.assign(entry, standing);
    return;
  }
  if (contenders.length === 0) return;

  progress.phase = 'measuring';
  progress.headline = 'Measuring, once no job or check of any run is under way';
  for (const trial of contenders) show(trial, 'measuring', 'In the last comparison');
  // Keyed by who is in it, so that the same lanes are never given a second chance to lead by luck.
  const name = `comparison-${digest(contenders.map((trial) => trial.name).join())}`;
  const comparison = flow.remember(name, (inner) => compareMeasured(inner, { lab, metric, tolerated }, contenders));
  const facts = new Map(comparison.facts);
  for (const { unit } of contenders) Object.assign(unit, facts.get(unit.id), { state: 'finished' });
  progress.base.measurement = comparison.base;
  progress.confirmation = comparison.confirmation;
}

function startingProgress({ run, input }: RunState<LabInput>): LabProgress {
  const { question, metric, protect, timeoutSeconds } = input;
  return {
    kind: 'lab',
    headline: '',
    phase: 'racing',
    question,
    comparison: metric ? 'measured' : 'judgement',
    metric,
    protect,
    timeoutSeconds,
    base: { checks: [], measurement: null },
    units: [],
    leader: null,
    confirmation: null,
    conclusion: null,
    tip: run.base,
    outcome: null,
  };
}
