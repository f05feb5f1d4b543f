import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { toUsageJson } from '#shared/report';
import { contextText, costText, describeTotal, tokensText, type UsageRow } from '#shared/spend';
import { count, headline } from '#shared/text';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const usage: Command = new Command('usage')
  .description('show the tokens and cost of the project by day, agent and run, or of one run by lane')
  .argument('[run]')
  .option('--days <number>', 'how many days of the project, today among them (default: 30)', Number)
  .action((run: string | undefined, { days }: { days?: number }, command: Command) =>
    withProject(command, async ({ session }) => {
      if (run !== undefined && days !== undefined) {
        throw new UserError('bad_input', 'A run is shown whole. Give a run or --days, not both.');
      }
      const { total, ...groups } = await session.use((api) => api.usage({ run, days }));
      const tables = [
        table('Day', groups.days),
        table('Agent', groups.agents),
        table('Run', groups.runs),
        table('Lane', groups.lanes),
      ].filter(Boolean);
      const lists = Object.entries(groups).map(([name, rows]) => [name, rows.map(toRowJson)]);
      return {
        data: { total: toUsageJson(total), ...Object.fromEntries(lists) },
        text:
          tables.length > 0
            ? [`${count(total.jobs, 'job')}: ${describeTotal(total)}`, ...tables].join('\n\n')
            : 'No agent has worked in this time.',
      };
    }),
  );

function toRowJson(row: UsageRow): object {
  return { name: row.name, title: row.title, ...toUsageJson(row), context_left: row.contextLeft };
}

function table(heading: string, rows: UsageRow[]): string {
  if (rows.length === 0) return '';
  const isLanes = heading === 'Lane';
  return columns([
    [heading, 'Jobs', 'Tokens', 'Cost', isLanes ? 'Context left' : ''],
    ...rows.map((row) => [
      row.name,
      String(row.jobs),
      tokensText(row),
      costText(row),
      isLanes ? contextText(row.contextLeft) : headline(row.title ?? '', 50),
    ]),
  ]);
}
