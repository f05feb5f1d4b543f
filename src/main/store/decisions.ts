import { eq, sql } from 'drizzle-orm';
import type { Decision } from '#shared/run';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
import { decisions } from './schema.ts';

/** Recording the same key again changes nothing, so an effect may repeat it after a crash. */
export function recordDecision(store: Store, run: string, key: string, body: Decision): void {
  store.insert(decisions).values({ run, key, body }).onConflictDoNothing().run();
}

const decisionsOfRun = oncePerStore((store) =>
  store
    .select()
    .from(decisions)
    .where(eq(decisions.run, sql.placeholder('run')))
    .orderBy(sql`rowid`)
    .prepare(),
);

export function listDecisions(store: Store, run: string): Decision[] {
  return decisionsOfRun(store)
    .all({ run })
    .map(({ body }) => body);
}
