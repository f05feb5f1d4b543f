import { eq } from 'drizzle-orm';
import { integer, real, sqliteTable, text } from 'drizzle-orm/sqlite-core';
import type { Store } from './open.ts';

/** What is known of the allowance of one agent with one model. */
const quotas = sqliteTable('quotas', {
  /** As `describeAssignment` gives it. */
  agent: text().primaryKey(),
  /** From 0 to 1, until `resetsAt`. */
  remaining: real(),
  resetsAt: integer(),
  /** No job is started with it before this. */
  limitedUntil: integer(),
  /** When the rate limits began that no turn has succeeded since. */
  limitedSince: integer(),
});

export type QuotaRow = typeof quotas.$inferSelect;

export function findQuota(store: Store, agent: string): QuotaRow | undefined {
  return store.select().from(quotas).where(eq(quotas.agent, agent)).get();
}

export function saveQuota(store: Store, agent: string, changes: Partial<QuotaRow>): void {
  store
    .insert(quotas)
    .values({ agent, ...changes })
    .onConflictDoUpdate({ target: quotas.agent, set: changes })
    .run();
}

export function forgetRateLimits(store: Store): void {
  store.update(quotas).set({ limitedUntil: null, limitedSince: null }).run();
}
