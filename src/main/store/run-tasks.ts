// A run's task, as far as the run has written it. It reaches git at Finish, and the checkout only when that is merged.
import { desc, eq, getTableColumns, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Store } from './open.ts';

const runTasks = sqliteTable('run_tasks', {
  run: text().primaryKey(),
  /** Its folder's name. */
  name: text().notNull(),
  /** Whether it was there before the run. */
  adopted: integer({ mode: 'boolean' }).notNull(),
  parent: text(),
  status: text().$type<'planning' | 'in_progress' | 'completed'>().notNull(),
  title: text().notNull(),
  prd: text().notNull(),
  /** The manifests' rows that the run adds. */
  implementRows: text().notNull(),
  checkRows: text().notNull(),
  research: text().notNull(),
  pullUrl: text(),
  /** Whose journal it is in, and under which number. Reserved here, because other runs' branches may be unmerged. */
  developer: text(),
  session: integer(),
  journalEntry: text(),
});

export type RunTaskRow = typeof runTasks.$inferSelect;
export type RunTaskListing = Pick<RunTaskRow, 'run' | 'name' | 'parent' | 'status' | 'title' | 'pullUrl'>;

export function findRunTask(store: Store, run: string): RunTaskRow | undefined {
  return store.select().from(runTasks).where(eq(runTasks.run, run)).get();
}

export function saveRunTask(store: Store, row: typeof runTasks.$inferInsert): void {
  store.insert(runTasks).values(row).onConflictDoUpdate({ target: runTasks.run, set: row }).run();
}

export function updateRunTask(store: Store, run: string, changes: Partial<RunTaskRow>): void {
  store.update(runTasks).set(changes).where(eq(runTasks.run, run)).run();
}

/** Oldest first, without the large columns. */
export function listRunTasks(store: Store): RunTaskListing[] {
  const { run, name, parent, status, title, pullUrl } = getTableColumns(runTasks);
  return store
    .select({ run, name, parent, status, title, pullUrl })
    .from(runTasks)
    .orderBy(sql`rowid`)
    .all();
}

/** The highest session numbers first. */
export function listJournalled(store: Store, developer: string, limit: number): RunTaskRow[] {
  return store
    .select()
    .from(runTasks)
    .where(eq(runTasks.developer, developer))
    .orderBy(desc(runTasks.session))
    .limit(limit)
    .all();
}
