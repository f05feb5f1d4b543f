import type { ReactNode } from 'react';
import { describeTotal } from '#shared/spend';
import { count } from '#shared/text';
import { Page } from '../../ui/page.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { showRun } from '../runs/store.ts';
import { UsageTable } from './usage-table.tsx';
import { useUsage } from './use-usage.ts';

const DAYS = 30;
const LEAD = `This project’s last ${DAYS} days, as the CLIs report them. A cost is the CLI’s own reckoning, and a subscription may cover it.`;

export default function UsagePage(): ReactNode {
  const { value: usage, problem } = useUsage(DAYS);
  return (
    <Page title="Usage" lead={LEAD}>
      <Problem message={problem} />
      {!usage && !problem && <Loading what="the usage" />}
      {usage?.days.length === 0 && <Empty>No agent has worked in this time. Start a run with New request.</Empty>}
      {usage && usage.days.length > 0 && (
        <>
          <p className="font-medium">
            {count(usage.total.jobs, 'job')}: {describeTotal(usage.total)}
          </p>
          <UsageTable heading="Day" rows={usage.days} />
          <UsageTable heading="Agent" rows={usage.agents} />
          <UsageTable heading="Run" rows={usage.runs} onOpen={showRun} />
        </>
      )}
    </Page>
  );
}
