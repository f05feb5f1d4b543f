// How the user is looking at the run on screen. It starts afresh with each run.
import { create } from 'zustand';
import { useRuns } from '../runs/store.ts';

export const TABS = [
  'Outcome',
  'Status',
  'Proposal',
  'Lanes',
  'Plan',
  'Contract',
  'Design',
  'Compare',
  'Findings',
  'Changes',
  'Specs',
  'Gates',
  'Usage',
] as const;
export type Tab = (typeof TABS)[number];

interface RunView {
  /** Null follows the run: its plan at G1, its lanes while it works, its outcome at the end. */
  tab: Tab | null;
  /** The Wave whose terminals show. Null follows the run. */
  wave: number | null;
  enlargedLane: string | null;
  /** Null for the changes of the whole run. */
  changesOf: string | null;
  file: string | null;
  log: { terminal: string; title: string } | null;
  dialog: 'edit' | 'revise' | 'stop' | null;
}

const FOLLOWING: RunView = {
  tab: null,
  wave: null,
  enlargedLane: null,
  changesOf: null,
  file: null,
  log: null,
  dialog: null,
};

export const useRunView = create<RunView>(() => FOLLOWING);

useRuns.subscribe(({ page }, before) => page !== before.page && followRun());

export function followRun(): void {
  useRunView.setState(FOLLOWING);
}

export function changeView(changes: Partial<RunView>): void {
  useRunView.setState(changes);
}

export function closeDialog(): void {
  changeView({ dialog: null });
}

export function showLane(lane: string): void {
  changeView({ tab: 'Lanes', enlargedLane: lane });
}

export function showChanges(task: string | null, file: string | null = null): void {
  changeView({ tab: 'Changes', changesOf: task, file });
}
