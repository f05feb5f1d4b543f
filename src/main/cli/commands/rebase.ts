import { Command } from 'commander';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';

export const rebase: Command = new Command('rebase')
  .description('update a finished run: fetch its base, rebase onto it, resolve conflicts and pass the gate again')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, ({ session }) => follow(session, (api) => api.updateRun({ run }))),
  );
