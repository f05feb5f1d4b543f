import { eq, sql } from 'drizzle-orm';
import type { Store } from './open.ts';
import { oncePerStore } from './prepared.ts';
import { type LaneRow, lanes } from './schema.ts';

export function insertLane(store: Store, lane: LaneRow): void {
  store.insert(lanes).values(lane).run();
}

const laneById = oncePerStore((store) =>
  store
    .select()
    .from(lanes)
    .where(eq(lanes.id, sql.placeholder('id')))
    .prepare(),
);

export function findLane(store: Store, id: string): LaneRow | undefined {
  return laneById(store).get({ id });
}

export function updateLane(store: Store, id: string, changes: Partial<LaneRow>): void {
  store.update(lanes).set(changes).where(eq(lanes.id, id)).run();
}

const lanesOfRun = oncePerStore((store) =>
  store
    .select()
    .from(lanes)
    .where(eq(lanes.run, sql.placeholder('run')))
    .orderBy(sql`rowid`)
    .prepare(),
);

export function listLanes(store: Store, run: string): LaneRow[] {
  return lanesOfRun(store).all({ run });
}

export function listRunsWithOpenLanes(store: Store): string[] {
  const rows = store.selectDistinct({ run: lanes.run }).from(lanes).where(eq(lanes.open, true)).all();
  return rows.map(({ run }) => run);
}
