// What an agent is given besides its prompt.
import type { Lane, Project } from '../lanes/lane.ts';

export interface Occasion {
  /** `start` and `compaction` need everything again. A `turn` needs the state, and whatever has changed. */
  moment: 'start' | 'compaction' | 'turn' | 'subagent';
  via: 'hook' | 'prompt';
  /** In characters. */
  limit: number;
}

/** The text to give the lane's agent now. Empty while the project has no knowledge folder. */
export async function inject(_project: Project, _lane: Lane, _occasion: Occasion): Promise<string> {
  return '';
}
