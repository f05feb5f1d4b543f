import type { ReactNode } from 'react';
import { SelectField, TextField } from '../../ui/form.tsx';
import { useProject } from '../project/store.ts';
import type { Entry } from './draft.ts';

interface Props {
  entry: Entry;
  /** Who works when no agent is chosen. Without it, one has to be. */
  fallback?: string;
  /** Tells the fields of one row from another's, where the labels are not shown. */
  row?: string;
  onChange: (changes: Partial<Entry>) => void;
}

export function AgentFields({ entry: { agent, model }, fallback, row, onChange }: Props): ReactNode {
  const installed = useProject(({ settings }) => settings.value?.agents) ?? [];
  // A lab file may name one that is not installed. It stays in sight, and the engine says what is wrong with it.
  const agents = [...new Set([...installed, agent].filter(Boolean))];
  const options = [
    { value: '', label: fallback ?? 'Choose an agent' },
    ...agents.map((name) => ({ value: name, label: name })),
  ];
  const label = (name: string): { label: string; isLabelHidden: boolean } => ({
    label: row ? `${name} of ${row}` : name,
    isLabelHidden: row !== undefined,
  });
  return (
    <>
      <SelectField
        {...label('Agent')}
        required={!fallback}
        options={options}
        value={agent}
        onChange={(chosen) => onChange({ agent: chosen })}
      />
      <TextField
        {...label('Model')}
        placeholder="Default model"
        value={model}
        onChange={(typed) => onChange({ model: typed })}
      />
    </>
  );
}
