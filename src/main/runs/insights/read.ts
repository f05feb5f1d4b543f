import { describeAssignment } from '#shared/config';
import type { GateInsight, Insights, OverrideInsight } from '#shared/insights';
import type { Override } from '#shared/override';
import { duration, percent } from '#shared/text';
import {
  type Choice,
  countAgents,
  countAnswers,
  countGates,
  countRunChoices,
  countRuns,
  countWaits,
} from '../../store/insights.ts';
import type { Store } from '../../store/open.ts';
import { listOverrides } from '../../store/overrides.ts';

const DAY_MS = 24 * 3600_000;

/** A default is suspect once it has been overridden this often, and in more than this share of its chances. */
const SUSPECT = { times: 3, share: 0.3 };
const FLAKY = { times: 3, share: 0.05 };
/** A check that has caught nothing is worth a mention only once it has had its chances, and cost some time. */
const IDLE = { ran: 50, seconds: 30 * 60 };

/** The defaults that have no key in the config, by the kind of override that sets them aside. */
const UNCONFIGURED: Record<string, string> = {
  'soft-gates': 'Blocking on a failed check',
  pause: 'Running at any time',
};
const PAUSED = { all: 'everything', mode: 'one mode', run: 'one run' };

export function startOf(days: number, now: number = Date.now()): number {
  return now - days * DAY_MS;
}

export function readInsights(store: Store, days: number, now: number = Date.now()): Insights {
  const since = startOf(days, now);
  const runs = countRuns(store, since);
  const gates = countGates(store, since);
  const overrides = [
    ...summarise(countAnswers(store, since), (gate) => `The recommendation at ${gate}`),
    ...summarise([...countRunChoices(store, since), ...listOverrides(store, since).map(toChoice)], nameDefault, runs),
  ].toSorted((one, other) => other.times / other.outOf - one.times / one.outOf);
  return {
    days,
    runs,
    gates,
    agents: countAgents(store, since),
    waits: countWaits(store, since, now),
    overrides,
    advice: [...overrides.flatMap(adviseOnDefault), ...gates.flatMap(adviseOnGate)],
  };
}

function toChoice({ change, scope }: Override): Choice {
  switch (change.kind) {
    case 'autonomy':
      return { what: 'autonomy', chosen: change.level, times: 1 };
    case 'agent':
      return { what: `roles.${change.role}`, chosen: describeAssignment(change.assignment), times: 1 };
    case 'soft-gates':
      return { what: change.kind, chosen: 'warnings', times: 1 };
    case 'pause':
      return { what: change.kind, chosen: `a pause of ${PAUSED[scope.type]}`, times: 1 };
  }
}

function nameDefault(what: string): string {
  return UNCONFIGURED[what] ?? `The setting ${what}`;
}

/** Without `chances`, they are all among the choices. */
function summarise(choices: Choice[], name: (what: string) => string, chances?: number): OverrideInsight[] {
  const sum = (some: Choice[]): number => some.reduce((all, { times }) => all + times, 0);
  return [...Map.groupBy(choices, ({ what }) => what)].flatMap(([what, all]) => {
    const others = all.filter(({ chosen }) => chosen !== null);
    const alike = [...Map.groupBy(others, ({ chosen }) => chosen)];
    const mostly = alike.toSorted(([, one], [, other]) => sum(other) - sum(one))[0]?.[0];
    const times = sum(others);
    return mostly ? { what: name(what), times, outOf: Math.max(chances ?? sum(all), times), mostly } : [];
  });
}

function adviseOnDefault({ what, times, outOf, mostly }: OverrideInsight): string[] {
  if (times < SUSPECT.times || times / outOf <= SUSPECT.share) return [];
  return [
    `${what} is probably wrong for this project: you overrode it ${times} times of ${outOf}, mostly with ${mostly}.`,
  ];
}

function adviseOnGate({ gate, check, ran, caught, flaky, seconds }: GateInsight): string[] {
  const name = `At the ${gate} gate, ${check}`;
  if (flaky >= FLAKY.times && flaky / ran > FLAKY.share)
    return [`${name} was flaky in ${percent(flaky / ran)} of its ${ran} runs. Its logs name the tests.`];
  if (gate !== 'Wave' || check === 'verify' || caught > 0 || ran < IDLE.ran || seconds < IDLE.seconds) return [];
  return [`${name} has caught nothing in ${ran} runs, which took ${duration(seconds)}. Its \`paths\` could narrow it.`];
}
