import { Command } from 'commander';
import { toOverrideJson } from '#shared/override';
import { toRunJson, toUsageJson } from '#shared/report';
import { describeTotal } from '#shared/spend';
import { count } from '#shared/text';
import { withProject } from '../action.ts';
import { formatRun, formatRunList } from '../format.ts';
import type { Result } from '../output.ts';
import { overridesFooter } from '../overrides.ts';
import type { Session } from '../session.ts';

export const status: Command = new Command('status')
  .description('list the runs, or show one with its open dossiers')
  .argument('[run]')
  .option('--fetch', 'ask the remote how far the base has moved, and whether the work is merged')
  .action((run: string | undefined, { fetch }: { fetch?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      await session.use((api) => api.refreshDrift({ run, fetch }));
      if (run === undefined) return describeProject(session);
      const detail = await session.use((api) => api.getRun({ run }));
      const overrides = await session.use((api) => api.overrides());
      return {
        data: { ...toRunJson(detail.run), usage: toUsageJson(detail.spend) },
        text: formatRun(detail) + overridesFooter(overrides),
      };
    }),
  );

export async function describeProject(session: Session): Promise<Result> {
  const { total } = await session.use((api) => api.usage({ days: 1 }));
  const today = total.jobs > 0 || total.tokens ? `\n\nToday, ${count(total.jobs, 'job')}: ${describeTotal(total)}` : '';
  const runs = await session.use((api) => api.listRuns());
  const overrides = await session.use((api) => api.overrides());
  return {
    data: { runs: runs.map(toRunJson), ...(overrides.length > 0 && { overrides: overrides.map(toOverrideJson) }) },
    text: formatRunList(runs) + today + overridesFooter(overrides),
  };
}
