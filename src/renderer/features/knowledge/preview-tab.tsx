import { type ReactNode, useCallback, useState } from 'react';
import { SMALLEST_LIMIT } from '#shared/knowledge';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { linesOf, Switch, TextField } from '../../ui/form.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Problem } from '../../ui/states.tsx';
import { Section } from '../../ui/text.tsx';
import { InjectedView } from './injected-view.tsx';
import { useMemory } from './store.ts';

const ROLES = [
  { value: 'worker', label: 'Worker' },
  { value: 'reviewer', label: 'Reviewer' },
];

export function PreviewTab(): ReactNode {
  const revision = useMemory((state) => state.revision);
  const [paths, setPaths] = useState('');
  const [role, setRole] = useState('worker');
  const preview = useCallback(
    () => api.previewInjection({ scope: linesOf(paths), reviewer: role === 'reviewer' }),
    [paths, role],
  );
  const { value: injections = [], problem } = useLoaded(preview, revision);
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-3">
      <div className="grid max-w-3xl grid-cols-[1fr_auto] items-start gap-3">
        <TextField
          label="For a task on these paths"
          hint={`One on each line. Shown for the smallest limit, ${SMALLEST_LIMIT.toLocaleString('en')} characters. A job’s first prompt takes more.`}
          placeholder="src/api/users.ts"
          rows={1}
          isCode
          value={paths}
          onChange={setPaths}
        />
        <Switch label="Given to" options={ROLES} value={role} onChange={setRole} />
      </div>
      <Problem message={problem} />
      <ScrollArea label="What is injected" className="grid min-h-0 flex-1 content-start gap-5 2xl:grid-cols-2">
        {injections.map((injected) => (
          <Section
            key={injected.moment}
            title={injected.moment === 'start' ? 'When its conversation starts' : 'On its first turn'}
          >
            <InjectedView injected={injected} />
          </Section>
        ))}
      </ScrollArea>
    </div>
  );
}
