// How the user is looking at the lab on screen. It starts afresh with each run.
import { create } from 'zustand';
import { byRank, type LabProgress, type LabUnit } from '#shared/lab';
import type { RunDetail } from '#shared/run';
import { changeView } from '../run/store.ts';
import { useRuns } from '../runs/store.ts';
import type { UnitAction } from './actions.ts';

export interface LabProps {
  detail: RunDetail;
  lab: LabProgress;
}

export interface UnitProps extends LabProps {
  unit: LabUnit;
}

interface LabView {
  /** The hypothesis that the commands act on. Null follows the lab. */
  selected: string | null;
  /** Null stands for the best lane that the other side does not show. */
  compared: [string | null, string | null];
  dialog: { action: 'addHypothesis' } | { action: UnitAction; id: string } | null;
}

const FOLLOWING: LabView = { selected: null, compared: [null, null], dialog: null };

export const useLabView = create<LabView>(() => FOLLOWING);

useRuns.subscribe(({ page }, before) => page !== before.page && changeLabView(FOLLOWING));

export function changeLabView(changes: Partial<LabView>): void {
  useLabView.setState(changes);
}

export function closeLabDialog(): void {
  changeLabView({ dialog: null });
}

export function isFollowing(): boolean {
  return useLabView.getState().selected === null;
}

export function showUnit(id: string): void {
  changeLabView({ selected: id });
  changeView({ tab: 'Lanes', enlargedLane: null });
}

/** The user's choice; or else the leader, the first lane at work, or the best. */
export function useSelected({ units, leader }: LabProgress): LabUnit | undefined {
  const selected = useLabView((view) => view.selected) ?? leader;
  return units.find(({ id }) => id === selected) ?? units.find(({ state }) => state === 'working') ?? byRank(units)[0];
}
