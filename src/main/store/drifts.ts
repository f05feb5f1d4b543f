import { eq, sql } from 'drizzle-orm';
import { sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Drift } from '#shared/drift';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';

const drifts = sqliteTable('drifts', {
  run: text().primaryKey(),
  body: text({ mode: 'json' }).$type<Drift>().notNull(),
});

const driftOfRun = oncePerStore((store) =>
  store
    .select()
    .from(drifts)
    .where(eq(drifts.run, sql.placeholder('run')))
    .prepare(),
);

export function findDrift(store: Store, run: string): Drift | null {
  return driftOfRun(store).get({ run })?.body ?? null;
}

export function listDrifts(store: Store): Map<string, Drift> {
  const rows = store.select().from(drifts).all();
  return new Map(rows.map(({ run, body }) => [run, body]));
}

export function saveDrift(store: Store, run: string, body: Drift): void {
  store.insert(drifts).values({ run, body }).onConflictDoUpdate({ target: drifts.run, set: { body } }).run();
}
