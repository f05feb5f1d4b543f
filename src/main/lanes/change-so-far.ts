import type { ApiOutputs } from '#shared/api';
import { listUncommittedChanges } from '../git/diff.ts';
import { readStatus } from '../git/status.ts';
import type { Lane } from './lane.ts';
import { workIn } from './save.ts';

/** It only reads, so it can be asked while an agent works. */
export async function readChangeSoFar(lane: Lane, base: string): Promise<ApiOutputs['changeSoFar']> {
  const [changes, status] = await Promise.all([listUncommittedChanges(lane.path, base), readStatus(lane.path)]);
  return {
    added: changes.reduce((sum, { added }) => sum + added, 0),
    removed: changes.reduce((sum, { removed }) => sum + removed, 0),
    newFiles: workIn(lane, { ...status, changed: [] }).present.length,
  };
}
