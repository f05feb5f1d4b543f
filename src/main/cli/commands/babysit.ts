import { Command } from 'commander';
import { describeFixes, PULL_STATUS_LABELS } from '#shared/pull';
import { headline } from '#shared/text';
import { withProject } from '../action.ts';
import { follow } from '../follow.ts';
import { columns } from '../format.ts';
import { printProgress } from '../output.ts';

interface Options {
  untilMerged?: boolean;
  stack?: boolean;
}

export const babysit: Command = new Command('babysit')
  .description('see a pull request of yours through CI and review')
  .argument('<pr>', 'its number or URL')
  .option('--until-merged', 'keep watching once it is ready for review')
  .option('--stack', 'also babysit the pull requests below it')
  .action((pull: string, { untilMerged, stack }: Options, command: Command) =>
    withProject(command, ({ session }) =>
      follow(session, async (api) => {
        const run = await api.startBabysit({ pull, until: untilMerged ? 'merged' : 'ready', stack });
        const { progress } = await api.getRun({ run: run.id });
        if (progress.kind === 'pull')
          printProgress(`Run ${run.id} watches ${progress.url} until it is ${progress.until}.`);
        return run;
      }),
    ),
  );

export const pulls: Command = new Command('pulls')
  .description('list the pull requests that are being babysat')
  .action((_options: unknown, command: Command) =>
    withProject(command, async ({ session }) => {
      const board = await session.use((api) => api.pullBoard());
      const rows = board.map((row) => [
        headline(row.run.title, 50),
        PULL_STATUS_LABELS[row.status],
        describeFixes(row),
        `${row.run.id} ${row.run.status}`,
        headline(row.remaining[0]?.text ?? ''),
      ]);
      const listed = board.map(({ run, number, url, status, fixes, maxFixes, remaining }) => ({
        run: run.id,
        number,
        url,
        status,
        fixes,
        max_fixes: maxFixes,
        remaining: remaining.map(({ text }) => text),
      }));
      return { data: { pulls: listed }, text: columns(rows) || 'None yet. Start with: espalier babysit <pr>' };
    }),
  );
