import { resolve } from 'node:path';
import { Command } from 'commander';
import { describePeriod, type Insights, insightTables } from '#shared/insights';
import { toUsageJson } from '#shared/report';
import { count } from '#shared/text';
import { withProject } from '../action.ts';
import { columns } from '../format.ts';

export const insights: Command = new Command('insights')
  .description('show which gates catch things, repairs and cost by agent, waits on people, and frequent overrides')
  .option('--days <number>', 'how far to look back (default: 30)', Number)
  .option('--out <dir>', 'write the events behind them to insights.jsonl in this folder instead')
  .action(({ days, out }: { days?: number; out?: string }, command: Command) =>
    withProject(command, async ({ session }) => {
      if (out !== undefined) {
        const written = await session.use((api) => api.exportInsights({ days, folder: resolve(out) }));
        return { data: written, text: `Wrote ${count(written.events, 'event')} to ${written.file}` };
      }
      const found = await session.use((api) => api.insights({ days }));
      const tables = insightTables(found).map(({ title, rows }) => `${title}\n${columns(rows)}`);
      const advice = found.advice.map((sentence) => `! ${sentence}`).join('\n');
      return { data: toJson(found), text: [describePeriod(found), advice, ...tables].filter(Boolean).join('\n\n') };
    }),
  );

function toJson({ agents, waits, overrides, ...rest }: Insights): object {
  return {
    ...rest,
    agents: agents.map((row) => ({
      agent: row.agent,
      tasks: row.tasks,
      repaired_tasks: row.repairedTasks,
      repairs: row.repairs,
      ...toUsageJson(row),
    })),
    waits: waits.map(({ medianSeconds, longestSeconds, ...wait }) => ({
      ...wait,
      median_seconds: medianSeconds,
      longest_seconds: longestSeconds,
    })),
    overrides: overrides.map(({ outOf, ...override }) => ({ ...override, out_of: outOf })),
  };
}
