import type { ApiOutputs } from '#shared/api';
import { countLines } from '#shared/run';
import { listUncommittedChanges } from '../git/diff.ts';
import { readStatus } from '../git/status.ts';
import type { Lane } from './lane.ts';
import { workIn } from './save.ts';

/** It only reads, so it can be asked while an agent works. */
export async function readChangeSoFar(lane: Lane, base: string): Promise<ApiOutputs['changeSoFar']> {
  const [changes, status] = await Promise.all([listUncommittedChanges(lane.path, base), readStatus(lane.path)]);
  return {
    ...countLines(changes),
    newFiles: workIn(lane, { ...status, changed: [] }).present.length,
  };
}
