import type { ReactNode } from 'react';
import type { PlanProgress } from '#shared/progress';
import { SelectField } from '../../ui/form.tsx';

interface Props {
  progress: PlanProgress;
  /** Undefined keeps them all. */
  value: number | undefined;
  onChange: (keepWaves: number | undefined) => void;
}

/** Shown once a Wave has passed. */
export function KeepField({ progress, value, onChange }: Props): ReactNode {
  const passed = progress.waves.filter(({ tasks }) => tasks.some(({ status }) => status === 'done'));
  if (passed.length === 0) return null;
  const rewinds = passed
    .slice(0, -1)
    .map(({ number, name }) => ({ value: `${number}`, label: `Rewind to the end of ${name}` }));
  return (
    <SelectField
      label="Work so far"
      options={[
        { value: '', label: 'Keep every Wave that passed' },
        ...rewinds.toReversed(),
        { value: '0', label: 'Rewind to the start' },
      ]}
      value={`${value ?? ''}`}
      onChange={(chosen) => onChange(chosen ? Number(chosen) : undefined)}
    />
  );
}
