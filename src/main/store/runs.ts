import { desc, eq, getTableColumns, sql } from 'drizzle-orm';
import { UserError } from '#shared/errors';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
import { type RunRow, runs } from './schema.ts';

export type RunListing = Omit<RunRow, 'settings' | 'input' | 'progress'>;

export function insertRun(store: Store, run: RunRow): void {
  store.insert(runs).values(run).run();
}

const runById = oncePerStore((store) =>
  store
    .select()
    .from(runs)
    .where(eq(runs.id, sql.placeholder('id')))
    .prepare(),
);

export function getRun(store: Store, id: string): RunRow {
  const run = runById(store).get({ id });
  if (!run) throw new UserError('not_found', `This project has no run "${id}". \`espalier status\` lists its runs.`);
  return run;
}

export function updateRun(store: Store, id: string, changes: Partial<RunRow>): void {
  store.update(runs).set(changes).where(eq(runs.id, id)).run();
}

/** Newest first, without the large columns. */
export function listRuns(store: Store): RunListing[] {
  const { settings: _settings, input: _input, progress: _progress, ...columns } = getTableColumns(runs);
  return store
    .select(columns)
    .from(runs)
    .orderBy(desc(sql`rowid`))
    .all();
}

export function isBranchReserved(store: Store, branch: string): boolean {
  return store.select({ id: runs.id }).from(runs).where(eq(runs.branch, branch)).get() !== undefined;
}
