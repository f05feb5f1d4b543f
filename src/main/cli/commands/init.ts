import { Command } from 'commander';
import { withProject } from '../action.ts';

export const init: Command = new Command('init')
  .description('create the project’s memory: the specs and workflow that agents are given')
  .action((_options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const data = await session.use((api) => api.initKnowledge());
      const { folder, created } = data;
      const lines =
        created.length > 0
          ? [
              'Created:',
              ...created.map((path) => `  ${path}`),
              `Commit ${folder}/ to share it. Agents are given it from now on.`,
              'To have an agent draft the first specs from the code, for you to review: espalier scout',
            ]
          : [`${folder}/ already holds this project’s memory. Nothing was changed.`];
      return { data, text: lines.join('\n') };
    }),
  );
