import { resolve } from 'node:path';
import { Command } from 'commander';
import { withProject } from '../action.ts';

export const report: Command = new Command('report')
  .description('write a run’s report.json and report.md')
  .argument('<run>')
  .requiredOption('--out <dir>', 'the folder to write them to')
  .action((run: string, { out }: { out: string }, command: Command) =>
    withProject(command, async ({ session }) => {
      const files = await session.use((api) => api.exportReport({ run, folder: resolve(out) }));
      return { data: files, text: `${files.json}\n${files.markdown}` };
    }),
  );
