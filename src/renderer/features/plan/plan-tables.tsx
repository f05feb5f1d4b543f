import type { ReactNode } from 'react';
import { impliedLockfiles } from '#shared/lockfiles';
import { type Plan, riskOf } from '#shared/plan';
import type { PlanProgress, TaskProgress } from '#shared/progress';
import { someOf } from '#shared/text';
import { Badge, Prose } from '../../ui/text.tsx';
import { VirtualTable } from './virtual-table.tsx';

const MAX_NAMED_TASKS = 20;
const CODE = 'font-mono text-xs whitespace-pre-wrap text-dim';

export function TaskTable({ progress, plan }: { progress: PlanProgress; plan: Plan }): ReactNode {
  const rows = progress.waves.flatMap(({ name, tasks }) => tasks.map((state) => ({ wave: name, state })));
  const headings = (
    <>
      <th className="w-[30%] @2xl:w-2/5">Task</th>
      <th>May change</th>
      <th>Verified by</th>
    </>
  );
  return (
    <VirtualTable label="Tasks" headings={headings} items={rows} rowHeight={56}>
      {(row) => <TaskCells {...row} plan={plan} />}
    </VirtualTable>
  );
}

function TaskCells({ wave, state, plan }: { wave: string; state: TaskProgress; plan: Plan }): ReactNode {
  const { task, widened } = state;
  const after = task.after.length > 0 && `after ${someOf(task.after, MAX_NAMED_TASKS)}`;
  const lockfiles = impliedLockfiles(task).map(({ manifest }) => `the lockfile of ${manifest}`);
  const resources = [...(task.resources ?? []), ...lockfiles];
  return (
    <>
      <td>
        <Prose text={task.goal} /> {riskOf(task, plan) === 'critical' && <Badge tone="red">critical</Badge>}
        <p className="text-xs text-dim">{[task.id, wave, after].filter(Boolean).join(' · ')}</p>
        {task.data_access && (
          <p className="mt-1 text-xs">
            <span className="text-dim">Server data:</span> <Prose text={task.data_access} />
          </p>
        )}
      </td>
      <td>
        <p className={CODE}>{[...task.scope, ...widened.map(({ path }) => `${path} (widened)`)].join('\n')}</p>
        {resources.length > 0 && (
          <p className="mt-1 text-xs">
            <span className="text-dim">Resources:</span> {resources.join(', ')}
          </p>
        )}
      </td>
      <td className={CODE}>{task.verify}</td>
    </>
  );
}

export function CriteriaTable({ plan }: { plan: Plan }): ReactNode {
  const covering = (id: string): string[] =>
    plan.tasks.filter(({ criteria }) => criteria.includes(id)).map((task) => task.id);
  const headings = (
    <>
      <th className="w-[70%]">Criterion</th>
      <th>Covered by</th>
    </>
  );
  return (
    <VirtualTable label="Criteria" headings={headings} items={plan.criteria} rowHeight={37}>
      {({ id, text, risk }) => (
        <>
          <td>
            <span className="mr-2 text-dim">{id}</span>
            <Prose text={text} /> {risk === 'critical' && <Badge tone="red">critical</Badge>}
          </td>
          <td className="text-dim">{someOf(covering(id), MAX_NAMED_TASKS) || 'No task'}</td>
        </>
      )}
    </VirtualTable>
  );
}
