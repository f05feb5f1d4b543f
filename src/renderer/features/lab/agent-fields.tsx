import type { ReactNode } from 'react';
import { SelectField, TextField } from '../../ui/form.tsx';
import { useProject } from '../project/store.ts';
import { agentOptions } from '../team/role-fields.tsx';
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
  const agents = useProject(({ team }) => team.value?.agents);
  const options = [{ value: '', label: fallback ?? 'Choose an agent' }, ...agentOptions(agents, agent)];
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
