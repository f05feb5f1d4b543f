import { Command, Option } from 'commander';
import { UserError } from '#shared/errors';
import type { RunDetail } from '#shared/run';
import { describeDestination, proposalOf } from '#shared/tasks';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { EXIT, type Result } from '../output.ts';

export const proposal: Command = new Command('proposal')
  .description('show the change to the specs that a run proposes, or answer it')
  .argument('<run>')
  .addOption(new Option('--accept', 'apply it').conflicts('drop'))
  .option('--drop', 'leave the specs as they are')
  .action((run: string, { accept = false, drop }: { accept?: boolean; drop?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      if (!accept && !drop) return describe(await session.use((api) => api.getRun({ run })));
      const result = await follow(session, (api) => api.answerProposal({ run, accept }));
      // The answer has been taken, even by a run that is partial.
      return result.exitCode === EXIT.failed ? { ...result, exitCode: EXIT.done } : result;
    }),
  );

export const scout: Command = new Command('scout')
  .description('have an agent draft specs from the code, for you to review')
  .argument('[note]', 'what it should look at, or leave out')
  .action((note: string | undefined, _options: unknown, command: Command) =>
    withProject(command, ({ session }) => follow(session, (api) => api.startScout({ note }))),
  );

function describe({ run, progress }: RunDetail): Result {
  const proposed = proposalOf(progress);
  if (!proposed) throw new UserError('not_found', `Run ${run.id} has no spec proposal.`);
  const { by, summary, status, files } = proposed;
  const blocks = [
    `Proposed by ${by}${summary && `: ${summary}`}`,
    ...files.map(({ reason, patch }) => [reason && `# ${reason}`, patch.trimEnd()].filter(Boolean).join('\n')),
    status === 'waiting'
      ? `espalier proposal ${run.id} --accept ${describeDestination(proposed, run.branch)}. --drop leaves the specs as they are.`
      : `You ${status} it.`,
  ];
  return {
    data: { ...proposed, files: files.map(({ after: _after, ...file }) => file) },
    text: blocks.join('\n\n'),
  };
}
