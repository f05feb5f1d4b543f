import { Command } from 'commander';
import { describeDiscarded } from '#shared/review';
import { withProject } from '../action.ts';

export const discard: Command = new Command('discard')
  .description('take a run off the list and delete its branch; its work stays under a saved ref')
  .argument('<run>')
  .action((run: string, _options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const discarded = await session.use((api) => api.discard({ run }));
      return {
        data: { saved_ref: discarded.savedRef, branch_kept: discarded.branchKept },
        text: describeDiscarded(discarded),
      };
    }),
  );
