import type { ReactNode } from 'react';
import type { SettingsView } from '#shared/api';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Page } from '../../ui/page.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { ProjectGates } from '../gates/project-gates.tsx';
import { SettingsForm } from './settings-form.tsx';
import { changeSettings, refreshProject, useProject } from './store.ts';

export function SettingsPage(): ReactNode {
  const { value: view, problem } = useProject((state) => state.settings);
  if (problem) {
    return (
      <Page title="The settings cannot be used" lead="No run can start until this is put right.">
        <Problem message={problem}>
          <Button onClick={refreshProject}>Read them again</Button>
        </Problem>
      </Page>
    );
  }
  if (!view) return <Loading what="the settings" />;
  if (view.source === 'file') return <FileCommands view={view} />;

  const lead =
    view.source === 'proposed'
      ? 'Espalier runs your checks itself, and takes no agent’s word. These are proposed from the repository’s files: correct them, then save.'
      : 'They are kept outside the repository, and apply to new runs.';
  return (
    <Page title="Setup and checks" lead={lead}>
      <SettingsForm key={view.fingerprint} settings={view.settings} fingerprint={view.fingerprint} />
    </Page>
  );
}

function FileCommands({ view: { commands, trusted, fingerprint } }: { view: SettingsView }): ReactNode {
  const accepting = useAction();
  return (
    <Page
      title={trusted ? 'Setup and checks' : 'Accept this project’s commands'}
      lead={
        trusted
          ? 'These come from .espalier/config.yaml. Change them there.'
          : 'Its config or its profiles have commands that are new or have changed. They will run on this machine, so read them first.'
      }
    >
      <dl className="card grid grid-cols-[fit-content(35%)_1fr] items-baseline gap-x-5 gap-y-2 p-3">
        {commands.map(({ label, command }, index) => (
          <div key={index} className="contents">
            <dt className="text-dim">{label}</dt>
            <dd className="font-mono text-xs whitespace-pre-wrap">{command}</dd>
          </div>
        ))}
      </dl>
      {commands.length === 0 && <p className="text-dim">The file sets no commands.</p>}
      <Problem message={accepting.problem} />
      {!trusted && (
        <Button
          tone="primary"
          className="self-start"
          onClick={() => accepting.start(() => changeSettings(api.trust({ fingerprint })))}
        >
          Accept these commands
        </Button>
      )}
      <ProjectGates key={fingerprint} />
    </Page>
  );
}
