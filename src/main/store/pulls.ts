import { and, count, desc, eq, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Store } from './open.ts';
import { type RunRow, runs } from './schema.ts';

/** A row is written before its push, so that no crash can leave a pushed fix uncounted. */
const pullFixes = sqliteTable('pull_fixes', {
  run: text().notNull(),
  cycle: integer().notNull(),
  sha: text().notNull(),
});

type PullFix = typeof pullFixes.$inferSelect;
export type PullRunListing = Pick<RunRow, 'id' | 'status'> & { number: number };

const LISTING = { id: runs.id, status: runs.status, number: sql<number>`${runs.input} ->> 'number'` };

export function countFixes(store: Store, { run, cycle }: Omit<PullFix, 'sha'>): number {
  const inCycle = and(eq(pullFixes.run, run), eq(pullFixes.cycle, cycle));
  return store.select({ total: count() }).from(pullFixes).where(inCycle).get()?.total ?? 0;
}

/** Takes one of a cycle's fixes for a commit. `held` when it has one already. */
export function reserveFix(store: Store, fix: PullFix, cap: number): 'new' | 'held' | 'capped' {
  return store.transaction(() => {
    if (store.select().from(pullFixes).where(isFix(fix)).get()) return 'held';
    if (countFixes(store, fix) >= cap) return 'capped';
    store.insert(pullFixes).values(fix).run();
    return 'new';
  });
}

export function releaseFix(store: Store, fix: PullFix): void {
  store.delete(pullFixes).where(isFix(fix)).run();
}

/** The latest babysit run of each pull request, newest first. */
export function listLatestPullRuns(store: Store): PullRunListing[] {
  const all = store
    .select(LISTING)
    .from(runs)
    .where(eq(runs.kind, 'pull'))
    .orderBy(desc(sql`rowid`))
    .all();
  return [...Map.groupBy(all, ({ number }) => number).values()].flatMap((ofPull) => ofPull.slice(0, 1));
}

export function findLatestPullRun(store: Store, number: number): PullRunListing | undefined {
  const isIt = and(eq(runs.kind, 'pull'), eq(LISTING.number, number));
  return store
    .select(LISTING)
    .from(runs)
    .where(isIt)
    .orderBy(desc(sql`rowid`))
    .limit(1)
    .get();
}

function isFix({ run, cycle, sha }: PullFix): ReturnType<typeof and> {
  return and(eq(pullFixes.run, run), eq(pullFixes.cycle, cycle), eq(pullFixes.sha, sha));
}
