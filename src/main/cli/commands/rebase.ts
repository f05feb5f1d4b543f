import { Command } from 'commander';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { EXIT } from '../output.ts';

export const rebase: Command = new Command('rebase')
  .description('update a finished run: fetch its base, rebase onto it, resolve conflicts and pass the gate again')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const result = await follow(session, (api) => api.updateRun({ run }));
      if (result.exitCode !== EXIT.done) return result;
      // A run that could not be updated is still done.
      const { drift } = (await session.use((api) => api.getRun({ run }))).run;
      return drift?.behind ? { ...result, exitCode: EXIT.failed } : result;
    }),
  );
