// Options that several dossiers offer.
import type { DossierOption } from '#shared/dossier';
import type { Task } from '#shared/plan';
import { someOf } from '#shared/text';
import { allTasks, type PlanRun } from '../context.ts';

export const REVISE: DossierOption = {
  id: 'revise',
  label: 'Revise the plan',
  effect: 'Keeps the Waves that passed. The lead plans the rest again, for you to approve.',
  note: 'optional',
};

export function skipOption(run: PlanRun, task: Task): DossierOption {
  return {
    id: 'skip',
    label: 'Skip this task',
    // A getter, because every step of a task offers this and few ever show it.
    get effect(): string {
      const blocked = dependantsOf(run, task);
      return `${blocked.length > 0 ? `Blocks ${someOf(blocked)}. ` : ''}Its work is saved, and the run ends partial.`;
    },
  };
}

function dependantsOf(run: PlanRun, { id }: Task): string[] {
  const affected = new Set([id]);
  // Waves are in dependency order, so one pass finds them all.
  for (const { task } of allTasks(run)) if (task.after.some((earlier) => affected.has(earlier))) affected.add(task.id);
  return [...affected].slice(1);
}
