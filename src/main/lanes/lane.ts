import { join } from 'node:path';
import type { ConfigEntry } from '../git/config.ts';
import type { Identity } from '../git/identity.ts';
import { findLane, updateLane } from '../store/lanes.ts';
import type { Store } from '../store/open.ts';
import type { LaneRow } from '../store/schema.ts';
import type { ProjectPaths } from '../support/paths.ts';
import type { Terminals } from '../terminals/terminals.ts';

/** What everything above the store works with: one repository, its database and its terminals. */
export interface Project {
  paths: ProjectPaths;
  store: Store;
  terminals: Terminals;
  identity: () => Promise<Identity>;
  commonDir: () => Promise<string>;
  gitConfig: () => Promise<ConfigEntry[]>;
}

export interface Lane extends LaneRow {
  path: string;
  branch: string;
}

export function laneId(run: string, name: string): string {
  return `${run}-${name}`;
}

export function toLane({ paths }: Project, row: LaneRow): Lane {
  return { ...row, path: join(paths.lanes, row.id), branch: `espalier-lane/${row.id}` };
}

export function getLane(project: Project, run: string, name: string): Lane {
  const row = findLane(project.store, laneId(run, name));
  if (!row) throw new Error(`Run ${run} has no lane named ${name}.`);
  return toLane(project, row);
}

/** Changes the stored lane and this copy of it. */
export function changeLane({ store }: Project, lane: Lane, changes: Partial<LaneRow>): void {
  updateLane(store, lane.id, changes);
  Object.assign(lane, changes);
}
