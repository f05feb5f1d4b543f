import { Command } from 'commander';
import { toRunJson } from '#shared/report';
import { withProject } from '../action.ts';
import { describeRun } from '../follow.ts';
import { formatRunList } from '../format.ts';

export const status: Command = new Command('status')
  .description('list the runs, or show one with its open dossiers')
  .argument('[run]')
  .option('--fetch', 'ask the remote how far the base has moved, and whether the work is merged')
  .action((run: string | undefined, { fetch }: { fetch?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      await session.use((api) => api.refreshDrift({ run, fetch }));
      if (run !== undefined) return describeRun(await session.use((api) => api.getRun({ run })));
      const runs = await session.use((api) => api.listRuns());
      return { data: { runs: runs.map(toRunJson) }, text: formatRunList(runs) };
    }),
  );
