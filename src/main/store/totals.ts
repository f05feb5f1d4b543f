// What has been used, with the jobs of which nothing was reported, so that a total can say that it is partial.
import { sql } from 'drizzle-orm';
import { addUp, type Total } from '#shared/spend';
import type { Store } from './open.ts';

/** One agent in one lane on one day. */
export interface UsageCell extends Total {
  run: string;
  lane: string;
  agent: string;
  day: string;
}

type Row = Pick<UsageCell, 'run' | 'lane' | 'agent' | 'day' | 'jobs' | 'costUsd'> &
  Record<'input' | 'cached' | 'output', number | null>;

/** The latest day first. */
export function listUsage(store: Store, { run, since = 0 }: { run?: string; since?: number }): UsageCell[] {
  const ofRun = run === undefined ? sql`TRUE` : sql`run = ${run}`;
  const rows = store.all<Row>(sql`
    SELECT run, lane, agent, date(at / 1000, 'unixepoch', 'localtime') AS day, sum(job) AS jobs,
      sum(input) AS input, sum(cached) AS cached, sum(output) AS output, sum(cost_usd) AS costUsd
    FROM (
      SELECT run, lane, agent, at, 0 AS job, input, cached, output, cost_usd FROM usage WHERE ${ofRun}
      UNION ALL
      SELECT run, about ->> 'lane', about ->> '$.assignment.agent', started_at, 1, NULL, NULL, NULL, NULL
      FROM steps WHERE ${ofRun} AND type = 'job'
    )
    WHERE at >= ${since} AND agent IS NOT NULL
    GROUP BY day, run, lane, agent
    ORDER BY max(at) DESC`);
  return rows.map(({ input, cached, output, ...rest }) => ({
    ...rest,
    tokens: input === null ? null : { input, cached: cached ?? 0, output: output ?? 0 },
    isPartial: { tokens: input === null, cost: rest.costUsd === null },
  }));
}

export function totalsBy(cells: UsageCell[], by: 'run' | 'lane' | 'agent' | 'day'): Map<string, Total> {
  return new Map(
    Map.groupBy(cells, (cell) => cell[by])
      .entries()
      .map(([name, group]) => [name, addUp(group)]),
  );
}
