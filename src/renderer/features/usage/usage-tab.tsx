import type { ReactNode } from 'react';
import { describeAssignment, ROLES } from '#shared/config';
import type { RunDetail } from '#shared/run';
import { describeTotal, laneRows } from '#shared/spend';
import { count } from '#shared/text';
import { describeBudget } from '#shared/usage';
import { CommandButton } from '../../app/command-button.tsx';
import { Empty } from '../../ui/states.tsx';
import { showLane } from '../run/store.ts';
import { UsageTable } from './usage-table.tsx';

export function UsageTab({ detail: { settings, spend, lanes } }: { detail: RunDetail }): ReactNode {
  const budget = describeBudget(settings.budget ?? {});
  const rows = laneRows(lanes);
  const team = ROLES.flatMap((role) => {
    const chosen = settings.overrides?.[role];
    const assignment = chosen ?? settings.roles[role];
    return assignment ? `${role}: ${describeAssignment(assignment)}${chosen ? ' (your choice)' : ''}` : [];
  });
  return (
    <>
      <div className="flex flex-wrap items-center gap-3">
        <div className="flex-1 basis-64">
          <p className="font-medium">
            {count(spend.jobs, 'job')}: {describeTotal(spend)}.{' '}
            {budget ? `The budget is ${budget}.` : 'No budget is set.'}
          </p>
          <p className="text-xs text-dim">{team.join(', ')}</p>
        </div>
        <CommandButton command="changeAgents" />
      </div>
      {rows.length === 0 && <Empty>Each lane is listed here once an agent has worked in it.</Empty>}
      <UsageTable heading="Lane" rows={rows} onOpen={showLane} />
    </>
  );
}
