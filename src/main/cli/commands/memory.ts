import { text as readAll } from 'node:stream/consumers';
import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { describeProblem, type Injected, MOMENT_NAMES, SMALLEST_LIMIT } from '#shared/knowledge';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';
import { EXIT } from '../output.ts';

export const memory: Command = new Command('memory').description(
  'browse the project’s memory, and see what agents are given of it',
);

/** Called once `memory` has the program's settings, which its subcommands inherit. */
export function addMemoryCommands(): void {
  memory
    .command('list', { isDefault: true })
    .description('list its files; exits with 1 when one has a problem')
    .action((_options: unknown, command: Command) =>
      withProject(command, async ({ session }) => {
        const data = await session.use((api) => api.knowledge());
        const lines = data.isOn ? data.files : ['This project has no memory yet. `espalier init` creates it.'];
        const text = [...lines, ...data.problems.map(describeProblem)].join('\n');
        return { data, text, exitCode: data.problems.length > 0 ? EXIT.failed : EXIT.done };
      }),
    );

  memory
    .command('search <text>')
    .description('find text in the specs, tasks, journal and workflow')
    .action((query: string, _options: unknown, command: Command) =>
      withProject(command, async ({ session }) => {
        const data = await session.use((api) => api.searchKnowledge({ query }));
        const lines = data.hits.map(({ path, line, text }) => (line === null ? path : `${path}:${line}: ${text}`));
        if (data.hasMore) lines.push('There are more. Search for a longer text.');
        return { data, text: lines.join('\n') || 'Nothing matches.' };
      }),
    );

  memory
    .command('show <file>')
    .description('print a file; --json gives its version too')
    .action((path: string, _options: unknown, command: Command) =>
      withProject(command, async ({ session }) => {
        const data = await session.use((api) => api.readKnowledge({ path }));
        if (!data) throw new UserError('not_found', `There is no ${path}. \`espalier memory\` lists the files.`);
        return { data, text: data.text.replace(/\n$/, '') };
      }),
    );

  memory
    .command('save <file>')
    .description('write a file from standard input')
    .option('--replace <version>', 'the version that `show --json` gave (default: the file must be new)')
    .action((path: string, { replace }: { replace?: string }, command: Command) =>
      withProject(command, async ({ session }) => {
        const text = await readAll(process.stdin);
        const data = await session.use((api) => api.saveKnowledge({ path, text, version: replace ?? null }));
        return { data, text: `Saved ${data.path}.` };
      }),
    );

  memory
    .command('preview [path...]')
    .description('show what an agent is given for a task on these paths or globs')
    .option('--reviewer', 'what its reviewer is given')
    .option('--limit <characters>', `the CLI’s limit (default: ${SMALLEST_LIMIT})`, Number)
    .action((scope: string[], options: { reviewer?: boolean; limit?: number }, command: Command) =>
      withProject(command, async ({ session }) => {
        const injections = await session.use((api) => api.previewInjection({ scope, ...options }));
        const texts = injections.map((each) => `== ${MOMENT_NAMES[each.moment]} ==\n${formatInjected(each)}`);
        return { data: { injections }, text: texts.join('\n\n') };
      }),
    );

  memory
    .command('injected <run> [number]')
    .description('list what a run’s agents were given, or show one entry’s text and reasons')
    .option('--lane <name>', 'one lane (default: all)')
    .action((run: string, id: string | undefined, { lane }: { lane?: string }, command: Command) =>
      withProject(command, async ({ session }) => {
        if (id !== undefined) {
          const data = await session.use((api) => api.readInjection({ run, id: Number(id) }));
          return { data, text: formatInjected(data) };
        }
        const injections = await session.use((api) => api.listInjections({ run, lane }));
        const rows = injections.map((each) => [
          String(each.id),
          new Date(each.at).toLocaleString(),
          each.lane,
          MOMENT_NAMES[each.moment],
          `${each.characters} characters, by ${each.via}`,
        ]);
        return { data: { injections }, text: columns(rows) || 'Nothing has been injected.' };
      }),
    );
}

function formatInjected({ parts, text }: Injected): string {
  return `${columns(parts.map(({ given, source, reason }) => [given, source, reason]))}\n\n${text}`;
}
