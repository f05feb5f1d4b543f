// Completes a plan from the contracts that exist, and says what G1 must show of it.
import { type ContractReview, contractsOf } from '#shared/contract';
import { type Criterion, type Plan, type Surface, surfaceIdOf, type Task } from '#shared/plan';
import { contractChanges } from './changes.ts';
import { criticalWordIn } from './critical-words.ts';
import { entriesIn, type Stored } from './files.ts';
import { findGaps, findUncovered } from './gaps.ts';
import { completeCriteria, mergeContracts } from './merge.ts';

export interface Agreed {
  stored: Stored;
  /** The last revision of this run that passed G1. */
  approved: Plan | undefined;
}

export function reviewContracts(
  written: Plan,
  { stored, approved }: Agreed,
  isUsersOwn: boolean,
): { plan: Plan; contract: ContractReview } {
  const before = approved ? mergeContracts(stored, contractsOf(approved)) : stored;
  const completed = completeCriteria(before.criteria, written.criteria);
  const named = new Set([...(written.surfaces ?? []).map(({ id }) => id), ...completed.map(surfaceIdOf)]);
  const merged = mergeContracts({ surfaces: before.surfaces, criteria: [] }, contractsOf(written));
  const surfaces = merged.surfaces.filter(({ id }) => named.has(id));

  const raised: string[] = [];
  const criteria = completed.map((criterion): Criterion => {
    // An agent cannot talk a criterion down, but a person can.
    const isSettled = criterion.risk === 'critical' || (isUsersOwn && criterion.risk === 'low');
    const cause = isSettled ? null : whyCritical(criterion, surfaces);
    if (cause) raised.push(cause);
    return cause ? { ...criterion, risk: 'critical' } : criterion;
  });
  const tasks = isUsersOwn ? written.tasks : raiseTasks(written.tasks, criteria);
  const plan: Plan = { ...written, criteria, tasks, ...(surfaces.length > 0 && { surfaces }) };

  // An earlier revision's criteria are not in a file yet, so one that this plan leaves out is gone.
  const whole = mergeContracts(stored, contractsOf(plan));
  const unreadable = stored.unreadable.filter(({ surface }) => named.has(surface));
  const changes = [
    ...contractChanges(before, whole),
    ...unreadable.map(
      ({ path, problem }) => `${path} cannot be read, so the plan was not compared with it. ${problem}`,
    ),
    ...directEdits(plan, stored),
  ];
  const existing = stored.surfaces.map(({ id }) => id).filter((id) => named.has(id));
  const gaps = written.surfaces?.length ? findGaps(plan, whole) : findUncovered(plan);
  return { plan, contract: { gaps, changes, raised, existing } };
}

/** A task's own `risk` outranks its criteria's, so a lower one would let it be skipped or passed without the user. */
function raiseTasks(tasks: Task[], criteria: Criterion[]): Task[] {
  const critical = new Set(criteria.filter(({ risk }) => risk === 'critical').map(({ id }) => id));
  return tasks.map((task) =>
    task.risk && task.criteria.some((id) => critical.has(id)) ? { ...task, risk: 'critical' } : task,
  );
}

function whyCritical(criterion: Criterion, surfaces: Surface[]): string | null {
  const word = criticalWordIn(criterion.text);
  if (word) return `${criterion.id} was marked critical for the word "${word}"`;
  const impact = surfaces.find(({ id }) => id === surfaceIdOf(criterion))?.failure_impact;
  return impact === 'data-loss' || impact === 'security'
    ? `${criterion.id} was marked critical for its surface’s failure impact, ${impact}`
    : null;
}

/** A task that edits a contract's file would change it with no comparison. */
function directEdits({ tasks }: Plan, { folder }: Stored): string[] {
  if (folder === null) return [];
  return tasks
    .filter(({ scope }) => entriesIn(folder, scope).length > 0)
    .map(({ id }) => `Task ${id} may edit the contracts in ${folder} directly`);
}
