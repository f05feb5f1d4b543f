import { type ReactNode, useState } from 'react';
import { describeGrants, type Diagnosis } from '#shared/guard';
import { api } from '../../app/connection.ts';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Mark } from '../../ui/mark.tsx';
import { Page } from '../../ui/page.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { Prose, Section } from '../../ui/text.tsx';
import { changeSettings, refreshProject, useProject } from './store.ts';

const LEAD =
  'In the sandbox, an agent or a check can write only in its own lane. It cannot push or move a branch, or see your ' +
  'home folder, your checkout or your credentials. The network stays open.';

function examine(): Promise<Diagnosis[]> {
  return api.doctor().finally(refreshProject);
}

export function SandboxPage(): ReactNode {
  const [round, setRound] = useState(0);
  return (
    <Page title="Sandbox" lead={LEAD}>
      <Section title="Tried on this machine">
        <Diagnoses key={round} />
      </Section>
      <Button className="self-start" onClick={() => setRound(round + 1)}>
        Try again
      </Button>
      <GrantList />
    </Page>
  );
}

function Diagnoses(): ReactNode {
  const { value: diagnoses, problem } = useLoaded(examine);
  if (!diagnoses) return problem ? <Problem message={problem} /> : <Loading what="the results" />;
  return (
    <ul className="card flex flex-col gap-2 p-3">
      {diagnoses.map(({ name, ok, detail, remedy }) => (
        <li key={name} className="grid grid-cols-[auto_6.5rem_1fr] gap-x-2">
          <Mark state={ok ? 'passed' : 'failed'} />
          <span className="text-dim">{name}</span>
          <Prose text={[detail, remedy].filter(Boolean).join('\n')} />
        </li>
      ))}
    </ul>
  );
}

function GrantList(): ReactNode {
  const view = useProject(({ settings }) => settings.value);
  const revoking = useAction();
  if (!view) return null;
  const fromFile = describeGrants(view.settings.sandbox.grants);
  const given = describeGrants(view.granted);
  return (
    <Section title="Grants">
      {fromFile.length + given.length === 0 && (
        <p className="text-dim">None. When the sandbox breaks a command, its dossier offers one.</p>
      )}
      <ul>
        {fromFile.map((grant) => (
          <li key={grant}>
            It may {grant} <span className="text-dim">(.espalier/config.yaml)</span>
          </li>
        ))}
        {given.map((grant) => (
          <li key={grant}>It may {grant}</li>
        ))}
      </ul>
      <Problem message={revoking.problem} />
      {given.length > 0 && (
        <Button className="self-start" onClick={() => revoking.start(() => changeSettings(api.revokeGrants()))}>
          Revoke for new runs
        </Button>
      )}
    </Section>
  );
}
