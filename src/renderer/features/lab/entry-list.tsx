import { X } from 'lucide-react';
import { memo, type ReactNode, useRef } from 'react';
import { flushSync } from 'react-dom';
import { IconButton } from '../../ui/button.tsx';
import { TextField } from '../../ui/form.tsx';
import { AgentFields } from './agent-fields.tsx';
import { editLab, type Entry, newEntry, useLabDraft } from './draft.ts';

type List = 'hypotheses' | 'agents';

export function EntryList({ list }: { list: List }): ReactNode {
  const entries = useLabDraft((draft) => draft[list]);
  const rows = useRef<HTMLDivElement>(null);
  const add = (): void => {
    flushSync(() => editLab({ [list]: [...entries, newEntry()] }));
    rows.current?.lastElementChild?.querySelector<HTMLElement>('textarea, select')?.focus();
  };
  return (
    <div className="flex flex-col gap-1.5">
      <div ref={rows} className="flex flex-col gap-1.5">
        {entries.map((entry, index) => (
          <Row key={entry.key} list={list} entry={entry} number={index + 1} isOnly={entries.length === 1} />
        ))}
      </div>
      <button type="button" className="link self-start text-xs" onClick={add}>
        {list === 'agents' ? 'Add an agent' : 'Add a hypothesis'}
      </button>
    </div>
  );
}

// Memoised, because a lab file can bring hundreds of rows.
const Row = memo(function Row(props: { list: List; entry: Entry; number: number; isOnly: boolean }): ReactNode {
  const { list, entry, number, isOnly } = props;
  const replace = (...entries: Entry[]): void =>
    editLab({ [list]: useLabDraft.getState()[list].toSpliced(number - 1, 1, ...entries) });
  const change = (changes: Partial<Entry>): void => replace({ ...entry, ...changes });
  const isHypothesis = list === 'hypotheses';
  const row = `${isHypothesis ? 'hypothesis' : 'lane'} ${number}`;
  const columns = isHypothesis ? 'grid-cols-[1fr_7.5rem_7.5rem_1.5rem]' : 'grid-cols-[1fr_1fr_1.5rem]';
  return (
    <div className={`grid items-start gap-1.5 ${columns}`}>
      {isHypothesis && (
        <TextField
          isLabelHidden
          rows={1}
          required={number === 1}
          label={`Hypothesis ${number}`}
          placeholder={number === 1 ? 'The name filter has no index' : 'Another idea'}
          hint={entry.timeout && `Its own timeout: ${entry.timeout}`}
          value={entry.text}
          onChange={(text) => change({ text })}
        />
      )}
      <AgentFields row={row} fallback={isHypothesis ? 'The worker' : undefined} entry={entry} onChange={change} />
      <div className="pt-1">{!isOnly && <IconButton label={`Remove ${row}`} icon={X} onClick={() => replace()} />}</div>
    </div>
  );
});
