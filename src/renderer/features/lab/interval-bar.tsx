import type { ReactNode } from 'react';
import { formatValue, type LabProgress, type Measurement, type Metric } from '#shared/lab';

/** The values at the two ends of every bar's track. */
export type Scale = [from: number, to: number];

/** It always holds zero, so that the lengths of two bars are in proportion. */
export function scaleOf({ units, base }: LabProgress): Scale {
  const ends = [base, ...units].flatMap(({ measurement }) => (measurement ? [measurement.low, measurement.high] : []));
  return [Math.min(0, ...ends), Math.max(0, ...ends)];
}

interface Props {
  measurement: Measurement;
  metric: Metric | null;
  scale: Scale;
  colour: string;
}

export function IntervalBar({ measurement: { median, low, high }, metric, scale, colour }: Props): ReactNode {
  const [from, to] = scale;
  const percent = (length: number): string => `${(100 * length) / (to - from || 1)}%`;
  const span = (one: number, other: number): { left: string; width: string } => ({
    left: percent(Math.min(one, other) - from),
    width: percent(Math.abs(other - one)),
  });
  const interval = `95% interval ${formatValue(low, null)} to ${formatValue(high, metric)}`;
  return (
    <div title={interval} className="flex items-center gap-3">
      <div aria-hidden className="relative h-2.5 min-w-0 flex-1">
        <div data-bar className={`absolute h-full min-w-0.5 rounded-xs ${colour}`} style={span(0, median)} />
        <div className="absolute flex h-full items-center border-x border-text" style={span(low, high)}>
          <div className="h-px flex-1 bg-text" />
        </div>
      </div>
      <span className="w-20 shrink-0 truncate text-right tabular-nums">{formatValue(median, metric)}</span>
      <span className="sr-only">, {interval}</span>
    </div>
  );
}
