import { Command, InvalidArgumentError } from 'commander';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { readPlanFile } from '../plan-file.ts';

interface Options {
  note?: string;
  plan?: string;
  keepWaves?: number;
}

export const revise: Command = new Command('revise')
  .description('change a run’s plan at any point, and return it to G1')
  .argument('<run>')
  .option('--note <text>', 'what the lead is to change')
  .option('--plan <file>', 'your own edited plan')
  .option('--keep-waves <count>', 'rewind to after this Wave (default: keep all that passed)', parseCount)
  .action((run: string, { plan: file, ...options }: Options, command: Command) =>
    withProject(command, async ({ session, folder }) => {
      const plan = file === undefined ? undefined : await readPlanFile(file, folder);
      return follow(session, (api) => api.revise({ run, plan, ...options }));
    }),
  );

function parseCount(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError('Give a whole number; 0 keeps no Wave.');
  return Number(text);
}
