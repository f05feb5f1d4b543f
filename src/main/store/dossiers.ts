import { and, eq, ne, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
import { type DossierRow, dossiers } from './schema.ts';

export function insertDossier(store: Store, dossier: DossierRow): void {
  store.insert(dossiers).values(dossier).run();
}

export function getDossier(store: Store, id: string): DossierRow | undefined {
  return store.select().from(dossiers).where(eq(dossiers.id, id)).get();
}

/** The open or decided dossier that a step raised on a topic, or with `null` any step. */
export function findDossier(store: Store, run: string, step: string | null, topic: string): DossierRow | undefined {
  return store
    .select()
    .from(dossiers)
    .where(
      and(
        eq(dossiers.run, run),
        step === null ? undefined : eq(dossiers.step, step),
        eq(dossiers.topic, topic),
        ne(dossiers.status, 'withdrawn'),
      ),
    )
    .get();
}

const openDossiers = oncePerStore((store) => {
  const run = sql.placeholder('run');
  return store
    .select()
    .from(dossiers)
    .where(and(eq(dossiers.status, 'open'), sql`(${run} IS NULL OR ${dossiers.run} = ${run})`))
    .orderBy(dossiers.openedAt)
    .prepare();
});

/** Of one run, or of all. */
export function listOpenDossiers(store: Store, run?: string): DossierRow[] {
  return openDossiers(store).all({ run: run ?? null });
}

export function updateDossier(store: Store, id: string, changes: Partial<DossierRow>): void {
  store.update(dossiers).set(changes).where(eq(dossiers.id, id)).run();
}
