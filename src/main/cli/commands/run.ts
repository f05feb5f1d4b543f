import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { withProject } from '../action.ts';
import { readPlanFile } from '../plan-file.ts';
import { followNewRun, type StartOptions, withStartOptions } from '../start.ts';

interface Options extends StartOptions {
  plan?: string;
  parent?: string;
}

export const run: Command = withStartOptions(new Command('run'))
  .description('start a run from a request or a plan file')
  .argument('[request]', 'the work, in your own words')
  .option('--plan <file>', 'a plan in YAML or JSON, instead of one from the lead')
  .option('--parent <task>', 'make its task a child of this one')
  .action((request: string | undefined, { plan: file, ...options }: Options, command: Command) =>
    withProject(command, async ({ session, folder }) => {
      if (!request?.trim() && file === undefined) {
        throw new UserError('bad_input', 'Say what to do: espalier run "<request>", or espalier run --plan <file>.');
      }
      const plan = file === undefined ? undefined : await readPlanFile(file, folder);
      return followNewRun(session, options, (api) => api.startPlan({ request, plan, ...options }));
    }),
  );
