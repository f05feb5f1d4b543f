import { type ReactNode, useState } from 'react';
import { NOTE_KINDS } from '#shared/handoff';
import type { WaveProgress } from '#shared/progress';
import { SelectField } from '../../ui/form.tsx';
import { Prose } from '../../ui/text.tsx';

/** One Wave's at a time, at first the latest. Nothing while no Wave has left any. */
export function Handoffs({ waves }: { waves: WaveProgress[] }): ReactNode {
  const [chosen, setChosen] = useState<string>();
  const left = waves.filter(({ handoff }) => handoff?.notes.length);
  const wave = left.find(({ name }) => name === chosen) ?? left.at(-1);
  if (!wave?.handoff) return null;
  const { notes, leftOut } = wave.handoff;
  return (
    <section aria-label="Handoff" className="card flex flex-col gap-2 px-3 py-2">
      <div className="flex items-center justify-between gap-3">
        <div>
          <h2 className="text-xs font-semibold text-dim">Handoff from {wave.name}</h2>
          <p className="text-xs text-dim">Given to the next Wave’s workers. Nothing has verified it.</p>
        </div>
        {left.length > 1 && (
          <div className="w-28 shrink-0">
            <SelectField
              isLabelHidden
              label="Wave"
              options={left.map(({ name }) => ({ value: name, label: name }))}
              value={wave.name}
              onChange={setChosen}
            />
          </div>
        )}
      </div>
      <ul className="flex flex-col gap-1">
        {notes.map(({ kind, task, text }, index) => (
          <li key={index} className="grid grid-cols-[5rem_1fr] items-baseline">
            <span className="text-xs text-dim">{NOTE_KINDS[kind]}</span>
            <span>
              <Prose text={text} /> <span className="text-xs text-dim">· task {task}</span>
            </span>
          </li>
        ))}
      </ul>
      {leftOut > 0 && <p className="text-xs text-dim">There was no room for {leftOut} more.</p>}
    </section>
  );
}
