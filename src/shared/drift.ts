import { count } from './text.ts';

/** How a run stands to the branch that it started from. */
export interface Drift {
  /** That branch, or the one that it tracks, whichever is further on. */
  name: string;
  target: string;
  /** How many commits it has gained since the run's base. */
  behind: number;
  /** The run's commit that this was worked out for. A lab has one for each kept hypothesis, with spaces between. */
  tip: string;
  isMerged: boolean;
}

export const MERGED = 'Merged by a human';

export function describeDrift({ name, behind, isMerged }: Drift): string {
  if (isMerged) return `${MERGED} into ${name}`;
  return behind === 0 ? `up to date with ${name}` : `${name} has moved on by ${count(behind, 'commit')}`;
}
