// The figures of the insights. SQLite adds them up, so that no step is parsed here.
import { sql } from 'drizzle-orm';
import type { AgentInsight, GateInsight, WaitInsight } from '#shared/insights';
import type { Store } from './open.ts';

/** How often the user chose `chosen` over `what`. Null where they kept to it. */
export interface Choice {
  what: string;
  chosen: string | null;
  times: number;
}

/** The `gate_events` and `job_events` views have an index each, which holds what they take out of the JSON. */
export function countGates(store: Store, since: number): GateInsight[] {
  return store.all(sql`
    SELECT gate_kind AS gate, check_kind AS "check", count(*) AS ran, sum(outcome IN ('failed', 'warned')) AS caught,
      sum(outcome = 'flaky') AS flaky, total(seconds) AS seconds
    FROM gate_events WHERE at >= ${since} AND gate_kind IS NOT NULL AND outcome <> 'skipped'
    GROUP BY gate_kind, check_kind ORDER BY caught DESC, ran DESC, gate_kind, check_kind`);
}

type AgentRow = Pick<AgentInsight, 'agent' | 'jobs' | 'tasks' | 'repairedTasks' | 'repairs' | 'costUsd'> &
  Record<'input' | 'cached' | 'output', number | null> &
  Record<'withoutTokens' | 'withoutCost', number>;

export function countAgents(store: Store, since: number): AgentInsight[] {
  const rows = store.all<AgentRow>(sql`
    SELECT agent, sum(jobs) AS jobs, sum(is_task) AS tasks, sum(repairs > 0) AS repairedTasks, sum(repairs) AS repairs,
      sum(input) AS input, sum(cached) AS cached, sum(output) AS output, sum(cost_usd) AS costUsd,
      max(input IS NULL) AS withoutTokens, max(cost_usd IS NULL) AS withoutCost
    FROM (
      SELECT agent, sum(job) AS jobs, count(repairs) > 0 AS is_task, count(DISTINCT nullif(repairs, 0)) AS repairs,
        sum(input) AS input, sum(cached) AS cached, sum(output) AS output, sum(cost_usd) AS cost_usd
      FROM (
        SELECT run, lane, agent, 0 AS job, NULL AS repairs, input, cached, output, cost_usd FROM usage WHERE at >= ${since}
        UNION ALL
        SELECT run, lane, agent, 1, repairs, NULL, NULL, NULL, NULL FROM job_events WHERE at >= ${since}
      )
      WHERE agent IS NOT NULL GROUP BY run, lane, agent
    )
    GROUP BY agent ORDER BY jobs DESC, agent`);
  return rows.map(({ input, cached, output, withoutTokens, withoutCost, ...rest }) => ({
    ...rest,
    tokens: input === null ? null : { input, cached: cached ?? 0, output: output ?? 0 },
    isPartial: { tokens: withoutTokens > 0, cost: withoutCost > 0 },
  }));
}

export function countWaits(store: Store, since: number, now: number): WaitInsight[] {
  return store.all(sql`
    SELECT gate, count(*) AS dossiers, sum(is_open) AS open, total(seconds) AS seconds,
      median(seconds) AS medianSeconds, max(seconds) AS longestSeconds
    FROM (
      SELECT body ->> 'gate' AS gate, status = 'open' AS is_open,
        max(coalesce(closed_at, ${now}) - opened_at, 0) / 1000.0 AS seconds
      FROM dossiers WHERE opened_at >= ${since}
    )
    GROUP BY gate ORDER BY seconds DESC`);
}

export function countRuns(store: Store, since: number): number {
  return store.get<{ runs: number }>(sql`SELECT count(*) AS runs FROM runs WHERE created_at >= ${since}`).runs;
}

/** By gate. An interview's questions are left out, since answering one overrules nothing. */
export function countAnswers(store: Store, since: number): Choice[] {
  return store.all(sql`
    SELECT body ->> 'gate' AS what, nullif(answer ->> 'option', body ->> 'recommended') AS chosen, count(*) AS times
    FROM dossiers
    WHERE opened_at >= ${since} AND answer IS NOT NULL AND body ->> 'form' = 'recommendation' AND what <> 'question'
    GROUP BY what, chosen`);
}

/** In how many runs the user chose another autonomy level than the project's, or another agent for a role. */
export function countRunChoices(store: Store, since: number): Choice[] {
  return store.all(sql`
    SELECT 'autonomy' AS what, autonomy AS chosen, count(*) AS times
    FROM runs WHERE created_at >= ${since} AND autonomy <> settings ->> 'autonomy' GROUP BY chosen
    UNION ALL
    SELECT 'roles.' || substr(subject, 1, instr(subject, ':') - 1), substr(subject, instr(subject, ':') + 2), count(*)
    FROM (
      -- A role's last choice in each run.
      SELECT body ->> 'subject' AS subject, max(decisions.rowid)
      FROM decisions JOIN runs ON runs.id = decisions.run
      WHERE created_at >= ${since} AND body ->> 'option' = 'override' AND body ->> 'gate' = 'routing'
      GROUP BY run, substr(subject, 1, instr(subject, ':'))
    )
    GROUP BY subject`);
}

/** The patterns of the files that any run's lanes got from the checkout. */
export function listCopiedPatterns(store: Store): string[] {
  const rows = store.all<{ value: string }>(sql`SELECT DISTINCT value FROM runs, json_each(settings, '$.copy')`);
  return rows.map(({ value }) => value);
}
