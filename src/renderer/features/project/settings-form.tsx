import { Trash2 } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Settings } from '#shared/config';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button, IconButton } from '../../ui/button.tsx';
import { Form, linesOf, TextField } from '../../ui/form.tsx';
import { Problem } from '../../ui/states.tsx';
import { Section } from '../../ui/text.tsx';
import { ProjectGates, ServicesChoice } from '../gates/project-gates.tsx';
import { showPage } from '../runs/store.ts';
import { changeSettings } from './store.ts';

export function SettingsForm({ settings, fingerprint }: { settings: Settings; fingerprint: string }): ReactNode {
  const [setup, setSetup] = useState(settings.setup ?? '');
  const [app, setApp] = useState(settings.try ?? '');
  const [copy, setCopy] = useState(settings.copy.join('\n'));
  const [checks, setChecks] = useState(settings.checks.map(({ name, run }) => ({ name, run })));
  const [services, setServices] = useState(settings.services !== null);
  const saving = useAction();
  const save = async (): Promise<void> => {
    await changeSettings(api.saveSettings({ setup, try: app, copy: linesOf(copy), checks, services, fingerprint }));
    showPage({ kind: 'request' });
  };

  return (
    <Form className="flex flex-col gap-5" onSubmit={() => saving.start(save)}>
      <TextField
        isCode
        label="Setup command"
        hint="Runs once in each lane: the worktree that an agent or a check gets to itself."
        value={setup}
        onChange={setSetup}
      />
      <Section title="Checks">
        {checks.map((check, index) => (
          <div key={index} className="grid grid-cols-[9rem_1fr_auto] items-center gap-2">
            <input
              required
              aria-label={`Name of check ${index + 1}`}
              placeholder="Name"
              className="control"
              value={check.name}
              onChange={({ target }) => setChecks(checks.with(index, { ...check, name: target.value }))}
            />
            <input
              required
              aria-label={`Command of check ${index + 1}`}
              placeholder="Command"
              className="control self-stretch font-mono text-xs"
              value={check.run}
              onChange={({ target }) => setChecks(checks.with(index, { ...check, run: target.value }))}
            />
            <IconButton
              label={`Remove check ${index + 1}`}
              icon={Trash2}
              onClick={() => setChecks(checks.toSpliced(index, 1))}
            />
          </div>
        ))}
        <p className="text-xs text-dim">
          {checks.length > 0
            ? 'They run in this order, and must pass before work reaches the run’s branch.'
            : 'With no checks, only each task’s own verify command guards the work.'}
        </p>
        <Button className="self-start" onClick={() => setChecks([...checks, { name: '', run: '' }])}>
          Add a check
        </Button>
      </Section>
      <TextField
        isCode
        rows={2}
        label="Files to copy into each lane"
        hint="Files that git ignores and the project needs, such as .env. One on each line."
        value={copy}
        onChange={setCopy}
      />
      <TextField
        isCode
        label="Command that starts the app"
        hint="For trying a finished run, and for the layout gate. Have it listen on $PORT. Optional."
        value={app}
        onChange={setApp}
      />
      <ServicesChoice settings={settings} value={services} onChange={setServices} />
      <ProjectGates settings={settings} />
      <Problem message={saving.problem} />
      <Button type="submit" tone="primary" className="self-start" disabled={saving.isPending}>
        Save and continue
      </Button>
    </Form>
  );
}
