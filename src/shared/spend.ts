// What has been used, added up and put in words.
import { percent } from './text.ts';
import { describeCost, describeTokens, type Spend, totalTokens } from './usage.ts';

export interface Total extends Spend {
  jobs: number;
  /** Whether each figure leaves out a job whose CLI did not say, and so is only a lower bound. */
  isPartial: { tokens: boolean; cost: boolean };
}

export const NOTHING_USED: Total = { jobs: 0, tokens: null, costUsd: null, isPartial: { tokens: false, cost: false } };

export interface UsageRow extends Total {
  /** A day as 2027-01-31, or the name of an agent, a run or a lane. */
  name: string;
  title?: string;
  /** For a lane. Null when the CLI does not say. */
  contextLeft?: number | null;
}

export interface UsageView {
  total: Total;
  /** The latest first. */
  days: UsageRow[];
  agents: UsageRow[];
  /** For a project. */
  runs: UsageRow[];
  /** For one run. */
  lanes: UsageRow[];
}

type Lane = { name: string; title: string; spend: Total; contextLeft: number | null };

export function addUp(totals: Total[]): Total {
  const tokens = totals.flatMap((total) => total.tokens ?? []);
  const costs = totals.flatMap(({ costUsd }) => costUsd ?? []);
  const sum = (amounts: number[]): number => amounts.reduce((all, amount) => all + amount, 0);
  const sumOf = (part: 'input' | 'cached' | 'output'): number => sum(tokens.map((each) => each[part]));
  return {
    jobs: sum(totals.map(({ jobs }) => jobs)),
    tokens: tokens.length > 0 ? { input: sumOf('input'), cached: sumOf('cached'), output: sumOf('output') } : null,
    costUsd: costs.length > 0 ? sum(costs) : null,
    isPartial: {
      tokens: totals.some(({ isPartial }) => isPartial.tokens),
      cost: totals.some(({ isPartial }) => isPartial.cost),
    },
  };
}

export function tokensText({ tokens, isPartial }: Total): string {
  return tokens ? `${isPartial.tokens ? 'at least ' : ''}${describeTokens(totalTokens(tokens))}` : 'unknown';
}

export function costText({ costUsd, isPartial }: Total): string {
  if (costUsd === null) return 'unknown';
  return isPartial.cost ? `at least $${costUsd.toFixed(2)}` : describeCost(costUsd);
}

export function contextText(contextLeft: number | null | undefined): string {
  return typeof contextLeft === 'number' ? percent(contextLeft) : 'unknown';
}

/** "1.2M tokens, cost unknown" */
export function describeTotal(total: Total): string {
  if (total.tokens === null && total.costUsd === null) return 'tokens and cost unknown';
  const tokens = total.tokens ? tokensText(total) : 'tokens unknown';
  return `${tokens}, ${total.costUsd === null ? 'cost unknown' : costText(total)}`;
}

/** The lanes in which an agent has worked. */
export function laneRows(lanes: Lane[]): UsageRow[] {
  return lanes
    .filter(({ spend }) => spend.jobs > 0 || spend.tokens !== null)
    .map(({ name, title, spend, contextLeft }) => ({ name, title, contextLeft, ...spend }));
}
