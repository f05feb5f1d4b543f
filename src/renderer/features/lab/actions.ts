import { CircleStop, GitBranch, GitFork, ListChecks, type LucideIcon, RotateCcw } from 'lucide-react';
import type { LabProgress, LabUnit } from '#shared/lab';

/** The commands that act on one hypothesis. */
export const UNIT_ACTIONS = {
  cancelHypothesis: CircleStop,
  retryHypothesis: RotateCcw,
  forkHypothesis: GitFork,
  continueHypothesis: ListChecks,
  keepHypothesis: GitBranch,
} satisfies Record<string, LucideIcon>;

export type UnitAction = keyof typeof UNIT_ACTIONS;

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
