import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { contractPart } from '../../runs/report/contract-model.ts';
import { withProject } from '../action.ts';
import { formatContract } from '../format-contract.ts';

export const contract: Command = new Command('contract')
  .description('show a run’s interview, contract and design, and trace its criteria')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const { progress, gates } = await session.use((api) => api.getRun({ run }));
      if (progress.kind !== 'plan') {
        throw new UserError('bad_input', `Run ${run} is a ${progress.kind} run. Only a plan run has a contract.`);
      }
      const part = contractPart(progress, gates);
      const { research = null, design = null } = progress;
      return { data: { ...part, research, design }, text: formatContract(part, progress) };
    }),
  );
