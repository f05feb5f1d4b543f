import type { ReactNode } from 'react';
import type { LaneView } from '#shared/run';
import { contextText, costText, describeTotal, tokensText } from '#shared/spend';

/** As much as fits a lane's tile. The Usage tab also says what is unknown. */
export function LaneUsage({ lane: { spend, contextLeft } }: { lane: LaneView }): ReactNode {
  const figures = [
    spend.costUsd === null ? spend.tokens && tokensText(spend) : costText(spend),
    contextLeft !== null && `${contextText(contextLeft)} context left`,
  ].filter(Boolean);
  if (figures.length === 0) return null;
  return (
    <span title={describeTotal(spend)} className="min-w-0 truncate text-xs text-dim tabular-nums">
      {figures.join(' · ')}
    </span>
  );
}
