/** One measurement, beside a baseline that was timed in the same run. In milliseconds. */
export interface Figure {
  name: string;
  measured: number;
  baseline: number;
  target: string;
  met: boolean;
}

export function formatFigure({ name, measured, baseline, target, met }: Figure): string {
  const times = `${measured.toFixed(1)} ms against ${baseline.toFixed(1)} ms`;
  const comparison = `${(measured / baseline).toFixed(2)}×, ${(measured - baseline).toFixed(1)} ms more`;
  return `${name}\n  ${times} (${comparison})\n  ${met ? 'meets' : 'MISSES'} the target: ${target}`;
}
