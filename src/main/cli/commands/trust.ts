import { Command } from 'commander';
import { describeGrants } from '#shared/guard';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const trust: Command = new Command('trust')
  .description('show the commands that the project’s settings would run, and accept them')
  .option('--dry-run', 'only show them')
  .option('--revoke-grants', 'take back what you granted to the sandbox in dossiers, and accept nothing')
  .action(({ dryRun, revokeGrants }: { dryRun?: boolean; revokeGrants?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      const shown = await session.use((api) => (revokeGrants ? api.revokeGrants() : api.settings()));
      const suggestions = shown.source === 'proposed' ? (await session.use((api) => api.profiles())).suggestions : [];
      const { source, commands, trusted, granted } =
        dryRun || revokeGrants ? shown : await session.use((api) => api.trust(shown));
      const lines = [
        source === 'proposed'
          ? 'Proposed from the repository’s files (.espalier/config.yaml replaces them):'
          : 'The settings run:',
        columns(commands.map(({ label, command: line }) => [`  ${label}`, line])),
        trusted ? 'Accepted. You will be asked again if they change.' : 'Not accepted yet.',
      ];
      const text = commands.length > 0 ? lines.join('\n') : 'This project’s settings run no commands.';
      const grants = describeGrants(granted).map((grant) => `You have let the sandbox ${grant}.`);
      return { data: { source, commands, trusted, granted }, text: [text, ...grants, ...suggestions].join('\n') };
    }),
  );
