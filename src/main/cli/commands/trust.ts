import { Command } from 'commander';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const trust: Command = new Command('trust')
  .description('show the commands that the project’s settings would run, and accept them')
  .option('--dry-run', 'only show them')
  .action(({ dryRun }: { dryRun?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      const shown = await session.use((api) => api.settings());
      const { source, commands, trusted } = dryRun ? shown : await session.use((api) => api.trust(shown));
      const lines = [
        source === 'proposed'
          ? 'Proposed from the repository’s files (.espalier/config.yaml replaces them):'
          : 'The settings run:',
        columns(commands.map(({ label, command: line }) => [`  ${label}`, line])),
        trusted ? 'Accepted. You will be asked again if they change.' : 'Not accepted yet.',
      ];
      const text = commands.length > 0 ? lines.join('\n') : 'This project’s settings run no commands.';
      return { data: { source, commands, trusted }, text };
    }),
  );
