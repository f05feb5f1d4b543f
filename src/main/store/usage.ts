import { eq, type SQL, sql } from 'drizzle-orm';
import { integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Assignment } from '#shared/config';
import type { Spend } from '#shared/usage';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';

/** One for each terminal of an agent that reports through hooks. */
const meters = sqliteTable('meters', {
  terminal: text().primaryKey(),
  run: text().notNull(),
  /** The lane's name. */
  lane: text().notNull(),
  assignment: text({ mode: 'json' }).$type<Assignment>().notNull(),
  /** The conversation's first terminal. */
  conversation: text().notNull(),
  /** How many bytes of the terminal's events have been counted. Null once all have. */
  read: integer(),
  contextLeft: real(),
  totalCostUsd: real(),
  /** Whether its context holds what a conversation is given at its start. */
  isBriefed: integer({ mode: 'boolean' }).notNull(),
  handoff: text().$type<'asked' | 'declined'>(),
});

/** One request to a model, or one rise in a running total of cost. */
const usage = sqliteTable('usage', {
  conversation: text().notNull(),
  id: text().notNull(),
  run: text().notNull(),
  lane: text().notNull(),
  agent: text().notNull(),
  input: integer(),
  cached: integer(),
  output: integer(),
  costUsd: real(),
  at: integer().notNull(),
});

export type Meter = typeof meters.$inferSelect;

export function insertMeter(store: Store, meter: Meter): void {
  store.insert(meters).values(meter).onConflictDoNothing().run();
}

const meterOfTerminal = oncePerStore((store) =>
  store
    .select()
    .from(meters)
    .where(eq(meters.terminal, sql.placeholder('terminal')))
    .prepare(),
);

export function findMeter(store: Store, terminal: string): Meter | undefined {
  return meterOfTerminal(store).get({ terminal });
}

export function updateMeter(store: Store, terminal: string, changes: Partial<Meter>): void {
  store.update(meters).set(changes).where(eq(meters.terminal, terminal)).run();
}

const metersOfRun = oncePerStore((store) =>
  store
    .select()
    .from(meters)
    .where(eq(meters.run, sql.placeholder('run')))
    .prepare(),
);

export function listMeters(store: Store, run: string): Meter[] {
  return metersOfRun(store).all({ run });
}

export function listUnreadMeters(store: Store): Meter[] {
  return store
    .select()
    .from(meters)
    .where(sql`${meters.read} IS NOT NULL`)
    .all();
}

export function recordUsage(store: Store, row: typeof usage.$inferInsert): void {
  const { at: _first, ...latest } = row;
  store
    .insert(usage)
    .values(row)
    .onConflictDoUpdate({ target: [usage.conversation, usage.id], set: latest })
    .run();
}

/** A sum of nothing is null, which is "unknown". */
export function spendOf(store: Store, run: string): Spend {
  const sum = (name: 'input' | 'cached' | 'output' | 'costUsd'): SQL<number | null> => sql`sum(${usage[name]})`;
  const {
    input = null,
    cached,
    output,
    costUsd = null,
  } = store
    .select({ input: sum('input'), cached: sum('cached'), output: sum('output'), costUsd: sum('costUsd') })
    .from(usage)
    .where(eq(usage.run, run))
    .get() ?? {};
  return { tokens: input === null ? null : { input, cached: cached ?? 0, output: output ?? 0 }, costUsd };
}
