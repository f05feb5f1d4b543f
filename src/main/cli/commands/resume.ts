import { Command } from 'commander';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';

export const resume: Command = new Command('resume')
  .description('carry on a run that was interrupted, paused or stopped')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, ({ session }) => follow(session, (api) => api.resume({ run }))),
  );
