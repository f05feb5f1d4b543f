import { Command } from 'commander';
import { withProject } from '../action.ts';
import { describeRun } from '../follow.ts';

export const stop: Command = new Command('stop')
  .description('end a run’s agents and save their work')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      await session.use((api) => api.stop({ run }));
      return describeRun(await session.use((api) => api.getRun({ run })));
    }),
  );
