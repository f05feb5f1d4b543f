import type { RunKindName } from '#shared/run';
import type { Override, OverrideKind } from '#shared/override';
import type { Store } from '../../store/open.ts';
import { listActiveOverrides } from '../../store/overrides.ts';
import type { RunRow } from '../../store/schema.ts';

/**
 * A lab ranks by its checks and a babysitter pushes on theirs, so neither's are ever softened. Nothing reaches a run
 * that the user drives.
 */
export const REACH: Record<OverrideKind, RunKindName[]> = {
  pause: ['plan', 'lab', 'pull', 'memory'],
  'soft-gates': ['plan'],
  autonomy: ['plan', 'lab'],
  agent: ['plan', 'lab', 'pull', 'memory'],
};

type Covered = Pick<RunRow, 'id' | 'kind'>;

export function covers({ change, scope }: Pick<Override, 'change' | 'scope'>, { id, kind }: Covered): boolean {
  if (!REACH[change.kind].includes(kind)) return false;
  return scope.type === 'all' || (scope.type === 'run' ? scope.run === id : scope.mode === kind);
}

/** Of several, the newest holds. */
export function findOverride(store: Store, run: Covered, kind: OverrideKind): Override | undefined {
  return listActiveOverrides(store).findLast((each) => each.change.kind === kind && covers(each, run));
}
