import type { ReactNode } from 'react';
import { describeTotal } from '#shared/spend';
import { count } from '#shared/text';
import { runCommand } from '../../app/commands.ts';
import { useUsage } from './use-usage.ts';

export function UsageStatus(): ReactNode {
  const total = useUsage(1).value?.total;
  if (!total || (total.jobs === 0 && total.tokens === null)) return null;
  return (
    <button
      type="button"
      className="ml-auto shrink-0 rounded px-1.5 hover:bg-raised"
      onClick={() => runCommand('usage')}
    >
      Today, {count(total.jobs, 'job')}: {describeTotal(total)}
    </button>
  );
}
