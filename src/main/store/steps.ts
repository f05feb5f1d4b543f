import { and, eq, isNull, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { type StepRow, steps } from './schema.ts';

export function saveStep(store: Store, step: StepRow): void {
  const { attempt, terminal, outcome, endedAt } = step;
  store
    .insert(steps)
    .values(step)
    .onConflictDoUpdate({ target: [steps.run, steps.key], set: { attempt, terminal, outcome, endedAt } })
    .run();
}

export function deleteStep(store: Store, run: string, key: string): void {
  store
    .delete(steps)
    .where(and(eq(steps.run, run), eq(steps.key, key)))
    .run();
}

/** In the order that they started. */
export function listSteps(store: Store, run: string): StepRow[] {
  return store
    .select()
    .from(steps)
    .where(eq(steps.run, run))
    .orderBy(sql`rowid`)
    .all();
}

export function findStepUnderWay(store: Store, run: string, type: string, terminal: string): StepRow | undefined {
  const chosen = and(eq(steps.run, run), eq(steps.type, type), eq(steps.terminal, terminal), isNull(steps.outcome));
  return store.select().from(steps).where(chosen).get();
}

export function findBaseCheck(store: Store, run: string, name: string): StepRow | undefined {
  const isIt = sql`${steps.about} ->> 'gate' = 'Base' AND ${steps.about} ->> 'name' = ${name}`;
  return store
    .select()
    .from(steps)
    .where(and(eq(steps.run, run), eq(steps.type, 'check'), isIt))
    .get();
}
