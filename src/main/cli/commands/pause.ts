import { Command } from 'commander';
import { withProject } from '../action.ts';
import { describeRun } from '../follow.ts';

export const pause: Command = new Command('pause')
  .description('let a run’s working agents finish their turn, and start nothing new')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      await session.use((api) => api.pause({ run }));
      return describeRun(await session.use((api) => api.getRun({ run })));
    }),
  );
