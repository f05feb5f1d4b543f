// What the board and a pull request's page both show.
import type { ReactNode } from 'react';
import { describeFixes, PULL_STATUS_LABELS, type PullStanding, type PullStatus } from '#shared/pull';
import { Badge } from '../../ui/text.tsx';

const TONES = { open: 'accent', ready: 'green', blocked: 'red', merged: 'green', closed: 'plain' } as const;

export function StatusBadge({ status }: { status: PullStatus }): ReactNode {
  return <Badge tone={TONES[status]}>{PULL_STATUS_LABELS[status]}</Badge>;
}

export function FixMeter({ pull }: { pull: PullStanding }): ReactNode {
  return (
    <span className="flex shrink-0 items-center gap-1.5 text-xs text-dim tabular-nums">
      <span aria-hidden className="flex gap-0.5">
        {Array.from({ length: pull.maxFixes }, (_, index) => (
          <span
            key={index}
            className={`h-1.5 w-3 rounded-xs ${index < pull.fixes ? 'bg-accent' : 'border border-dim'}`}
          />
        ))}
      </span>
      {describeFixes(pull)}
      {pull.cycle > 1 && ` · cycle ${pull.cycle}`}
    </span>
  );
}
