import { Command } from 'commander';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const update: Command = new Command('update')
  .description('refresh the templates that `espalier init` installed')
  .option('--dry-run', 'only show what would change')
  .option('--migrate', 'allow a breaking change; edited templates are backed up and replaced')
  .option('--force', 'back up and replace the templates that you have edited')
  .action((options: { dryRun?: boolean; migrate?: boolean; force?: boolean }, command: Command) =>
    withProject(command, async ({ session }) => {
      const data = await session.use((api) => api.updateTemplates(options));
      const rows = data.changes.map(({ action, path, why, backup }) => [
        action,
        path,
        backup ? `${why} Backup: ${backup}` : why,
      ]);
      const breaking = data.isBreaking ? ' It is a breaking change, and needs --migrate.' : '';
      const lines = [
        columns(rows),
        ...(options.dryRun ? [`This was a dry run, so nothing was changed.${breaking}`] : []),
      ];
      return { data, text: lines.join('\n') };
    }),
  );
