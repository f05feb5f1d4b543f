import { eq, lt } from 'drizzle-orm';
import { integer, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Store } from './open.ts';

const passedChecks = sqliteTable('passed_checks', {
  key: text().primaryKey(),
  run: text().notNull(),
  terminal: text().notNull(),
  at: integer().notNull(),
});

export type PassedCheck = typeof passedChecks.$inferSelect;

export function findPassedCheck(store: Store, key: string): PassedCheck | undefined {
  return store.select().from(passedChecks).where(eq(passedChecks.key, key)).get();
}

export function savePassedCheck(store: Store, passed: PassedCheck): void {
  store.insert(passedChecks).values(passed).onConflictDoUpdate({ target: passedChecks.key, set: passed }).run();
}

export function forgetPassedCheck(store: Store, key: string): void {
  store.delete(passedChecks).where(eq(passedChecks.key, key)).run();
}

export function forgetPassedChecksBefore(store: Store, time: number): void {
  store.delete(passedChecks).where(lt(passedChecks.at, time)).run();
}
