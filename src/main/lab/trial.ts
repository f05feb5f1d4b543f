// One hypothesis, from its turn in the queue to the release of its lanes. Each part is remembered when it ends.
import { reviewSchema } from '#shared/job-results';
import type { LabCheck, LabUnit, Measurement, Metric } from '#shared/lab';
import type { Series } from '../runs/actions.ts';
import { askAdviser, recordAdvice } from '../runs/adviser.ts';
import type { Flow } from '../runs/flow.ts';
import { perform } from '../runs/perform.ts';
import type { Baseline } from './baseline.ts';
import { hypothesisReviewBrief } from './briefs.ts';
import { Cancelled, gateOf, isContender, lanesOf, show, type Trial, trialName, wayOutOf } from './context.ts';
import { BASE_LANE, prepareTrial, toLabChecks } from './gate-lanes.ts';
import { compareWithBase } from './ranking.ts';
import { summarise } from './statistics.ts';
import { salvage, work } from './work.ts';

/** What a part of a trial found out. */
export type Facts = Partial<LabUnit> & { base?: Measurement };

export interface Conditions {
  /** Undefined while the base is still being checked. */
  baseline: Baseline | undefined;
  hasRoom: boolean;
  /** Whether any trial is still to be judged. Once none is, the last comparison measures them all. */
  isRacing: boolean;
}

const CANCELLED: Facts = { outcome: 'cancelled', excluded: null, reason: 'Cancelled by you' };

export function isJudged(flow: Flow, { hypothesis }: Trial): boolean {
  return flow.recall(hypothesis.cancelled ? 'cancelled' : 'judged') !== undefined;
}

export function runTrial(flow: Flow, trial: Trial, { baseline, hasRoom, isRacing }: Conditions): void {
  const { hypothesis, unit } = trial;
  const part = (name: string, compute: (inner: Flow) => Facts): void => {
    const { base, ...facts } = flow.remember(name, (inner) => unlessCancelled(() => compute(inner)));
    Object.assign(unit, facts);
    if (base) trial.lab.progress.base.measurement = base;
  };
  const lanes = lanesOf(trial.name);
  if (hypothesis.attempt > 1) {
    flow.background('release', { lanes: Object.values(lanesOf(trialName(unit.id, hypothesis.attempt - 1))) });
  }

  if (hypothesis.cancelled) {
    const worked = flow.recall<Facts>('worked');
    Object.assign(unit, worked, CANCELLED, { state: 'finished' });
    return part('cancelled', (inner) => {
      const saved = worked ? {} : unlessCancelled(() => salvaged(inner, trial));
      return releasing(inner, Object.values(lanes), { ...saved, state: 'finished' });
    });
  }

  // Remembered, so that a trial which has started never goes back into the queue.
  flow.remember('admitted', (inner) => hasRoom || inner.suspend());
  unit.state = 'working';
  part('worked', (inner) => ({ ...work(inner, trial), lane: lanes.work }));
  part('judged', (inner) => {
    perform(inner, 'release', { lanes: [lanes.work] });
    if (!isContender(trial)) return {};
    show(trial, 'checking', 'Waiting for the base to be checked');
    return judge(inner, trial, baseline ?? inner.suspend());
  });

  const metric = isContender(trial) ? baseline?.metric : null;
  if (isRacing || flow.recall('closed')) {
    part('closed', (inner) => releasing(inner, Object.values(lanes), metric ? preview(inner, trial, metric) : {}));
  }
  unit.state = 'finished';
}

export function failedCheck(checks: LabCheck[], prefix: string = 'The check'): Facts | null {
  const failed = checks.find(({ outcome }) => outcome === 'failed');
  return failed ? { checks, excluded: 'checks_failed', reason: `${prefix} ${failed.name} ${failed.detail}` } : null;
}

export function failedMetric(flow: Flow, trial: Trial, failure: NonNullable<Series['failure']>): Facts {
  const { detail, terminal, changedProtected } = failure;
  const { id: task, commit } = trial.unit;
  const finding = { gate: gateOf(trial), name: 'metric', task, commit: commit ?? undefined, detail, terminal };
  perform(flow, 'finding', { ...finding, passed: false });
  return { excluded: changedProtected ? 'protected_files' : 'metric_failed', reason: `The metric ${detail}` };
}

function judge(flow: Flow, trial: Trial, { tolerated, metric }: Baseline): Facts {
  show(trial, 'checking', 'Running the checks');
  const wayOut = wayOutOf(trial, lanesOf(trial.name).gate);
  const checks = toLabChecks(prepareTrial(flow, trial, gateOf(trial), tolerated, wayOut));
  trial.unit.checks = checks;
  return failedCheck(checks) ?? { checks, reason: 'Passed the checks', ...(metric ? {} : review(flow, trial)) };
}

function review(flow: Flow, trial: Trial): Facts {
  const { lab, unit, hypothesis } = trial;
  const { team } = lab.input;
  const commit = unit.commit ?? lab.run.base;
  show(trial, 'checking', 'The adviser is reading it');
  const outcome = askAdviser(flow, {
    lane: { name: lanesOf(trial.name).review, title: `Adviser on ${unit.id}`, at: commit },
    job: 'review',
    task: unit.id,
    prompt: () => hypothesisReviewBrief(trial),
    diff: { from: lab.run.base, to: commit },
    schema: reviewSchema,
    assignment: team.adviser,
    authors: unit.authors ?? [hypothesis.assignment],
    settings: lab.run.settings,
    timeoutSeconds: lab.run.settings.timeouts.job,
  });
  if (!outcome.ok) return { excluded: 'no_verdict', reason: `The adviser gave no verdict: ${outcome.blocker.title}` };
  const { verdict, confidence, rationale, by } = recordAdvice(flow, gateOf(trial), outcome.result, commit);
  return { verdict: { verdict: verdict === 'defer' ? 'escalate' : verdict, confidence, rationale, by } };
}

/** A first figure to look at, taken while agents load the machine. Nothing is decided by it. */
function preview(flow: Flow, trial: Trial, { command, runs, goal }: Metric): Facts {
  show(trial, 'measuring', 'Measuring it against the base');
  const lanes = [BASE_LANE, lanesOf(trial.name).gate];
  const outcome = flow.attempt('measure', { lanes, command, runs, exclusive: false });
  const [base, own] = (outcome.ok && outcome.result) || [];
  if (own?.failure) return { reason: `So far the metric ${own.failure.detail}` };
  if (!base || !own || base.failure) return { reason: 'It is measured when the agents have finished' };
  return {
    measurement: summarise(own.samples),
    againstBase: compareWithBase({ samples: own.samples, base: base.samples }, goal),
    reason: 'Provisional: it is measured again when the agents have finished',
    base: summarise(base.samples),
  };
}

function salvaged(flow: Flow, trial: Trial): Facts {
  const worked = salvage(flow, trial, CANCELLED.reason ?? '');
  return worked ? { ...worked, lane: trial.name } : {};
}

function releasing(flow: Flow, lanes: string[], facts: Facts): Facts {
  perform(flow, 'release', { lanes });
  return facts;
}

function unlessCancelled(compute: () => Facts): Facts {
  try {
    return compute();
  } catch (error) {
    if (error instanceof Cancelled) return CANCELLED;
    throw error;
  }
}
