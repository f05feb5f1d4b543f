import { Command } from 'commander';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const profiles: Command = new Command('profiles')
  .description(
    'show what was detected in the repository, which gates run, and the profiles that set how strict they are',
  )
  .action((_options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const view = await session.use((api) => api.profiles());
      const parts = [
        columns(view.found.map(({ label, text }) => [label, text])),
        view.suggestions.join('\n'),
        columns(view.profiles.map(({ kind, name, isOwn, summary }) => [kind, `${name}${isOwn ? ' *' : ''}`, summary])),
        '* is added or changed by a file in .espalier/profiles/<kind>/.',
      ];
      return { data: view, text: parts.filter(Boolean).join('\n\n') };
    }),
  );
