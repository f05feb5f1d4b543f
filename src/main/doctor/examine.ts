import which from 'which';
import { describeAssignment, type Settings } from '#shared/config';
import { errorMessage, UserError } from '#shared/errors';
import { type Diagnosis, NO_GRANTS } from '#shared/guard';
import { type AgentHealth, agentsOf, describeDegraded } from '#shared/team';
import { standingOf } from '../agents/families.ts';
import { listAgents } from '../agents/registry.ts';
import { assembleTeam } from '../agents/roles.ts';
import { gitLine } from '../git/run.ts';
import { readTrust } from '../guard/trust.ts';
import type { Project } from '../lanes/lane.ts';
import { loadSettings } from '../settings/load.ts';
import { sandboxState, withSandbox } from '../settings/sandbox.ts';
import { signedOutAgents } from '../settings/team.ts';
import { getPreference, setPreference } from '../store/preferences.ts';
import { adoptLoginShell } from '../support/login-shell.ts';
import { describeLogin, tryAgent, tryLogin } from './agents.ts';
import { inTrial, probeSandbox, type Trial } from './trial.ts';

const OLDEST_GIT = '2.36';

/** Everything that `espalier doctor` reports. */
export async function examine(project: Project): Promise<Diagnosis[]> {
  const { store, paths } = project;
  const shell = await examineShell();
  const { settings, trusted, written } = await trialSettings(project);
  const sandbox = await sandboxState(written);
  return inTrial(project, settings, async (trial) => {
    const probed = sandbox.on && trusted ? await probeSandbox(trial) : [];
    const healths = await tryInstalled(trial);
    const team = await examineTeam({ ...settings, signedOut: signedOutAgents(store) }, paths.root);
    return [
      await examineGit(paths.root),
      await examineCurl(),
      ...shell,
      trusted
        ? { name: 'trust', ok: true, detail: 'The project’s commands are accepted', remedy: null }
        : {
            name: 'trust',
            ok: false,
            detail: 'The project’s commands are not accepted, so the sandbox was not tried',
            remedy: 'Run `espalier trust`.',
          },
      team.diagnosis,
      sandbox.on
        ? { name: 'sandbox', ok: true, detail: `On, with ${sandbox.tool}`, remedy: null }
        : {
            name: 'sandbox',
            ok: false,
            detail: `Off, so agents keep their own permission prompts. ${sandbox.why}`,
            remedy: sandbox.remedy,
          },
      ...probed,
      ...healths.flatMap((health) => toDiagnoses(trial, health, team.agents.includes(health.name))),
    ];
  });
}

export async function tryAgents(project: Project): Promise<AgentHealth[]> {
  return inTrial(project, (await trialSettings(project)).settings, tryInstalled);
}

/** Before an agent's first job in a project: a fault found now does not cost the user a night. */
export async function proveSandboxOnce(project: Project, settings: Settings): Promise<void> {
  const { store } = project;
  const proved = getPreference(store, 'sandbox-proved')?.split(',');
  const signedOut = signedOutAgents(store);
  const agents = agentsOf(settings.roles).filter((name) => !proved?.includes(name) || signedOut.includes(name));
  if (!settings.sandbox.enabled || (proved && agents.length === 0)) return;
  const results = await inTrial(project, settings, async (trial) => {
    const found: (Diagnosis | null)[] = proved ? [] : await probeSandbox(trial);
    for (const name of agents) found.push(await tryLogin(trial, name));
    return found;
  });
  const faults = results.flatMap((result) => (result?.ok === false ? result : []));
  if (faults.length > 0) {
    const lines = faults.map(({ name, detail, remedy }) => `- ${name}: ${detail}. ${remedy}`);
    throw new UserError('failed', `Nothing was started, because a trial in the sandbox failed:\n${lines.join('\n')}`);
  }
  setPreference(store, 'sandbox-proved', [...new Set([...(proved ?? []), ...agents])].join());
}

/** Grants that the user has not accepted open nothing, even for a trial. */
async function trialSettings({
  store,
  paths,
}: Project): Promise<{ written: Settings; settings: Settings; trusted: boolean }> {
  const { settings: written } = await loadSettings(store, paths.root);
  const { trusted } = readTrust(store, written);
  const accepted = trusted ? written : { ...written, sandbox: { enabled: true, grants: NO_GRANTS, declined: [] } };
  return { written, trusted, settings: await withSandbox(store, accepted) };
}

async function tryInstalled(trial: Trial): Promise<AgentHealth[]> {
  const healths: AgentHealth[] = [];
  for (const { name, isInstalled } of await listAgents(trial.settings, trial.project.paths.root)) {
    const health = isInstalled ? await tryAgent(trial, name) : null;
    if (health) healths.push(health);
  }
  return healths;
}

/** A CLI that has no role is no reason to fail. */
function toDiagnoses(trial: Trial, health: AgentHealth, hasRole: boolean): Diagnosis[] {
  const { name, version, isSignedIn, remedy } = health;
  const ok = health.ok || !hasRole;
  const note = health.ok || hasRole ? '' : '. It has no role';
  if (isSignedIn === null) {
    return [{ name, ok, detail: `${version}${health.ok ? '. Its login cannot be told' : note}`, remedy }];
  }
  return [
    { name, ok: true, detail: version, remedy: isSignedIn ? remedy : null },
    { name: `${name} login`, ok, detail: describeLogin(trial, isSignedIn) + note, remedy: isSignedIn ? null : remedy },
  ];
}

async function examineGit(root: string): Promise<Diagnosis> {
  const version = /\d+(\.\d+)+/.exec(await gitLine(root, ['version']))?.[0] ?? '0';
  const ok = version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0;
  return { name: 'git', ok, detail: `Version ${version}`, remedy: ok ? null : `Update git to ${OLDEST_GIT} or later.` };
}

async function examineCurl(): Promise<Diagnosis> {
  const path = await which('curl', { nothrow: true });
  if (path) return { name: 'curl', ok: true, detail: `At ${path}`, remedy: null };
  const detail = 'Not found. Agents’ hooks call Espalier with it';
  return { name: 'curl', ok: false, detail, remedy: 'Install it: sudo apt-get install curl' };
}

async function examineShell(): Promise<Diagnosis[]> {
  const answer = await adoptLoginShell({ again: true });
  if (!answer) return [];
  const { shell, problem } = answer;
  if (!problem)
    return [{ name: 'shell', ok: true, detail: `Programs are looked for on ${shell}’s PATH too`, remedy: null }];
  const remedy =
    `Look in its startup files for what keeps \`${shell} -i -l -c true\` from ending at once. ` +
    'ESPALIER_LOGIN_SHELL names another shell to ask, or is `off`.';
  return [{ name: 'shell', ok: false, detail: `The PATH of ${shell} is not known: ${problem}`, remedy }];
}

async function examineTeam(settings: Settings, root: string): Promise<{ agents: string[]; diagnosis: Diagnosis }> {
  try {
    const team = await assembleTeam(settings, root);
    const roles = Object.entries(team).map(([role, assignment]) => `${role} ${describeAssignment(assignment)}`);
    const degraded = describeDegraded(standingOf(team.adviser, [team.lead, team.worker], settings));
    const remedy = degraded && `${degraded}. Give that role to a model of another family.`;
    return { agents: agentsOf(team), diagnosis: { name: 'agents', ok: true, detail: roles.join(', '), remedy } };
  } catch (error) {
    return {
      agents: [],
      diagnosis: { name: 'agents', ok: false, detail: 'A role has no agent', remedy: errorMessage(error) },
    };
  }
}
