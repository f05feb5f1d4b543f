import { stageFiles, withIndexCopy } from '../git/stage.ts';
import { readStatus } from '../git/status.ts';
import type { Lane } from './lane.ts';
import { workIn } from './save.ts';

/** The id of the tree that committing the lane now would give. */
export async function readWorkTree(lane: Lane): Promise<string> {
  const work = workIn(lane, await readStatus(lane.path));
  return withIndexCopy(lane.path, (index) => stageFiles(lane.path, work, index));
}
