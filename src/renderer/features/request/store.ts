import { create } from 'zustand';
import type { Autonomy, Budget } from '#shared/config';
import type { Mode, Size } from '#shared/request';

/** The request being written. It outlives a visit to another page. */
export interface Draft {
  mode: 'plan' | 'lab' | 'direct';
  request: string;
  /** These three are null until the user departs from the router's reading. */
  readAs: Mode | null;
  size: Size | null;
  answer: string | null;
  /** Null for the project's default. */
  autonomy: Autonomy | null;
  /** Empty for the commit checked out. */
  base: string;
  snapshot: boolean;
  /** Empty for a shell. */
  agent: string;
  title: string;
  /** As typed. A unit that was not touched keeps the project's limit. */
  budget: Partial<Record<keyof Budget, string>>;
}

export const useDraft = create<Draft>(() => ({
  mode: 'plan',
  request: '',
  readAs: null,
  size: null,
  answer: null,
  autonomy: null,
  base: '',
  snapshot: false,
  agent: '',
  title: '',
  budget: {},
}));

export function editDraft(changes: Partial<Draft>): void {
  useDraft.setState(changes);
}
