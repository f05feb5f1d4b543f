import type { ReactNode } from 'react';
import { byRank, formatAgainstBase, formatValue, type LabUnit } from '#shared/lab';
import { headline } from '#shared/text';
import { Empty } from '../../ui/states.tsx';
import { LineCounts } from '../../ui/text.tsx';
import { Changes } from '../changes/changes.tsx';
import { Standing } from './comparison-row.tsx';
import { changeLabView, type LabProps, type UnitProps, useLabView } from './store.ts';
import { setbackOf } from './unit-state.ts';

export function CompareTab({ detail, lab }: LabProps): ReactNode {
  const [leftId, rightId] = useLabView((view) => view.compared);
  const changed = byRank(lab.units).filter(({ commit }) => commit);
  const left = changed.find(({ id }) => id === leftId) ?? changed.find(({ id }) => id !== rightId);
  const right = changed.find(({ id }) => id === rightId) ?? changed.find((unit) => unit !== left);
  if (!left || !right) return <Empty>Two lanes’ changes show here side by side, once two have committed some.</Empty>;

  const shared = { detail, lab, changed };
  return (
    <div className="grid min-h-0 flex-1 grid-cols-2 gap-3">
      <Side {...shared} name="Left" unit={left} onChoose={(id) => changeLabView({ compared: [id, right.id] })} />
      <Side {...shared} name="Right" unit={right} onChoose={(id) => changeLabView({ compared: [left.id, id] })} />
    </div>
  );
}

interface SideProps extends UnitProps {
  name: string;
  changed: LabUnit[];
  onChoose: (id: string) => void;
}

function Side({ detail, lab, unit, name, changed, onChoose }: SideProps): ReactNode {
  const { measurement, againstBase, reason } = unit;
  const setback = setbackOf(unit);
  const figures = [
    measurement && formatValue(measurement.median, lab.metric),
    againstBase && formatAgainstBase(againstBase),
  ];
  const result = setback ? [`Not ranked: ${setback.label}`] : figures;
  return (
    <section aria-label={`${name} side`} className="flex min-h-0 min-w-0 flex-col gap-2">
      <select
        aria-label={`${name} hypothesis`}
        className="control truncate"
        value={unit.id}
        onChange={({ target }) => onChoose(target.value)}
      >
        {changed.map(({ id, text }) => (
          <option key={id} value={id}>
            {id}: {headline(text)}
          </option>
        ))}
      </select>
      <p className="flex h-5 shrink-0 items-center gap-2 text-xs text-dim">
        <Standing lab={lab} unit={unit} />
        <span title={reason} className="flex-1 truncate">
          {[...result, reason].filter(Boolean).join(' · ')}
        </span>
        <LineCounts {...unit.change} />
      </p>
      <Changes detail={detail} task={unit.id} />
    </section>
  );
}
