import { and, eq, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { steps } from './schema.ts';

/** The failing tests of each time that a command has failed in a run. */
export function listFailedChecks(store: Store, run: string, command: string): string[][] {
  const hasFailed = sql`${steps.about} ->> 'command' = ${command} AND ${steps.outcome} ->> '$.result.outcome' = 'failed'`;
  return store
    .select({ failures: sql<string>`${steps.outcome} -> '$.result.failures'` })
    .from(steps)
    .where(and(eq(steps.run, run), eq(steps.type, 'check'), hasFailed))
    .all()
    .map(({ failures }) => JSON.parse(failures));
}
