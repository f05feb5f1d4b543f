import type { ReactNode } from 'react';
import { byRank } from '#shared/lab';
import { Mark } from '../../ui/mark.tsx';
import { Empty } from '../../ui/states.tsx';
import { Prose } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { Standing } from './comparison-row.tsx';
import { type LabProps, showUnit, type UnitProps } from './store.ts';
import { describeUnit, FINDING_NAMES, unitState } from './unit-state.ts';

export function FindingsTab({ detail, lab }: LabProps): ReactNode {
  const reported = byRank(lab.units).filter(({ findings }) => findings);
  if (reported.length === 0) return <Empty>No lane has reported. Each agent owes findings, even a null result.</Empty>;
  return (
    <>
      <p className="text-xs text-dim">These are the agents’ own words. No figure in them counts towards a rank.</p>
      <VirtualList label="Findings" className="min-h-0 flex-1" items={reported} rowHeight={90} keyOf={({ id }) => id}>
        {(unit) => <Summaries detail={detail} lab={lab} unit={unit} />}
      </VirtualList>
    </>
  );
}

function Summaries({ detail, lab, unit }: UnitProps): ReactNode {
  return (
    <div className="pb-2">
      <div className="card flex flex-col gap-1.5 px-3 py-2">
        <div className="flex items-center gap-2">
          <Mark state={unitState(detail, unit)} />
          <h2 className="truncate font-medium">{unit.text}</h2>
          <Standing lab={lab} unit={unit} />
          <span className="min-w-16 flex-1 truncate text-right text-xs text-dim">{describeUnit(unit)}</span>
          <button type="button" className="link shrink-0 text-xs" onClick={() => showUnit(unit.id)}>
            in full
          </button>
        </div>
        {unit.findings?.items.map(({ type, summary }, index) => (
          <p key={index} className="grid grid-cols-[5rem_1fr] items-baseline pl-5">
            <span className="text-xs text-dim">{FINDING_NAMES[type][0]}</span>
            <Prose text={summary} />
          </p>
        ))}
      </div>
    </div>
  );
}
