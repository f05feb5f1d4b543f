// A run's optional budget.
import type { Budget } from '#shared/config';
import { type Dossier, STOP } from '#shared/dossier';
import { describeBudget, totalTokens } from '#shared/usage';
import type { Store } from '../store/open.ts';
import type { RunRow } from '../store/schema.ts';
import { countJobsBefore } from '../store/steps.ts';
import { spendOf } from '../store/usage.ts';
import type { Step } from './step.ts';

const LOOK_MS = 1000;

/** What has been used of each limit that is reached. Null while none is. `step` is the job that would go on. */
export function overspent(store: Store, { id, settings: { budget } }: RunRow, step: string): Budget | null {
  if (!budget) return null;
  const { tokens, costUsd } = spendOf(store, id);
  const used = { usd: costUsd ?? 0, tokens: tokens ? totalTokens(tokens) : 0, jobs: countJobsBefore(store, id, step) };
  const reached = (['usd', 'tokens', 'jobs'] as const).filter((unit) => used[unit] >= (budget[unit] ?? Infinity));
  return reached.length > 0 ? Object.fromEntries(reached.map((unit) => [unit, used[unit]])) : null;
}

/**
 * Ends a terminal that works on past the budget, whichever agent spent it. That takes two looks, because a turn's last
 * request is reported a moment before its end, and a job that has finished must not be done again.
 */
export function watchBudget(
  { project, run, row, signal }: Step,
  terminal: string,
  isWorking: () => boolean,
): { isSpent: () => boolean; stop: () => void } {
  const isOver = (): boolean => overspent(project.store, run, row.key) !== null;
  let looksOver = 0;
  let wasEnded = false;
  const timer = setInterval(() => {
    looksOver = !signal.aborted && isWorking() && isOver() ? looksOver + 1 : 0;
    if (looksOver !== 2) return;
    wasEnded = true;
    // It fails only when the engine is closing. The next one looks again.
    project.terminals.kill(terminal).catch(() => {});
  }, LOOK_MS);
  return { isSpent: () => wasEnded || isOver(), stop: () => clearInterval(timer) };
}

/** Each limit that was reached becomes twice what has been used. */
export function doubled(used: Budget): Budget {
  return Object.fromEntries(Object.entries(used).map(([unit, amount]) => [unit, amount * 2]));
}

export function budgetDossier(budget: Budget, used: Budget, next: string): Dossier {
  return {
    form: 'recommendation',
    gate: 'budget',
    title: `The run has used its budget: ${describeBudget(used)}`,
    why: `You set a limit of ${describeBudget(budget)}, and only you can raise it.`,
    verified: [
      { text: `It has used ${describeBudget(used)}`, passed: false },
      { text: 'Its agents are stopped, and their files and conversations are kept', passed: true },
    ],
    risks: [`It is not finished. Next: ${next}`],
    recommended: 'raise',
    confidence: 'medium',
    rationale: 'See under Lanes where it went. If no one task is running away with it, let the run finish.',
    options: [
      { id: 'raise', label: 'Double the budget', effect: `Asks again at ${describeBudget(doubled(used))}.` },
      { id: 'lift', label: 'Go on with no budget', effect: 'This run does not ask again.' },
      STOP,
    ],
  };
}
