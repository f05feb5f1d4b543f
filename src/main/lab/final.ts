// The last comparison, with nothing else running. Every contender is built afresh and measured beside the base. The
// best is then tested against the base on new samples, since the best of many looks good by luck alone.
import { chunk } from 'simple-statistics';
import type { LabProgress, Measurement, Metric } from '#shared/lab';
import type { Tolerated } from '#shared/progress';
import type { Series } from '../runs/actions.ts';
import type { Flow } from '../runs/flow.ts';
import { ask, perform } from '../runs/perform.ts';
import { unmeasuredBase } from './baseline.ts';
import { type LabRun, lanesOf, type Trial } from './context.ts';
import { BASE_LANE, prepareBase, prepareTrial, toLabChecks } from './gate-lanes.ts';
import { compareWithBase, gainOf, type Paired, rankMeasured } from './ranking.ts';
import { chanceOfLead, SIGNIFICANCE, summarise } from './statistics.ts';
import { type Facts, failedCheck, failedMetric } from './trial.ts';

/** How many lanes are open and interleaved at once, besides the base. */
const HEAT_SIZE = 8;

export interface Comparison {
  /** For each contender, by its id. */
  facts: [id: string, facts: Facts][];
  base: Measurement | null;
  confirmation: LabProgress['confirmation'];
}

interface Rules {
  lab: LabRun;
  metric: Metric;
  tolerated: Tolerated;
}

interface Heat {
  measured: (Paired & { id: string })[];
  dropped: Comparison['facts'];
}

export function compareMeasured(flow: Flow, rules: Rules, contenders: Trial[]): Comparison {
  const { goal } = rules.metric;
  const groups = chunk(contenders, HEAT_SIZE);
  const heats = groups.map((trials) => flow.remember('heat', (inner) => runHeat(inner, rules, trials, false)));
  const dropped = heats.flatMap((heat) => heat.dropped);
  let measured = heats.flatMap((heat) => heat.measured);
  let confirmation: Comparison['confirmation'] = null;

  for (let open = groups.at(-1) ?? []; !confirmation; open = []) {
    const best = rankMeasured(measured, goal)[0]?.entry;
    if (!best || gainOf(best, goal) <= 0) break;
    const isOpen = open.some(({ unit }) => unit.id === best.id);
    const chosen = contenders.filter(({ unit }) => unit.id === best.id);
    const heat = flow.remember('confirmation', (inner) => runHeat(inner, rules, chosen, isOpen));
    const [fresh] = heat.measured;
    if (fresh) confirmation = confirm(flow, fresh, rules.metric);
    else measured = measured.filter((entry) => entry !== best);
    dropped.push(...heat.dropped);
  }

  const ranked = rankMeasured(measured, goal);
  const facts = ranked.map(({ entry, rank, tied }): [string, Facts] => {
    const againstBase = compareWithBase(entry, goal);
    if (confirmation?.id === entry.id) againstBase.verdict = confirmation.confirmed ? 'better' : 'within_noise';
    return [entry.id, { measurement: summarise(entry.samples), againstBase, rank, tied }];
  });
  const unranked = dropped.map(([id, why]): [string, Facts] => [id, { ...why, measurement: null, againstBase: null }]);
  const base = ranked[0] ? summarise(ranked[0].entry.base) : null;
  return { facts: [...facts, ...unranked], base, confirmation };
}

function confirm(
  flow: Flow,
  { id, samples, base }: Heat['measured'][number],
  metric: Metric,
): Comparison['confirmation'] {
  const p = chanceOfLead(samples, base, metric.goal);
  const confirmed = p <= SIGNIFICANCE;
  const detail = `${id} against the base on ${samples.length} fresh runs each: p = ${p.toPrecision(2)}, where at most ${SIGNIFICANCE} is needed`;
  perform(flow, 'finding', { gate: 'Final', name: 'confirmation', task: id, passed: confirmed, detail });
  return { id, lane: summarise(samples), base: summarise(base), p, confirmed };
}

/** `areOpen`: their lanes and the base's are still as the last heat left them. */
function runHeat(flow: Flow, rules: Rules, trials: Trial[], areOpen: boolean): Heat {
  const { command, runs } = rules.metric;
  for (let isPrepared = areOpen; ; isPrepared = false) {
    const failures = isPrepared ? [] : prepare(flow, rules, trials);
    const failed = new Set(failures.map(([id]) => id));
    const entrants = trials.filter(({ unit }) => !failed.has(unit.id));
    if (entrants.length === 0) return { measured: [], dropped: failures };

    const lanes = [BASE_LANE, ...entrants.map(({ name }) => lanesOf(name).gate)];
    const [base, ...series] =
      perform(flow, 'measure', { lanes, command, runs, protect: rules.lab.progress.protect, exclusive: true }) ?? [];
    if (base?.failure) ask(flow, unmeasuredBase(command, base.failure));
    else if (base) return sortOut(flow, entrants, series, { base: base.samples, failures });
  }
}

/** Returns those whose checks fail this time. */
function prepare(flow: Flow, { lab, tolerated }: Rules, trials: Trial[]): Comparison['facts'] {
  perform(flow, 'release', { allBut: [] });
  const check = (trial: Trial): Comparison['facts'] => {
    const ran = prepareTrial(flow.within(trial.name), trial, `Final, ${trial.unit.id}`, tolerated);
    const failure = failedCheck(toLabChecks(ran), 'It passed once, but in a fresh lane the check');
    return failure ? [[trial.unit.id, failure]] : [];
  };
  const [, failures] = flow.both(
    () => prepareBase(flow.within(BASE_LANE), lab, 'Final, base'),
    () => flow.all(trials, check),
  );
  return failures.flat();
}

function sortOut(
  flow: Flow,
  entrants: Trial[],
  series: Series[],
  { base, failures }: { base: number[]; failures: Comparison['facts'] },
): Heat {
  const heat: Heat = { measured: [], dropped: [...failures] };
  for (const [index, trial] of entrants.entries()) {
    const { samples = [], failure } = series[index] ?? {};
    if (failure) heat.dropped.push([trial.unit.id, failedMetric(flow, trial, failure)]);
    else heat.measured.push({ id: trial.unit.id, samples, base });
  }
  return heat;
}
