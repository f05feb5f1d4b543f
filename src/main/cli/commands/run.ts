import { Command } from 'commander';
import { AUTONOMY_LEVELS, type Autonomy } from '#shared/config';
import { UserError } from '#shared/errors';
import { count, someOf } from '#shared/text';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { printProgress } from '../output.ts';
import { readPlanFile } from '../plan-file.ts';

interface Options {
  plan?: string;
  autonomy?: Autonomy;
  base?: string;
  snapshot?: boolean;
}

export const run: Command = new Command('run')
  .description('start a run from a request or a plan file')
  .argument('[request]', 'the work, in your own words')
  .option('--plan <file>', 'a plan in YAML or JSON, instead of one from the lead')
  .option('--autonomy <level>', AUTONOMY_LEVELS.join(', '))
  .option('--base <ref>', 'the branch or commit to start from (default: the one checked out)')
  .option('--snapshot', 'start from a snapshot of your uncommitted files')
  .action((request: string | undefined, { plan: file, ...options }: Options, command: Command) =>
    withProject(command, async ({ session, folder }) => {
      if (!request?.trim() && file === undefined) {
        throw new UserError('bad_input', 'Say what to do: espalier run "<request>", or espalier run --plan <file>.');
      }
      const plan = file === undefined ? undefined : await readPlanFile(file, folder);
      return follow(session, async (api) => {
        const { uncommitted } = await api.checkout();
        const started = await api.startPlan({ request, plan, ...options });
        printProgress(`Started run ${started.id} from ${started.baseName}.`);
        const { sandbox } = await api.settings();
        if (!sandbox.on)
          printProgress(`There is no sandbox, so agents keep their own permission prompts. ${sandbox.why}`);
        if (uncommitted.total > 0 && !options.snapshot && !options.base) {
          const files = `${count(uncommitted.total, 'uncommitted file')} (${someOf(uncommitted.files, 3)})`;
          printProgress(`It leaves out ${files}. --snapshot would include them.`);
        }
        return started;
      });
    }),
  );
