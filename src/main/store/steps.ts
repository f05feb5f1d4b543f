import { and, count, eq, isNull, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
import { type StepRow, steps } from './schema.ts';

export function saveStep(store: Store, step: StepRow): void {
  const { about, attempt, terminal, outcome, endedAt } = step;
  store
    .insert(steps)
    .values(step)
    .onConflictDoUpdate({ target: [steps.run, steps.key], set: { about, attempt, terminal, outcome, endedAt } })
    .run();
}

export function deleteStep(store: Store, run: string, key: string): void {
  store
    .delete(steps)
    .where(and(eq(steps.run, run), eq(steps.key, key)))
    .run();
}

const stepsOfRun = oncePerStore((store) =>
  store
    .select()
    .from(steps)
    .where(eq(steps.run, sql.placeholder('run')))
    .orderBy(sql`rowid`)
    .prepare(),
);

/** In the order that they started. */
export function listSteps(store: Store, run: string): StepRow[] {
  return stepsOfRun(store).all({ run });
}

export function findStepUnderWay(store: Store, run: string, type: string, terminal: string): StepRow | undefined {
  const chosen = and(eq(steps.run, run), eq(steps.type, type), eq(steps.terminal, terminal), isNull(steps.outcome));
  return store.select().from(steps).where(chosen).get();
}

/** How many of the run's jobs were started before this step. */
export function countJobsBefore(store: Store, run: string, key: string): number {
  const isEarlier = sql`rowid < (SELECT rowid FROM steps WHERE run = ${run} AND key = ${key})`;
  const chosen = and(eq(steps.run, run), eq(steps.type, 'job'), isEarlier);
  return store.select({ jobs: count() }).from(steps).where(chosen).get()?.jobs ?? 0;
}

export function findBaseCheck(store: Store, run: string, name: string): StepRow | undefined {
  const isIt = sql`${steps.about} ->> 'gate' = 'Base' AND ${steps.about} ->> 'name' = ${name}`;
  return store
    .select()
    .from(steps)
    .where(and(eq(steps.run, run), eq(steps.type, 'check'), isIt))
    .get();
}
