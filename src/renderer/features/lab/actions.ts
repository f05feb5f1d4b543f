import type { LabProgress, LabUnit } from '#shared/lab';

/** The commands that act on one hypothesis. */
export type UnitAction = `${'cancel' | 'retry' | 'fork' | 'continue' | 'keep'}Hypothesis`;

export function isApproved({ phase }: LabProgress): boolean {
  return phase !== 'proposing' && phase !== 'approval';
}

export function actionsOn({ state, commit }: LabUnit): UnitAction[] {
  const applies: Record<UnitAction, boolean> = {
    cancelHypothesis: state !== 'finished',
    retryHypothesis: state !== 'queued',
    forkHypothesis: state !== 'queued',
    continueHypothesis: commit !== null,
    keepHypothesis: commit !== null,
  };
  return (Object.keys(applies) as UnitAction[]).filter((action) => applies[action]);
}
