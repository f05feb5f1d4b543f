import { and, eq, gt, isNull, sql } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Assignment } from '#shared/config';
import type { Change, Override, Scope } from '#shared/override';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';

const overrides = sqliteTable('overrides', {
  id: text().primaryKey(),
  change: text({ mode: 'json' }).$type<Change>().notNull(),
  scope: text({ mode: 'json' }).$type<Scope>().notNull(),
  utterance: text().notNull(),
  who: text().notNull(),
  createdAt: integer('created_at').notNull(),
  expiresAt: integer('expires_at').notNull(),
  liftedAt: integer('lifted_at'),
});

/** An override that a run is under. The row goes when the run has been told of its end. */
const touches = sqliteTable('override_touches', {
  run: text().notNull(),
  override: text().notNull(),
  /** Of a pause: it is why the run is paused, so its end sets the run going. */
  holds: integer({ mode: 'boolean' }).notNull(),
  /** Of a role's agent: what the user had assigned to the run before. */
  earlier: text({ mode: 'json' }).$type<Assignment>(),
});

export type Touch = Omit<typeof touches.$inferSelect, 'override'> & { override: Override };

const activeAt = oncePerStore((store) =>
  store
    .select()
    .from(overrides)
    .where(and(gt(overrides.expiresAt, sql.placeholder('now')), isNull(overrides.liftedAt)))
    .orderBy(sql`rowid`)
    .prepare(),
);

/** Oldest first. Only the clock ends one, so it ends on time through a restart or sleep. */
export function listActiveOverrides(store: Store, now: number = Date.now()): Override[] {
  return activeAt(store).all({ now });
}

/** Every override made since a time, active or not, oldest first. */
export function listOverrides(store: Store, since: number = 0): Override[] {
  return store
    .select()
    .from(overrides)
    .where(gt(overrides.createdAt, since))
    .orderBy(sql`rowid`)
    .all();
}

export function insertOverride(store: Store, override: Override): void {
  store.insert(overrides).values(override).run();
}

export function markLifted(store: Store, id: string, liftedAt: number): void {
  store.update(overrides).set({ liftedAt }).where(eq(overrides.id, id)).run();
}

const touchesOfRun = oncePerStore((store) =>
  store
    .select({ run: touches.run, holds: touches.holds, earlier: touches.earlier, override: overrides })
    .from(touches)
    .innerJoin(overrides, eq(touches.override, overrides.id))
    .where(eq(touches.run, sql.placeholder('run')))
    .orderBy(sql`overrides.rowid`)
    .prepare(),
);

/** Oldest first. */
export function listTouches(store: Store, run: string): Touch[] {
  return touchesOfRun(store).all({ run });
}

export function insertTouch(store: Store, touch: Touch): void {
  store
    .insert(touches)
    .values({ ...touch, override: touch.override.id })
    .run();
}

export function deleteTouch(store: Store, { run, override }: Touch): void {
  store
    .delete(touches)
    .where(and(eq(touches.run, run), eq(touches.override, override.id)))
    .run();
}

/** The user has paused or resumed the run, which no pause's end may undo. */
export function releaseHolds(store: Store, run: string): void {
  store.update(touches).set({ holds: false }).where(eq(touches.run, run)).run();
}
