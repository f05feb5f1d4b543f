import { type ReactNode, useState } from 'react';
import { describeAssignment, ROLES } from '#shared/config';
import { type AgentHealth, type AgentView, describeDegraded, type Roles, type TeamView } from '#shared/team';
import { api } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { useAction, useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form } from '../../ui/form.tsx';
import { Mark } from '../../ui/mark.tsx';
import { Page } from '../../ui/page.tsx';
import { Loading, Problem } from '../../ui/states.tsx';
import { Badge, Prose, Section } from '../../ui/text.tsx';
import { lookForAgents, useProject } from '../project/store.ts';
import { RoleFields } from './role-fields.tsx';

const LEAD = 'Espalier drives the agent CLIs that you have installed, with your own logins. Roles apply to new runs.';

async function tryAgents(): Promise<AgentHealth[]> {
  await lookForAgents({ again: true });
  // A CLI that turns out to be signed out loses its default roles.
  return api.tryAgents().finally(lookForAgents);
}

export default function AgentsPage(): ReactNode {
  const { value: view, problem } = useProject(({ team }) => team);
  const [round, setRound] = useState(0);
  return (
    <Page title="Agents" lead={LEAD}>
      <Problem message={problem ?? view?.problem} />
      {!view && !problem && <Loading what="the agents" />}
      {view && (
        <>
          <AgentList key={round} agents={view.agents} onLookAgain={() => setRound(round + 1)} />
          <RolesForm view={view} />
        </>
      )}
    </Page>
  );
}

function AgentList({ agents, onLookAgain }: { agents: AgentView[]; onLookAgain: () => void }): ReactNode {
  const { value: healths, problem } = useLoaded(tryAgents);
  const installed = agents.filter(({ isInstalled }) => isInstalled);
  const missing = agents.filter(({ isInstalled }) => !isInstalled);
  return (
    <Section title="On this machine">
      <Problem message={problem} />
      {installed.length > 0 && (
        <ul className="card flex flex-col gap-2 p-3">
          {installed.map((agent) => (
            <InstalledAgent key={agent.name} agent={agent} health={healths?.find(({ name }) => name === agent.name)} />
          ))}
        </ul>
      )}
      <div className="flex items-start justify-between gap-3">
        <details open={installed.length === 0} className="min-w-0 flex-1 pt-1.5">
          <summary className="text-dim">Not installed: {missing.length}</summary>
          <ul className="mt-1.5 flex flex-col gap-1">
            {missing.map(({ name, title, kind, install }) => (
              <li key={name} className="grid grid-cols-[11rem_1fr] items-baseline gap-2">
                <span>
                  {title} {kind === 'untested' && <Badge>untested</Badge>}
                </span>
                <Prose text={install ? `\`${install}\`` : 'The program in its `command` was not found'} />
              </li>
            ))}
          </ul>
        </details>
        <Button onClick={onLookAgain}>Look again</Button>
      </div>
    </Section>
  );
}

function InstalledAgent({ agent: { name, kind }, health }: { agent: AgentView; health?: AgentHealth }): ReactNode {
  const waiting = kind === 'custom' ? 'Your own, from .espalier/config.yaml' : 'Trying it…';
  return (
    <li className="grid grid-cols-[auto_6.5rem_1fr] gap-x-2">
      <Mark state={health ? (health.ok ? 'passed' : 'failed') : kind === 'custom' ? 'idle' : 'working'} />
      <span className="truncate font-medium">{name}</span>
      <Prose text={health ? describeHealth(health) : waiting} />
    </li>
  );
}

function describeHealth({ ok, version, isSignedIn, remedy }: AgentHealth): string {
  const login = isSignedIn === null ? ok && 'Its login cannot be told' : isSignedIn ? 'Signed in' : 'Not signed in';
  return [[version, login].filter(Boolean).join(' · '), remedy].filter(Boolean).join('\n');
}

function RolesForm({ view }: { view: TeamView }): ReactNode {
  const { agents, team, chosen, fixed, standing } = view;
  const [roles, setRoles] = useState<Roles>(chosen);
  const [passes, setPasses] = useState(view.degradedAdviserPasses);
  const saving = useAction();
  const degraded = describeDegraded(standing);
  const save = async (): Promise<void> => {
    const own = ROLES.filter((role) => !fixed.includes(role)).map((role) => [role, roles[role]]);
    const saved = await api.saveTeam({
      roles: Object.fromEntries(own.filter(([, to]) => to)),
      degradedAdviserPasses: passes,
    });
    useProject.setState({ team: { value: saved } });
    notify('Saved the roles');
  };

  return (
    <Form className="flex flex-col gap-4" onSubmit={() => saving.start(save)}>
      {ROLES.map((role) => (
        <RoleFields
          key={role}
          name={role}
          agents={agents}
          value={fixed.includes(role) ? chosen[role] : roles[role]}
          byDefault={team && !chosen[role] ? `Default: ${describeAssignment(team[role])}` : 'Default'}
          isFixed={fixed.includes(role)}
          onChange={(value) => setRoles({ ...roles, [role]: value })}
        />
      ))}
      <p className="text-xs text-dim">
        A fallback takes a role’s jobs while the agent before it is rate limited or low on quota.
        {degraded && ` ${degraded}.`}
        {standing === 'same-model' && ' Name another model for it, or install a second CLI.'}
      </p>
      <label className="flex items-center gap-2">
        <input
          type="checkbox"
          className="outline-offset-2"
          disabled={fixed.includes('degradedAdviserPasses')}
          checked={passes}
          onChange={({ target }) => setPasses(target.checked)}
        />
        In autonomous runs, let another model of the same family approve plans that are not critical
      </label>
      <Problem message={saving.problem} />
      <Button type="submit" tone="primary" className="self-start" disabled={saving.isPending}>
        Save the roles
      </Button>
    </Form>
  );
}
