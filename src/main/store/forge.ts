// The issues that runs have claimed, and the branches that have been pushed.
import { and, eq, isNull, sql } from 'drizzle-orm';
import { sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { IssueLink, PullRef } from '#shared/forge';
import type { Store } from './open.ts';
import { runs } from './schema.ts';

const claims = sqliteTable('claims', { id: text().notNull(), url: text().notNull(), run: text().notNull() });

const pushes = sqliteTable('pushes', {
  run: text().notNull(),
  /** The local branch. */
  source: text().notNull(),
  remote: text().notNull(),
  branch: text().notNull(),
  /** Every commit that was sent, noted before it was. A later push may replace these and no other. */
  offered: text({ mode: 'json' }).$type<string[]>().notNull(),
  /** The last one that is known to have arrived. */
  pushed: text(),
  pull: text({ mode: 'json' }).$type<PullRef>(),
});

export type PushRow = typeof pushes.$inferSelect;

export function insertClaims(store: Store, run: string, issues: IssueLink[]): void {
  for (const { id, url } of issues) store.insert(claims).values({ id, url, run }).run();
}

export function listClaims(store: Store, run: string): IssueLink[] {
  return store
    .select({ id: claims.id, url: claims.url })
    .from(claims)
    .where(eq(claims.run, run))
    .orderBy(sql`rowid`)
    .all();
}

/** The latest run that has the issue and has not been discarded. */
export function findClaimant(store: Store, issue: string): string | null {
  const holders = store
    .select({ run: claims.run })
    .from(claims)
    .innerJoin(runs, eq(runs.id, claims.run))
    .where(and(eq(claims.id, issue), isNull(runs.discardedAt)))
    .orderBy(runs.createdAt)
    .all();
  return holders.at(-1)?.run ?? null;
}

export function findPush(store: Store, run: string, source: string): PushRow | undefined {
  return store
    .select()
    .from(pushes)
    .where(and(eq(pushes.run, run), eq(pushes.source, source)))
    .get();
}

export function listPushes(store: Store, run: string): PushRow[] {
  return store.select().from(pushes).where(eq(pushes.run, run)).all();
}

export function savePush(store: Store, row: PushRow): void {
  store
    .insert(pushes)
    .values(row)
    .onConflictDoUpdate({ target: [pushes.run, pushes.source], set: row })
    .run();
}
