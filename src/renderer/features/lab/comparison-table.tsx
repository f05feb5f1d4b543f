import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { byRank, type LabUnit, type Metric } from '#shared/lab';
import { shortSha } from '#shared/text';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { BaseRow, OPTIONAL, UnitRow } from './comparison-row.tsx';
import { scaleOf } from './interval-bar.tsx';
import type { LabProps } from './store.ts';

const ROW_HEIGHT = 44;

export function ComparisonTable(props: LabProps & { selected?: string; className: string }): ReactNode {
  const { detail, lab, selected, className } = props;
  const scroller = useRef<HTMLElement>(null);
  // Until there are ranks, a lane that looks better than the base must not be lost among a hundred.
  const units = byRank(lab.units.toSorted((one, other) => Number(looksBetter(other)) - Number(looksBetter(one))));
  const scale = scaleOf(lab);
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React Compiler, which is not used
  const list = useVirtualizer({
    count: units.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => ROW_HEIGHT,
    overscan: 6,
  });
  const rows = list.getVirtualItems();
  const heading = describeComparison(lab.metric);

  return (
    <ScrollArea ref={scroller} label="Comparison" className={`card shrink-0 scroll-py-9 ${className}`}>
      <table
        aria-label="Hypotheses"
        aria-rowcount={units.length + 2}
        className="data-table border-separate border-spacing-0 [&_td]:py-0 [&_td]:align-middle [&_th]:h-8.5 [&_th]:py-0 [&_th]:leading-tight"
      >
        <thead className="sticky top-0 z-10 bg-panel">
          <tr aria-rowindex={1}>
            <th className="w-[31%]">Hypothesis</th>
            <th className="w-19">Checks</th>
            <th title={heading}>
              <span className="line-clamp-2">{heading}</span>
            </th>
            <th className="w-25">{lab.metric ? 'Against base' : <span className="sr-only">Rationale</span>}</th>
            <th className={`w-22 ${OPTIONAL.change}`}>Change</th>
            <th className={`w-32 ${OPTIONAL.findings}`}>Findings</th>
          </tr>
        </thead>
        <tbody>
          <tr aria-hidden style={{ height: rows[0]?.start ?? 0 }} />
          {rows.map(({ index }) => {
            const unit = units[index] as LabUnit;
            const row = { detail, lab, unit, scale, position: index + 2, isSelected: unit.id === selected };
            return <UnitRow key={unit.id} {...row} />;
          })}
          <tr aria-hidden style={{ height: list.getTotalSize() - (rows.at(-1)?.end ?? 0) }} />
        </tbody>
        <tfoot className="sticky -bottom-px z-10 bg-panel">
          <BaseRow lab={lab} scale={scale} name={shortSha(detail.run.base)} />
        </tfoot>
      </table>
    </ScrollArea>
  );
}

function looksBetter({ againstBase }: LabUnit): boolean {
  return againstBase?.verdict === 'better';
}

export function describeComparison(metric: Metric | null): string {
  if (!metric) return 'The adviser’s judgement, not a measurement';
  const better = metric.goal === 'min' ? 'lower' : 'higher';
  return `${metric.name ?? 'Metric'}, ${better} is better (median of ${metric.runs}, 95% interval)`;
}
