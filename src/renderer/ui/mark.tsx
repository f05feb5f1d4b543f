import type { ReactNode } from 'react';

// Each has a shape of its own, so that colour is never the only sign.
const SHAPES = {
  working: 'size-2.5 rounded-full border-2 border-accent border-r-transparent',
  'needs you': 'size-2 rotate-45 bg-beacon',
  passed: 'size-2 rounded-full bg-green',
  failed: 'size-2 bg-red',
  queued: 'size-2 rounded-full border border-dim',
  idle: 'size-1.5 rounded-full bg-dim',
  paused: 'size-2 border-x-3 border-dim',
  'not finished': 'h-0.5 w-2 bg-dim',
  tolerated: 'size-2 border border-red',
  warned: 'size-2 border-2 border-dotted border-red',
  flaky: 'size-2 rounded-full border-2 border-dotted border-green',
  advisory: 'size-2 rotate-45 border border-beacon',
  skipped: 'h-0.5 w-2 bg-dim',
};

export type State = keyof typeof SHAPES;

export function Mark({ state }: { state: State }): ReactNode {
  return (
    <span title={state} className="relative inline-grid h-lh w-3 shrink-0 place-items-center">
      <span className={SHAPES[state]} />
      <span className="sr-only">{state}: </span>
    </span>
  );
}
