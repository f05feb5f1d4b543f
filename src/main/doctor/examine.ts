import type { Settings } from '#shared/config';
import { errorMessage, UserError } from '#shared/errors';
import type { Diagnosis } from '#shared/guard';
import { assembleTeam } from '../agents/roles.ts';
import { gitLine } from '../git/run.ts';
import { readTrust } from '../guard/trust.ts';
import type { Project } from '../lanes/lane.ts';
import { loadSettings } from '../settings/load.ts';
import { sandboxState, withSandbox } from '../settings/sandbox.ts';
import { getPreference, setPreference } from '../store/preferences.ts';
import { trySandbox } from './trial.ts';

const OLDEST_GIT = '2.36';

/** Everything that `espalier doctor` reports. */
export async function examine(project: Project): Promise<Diagnosis[]> {
  const { store, paths } = project;
  const { settings: written } = await loadSettings(store, paths.root);
  const { trusted } = readTrust(store, written);
  const sandbox = await sandboxState(written);
  const agents = await findAgents(written, paths.root);
  // Grants that the user has not accepted open nothing, even for a trial.
  const canTry = sandbox.on && trusted;
  return [
    await examineGit(paths.root),
    trusted
      ? { name: 'trust', ok: true, detail: 'The project’s commands are accepted', remedy: null }
      : {
          name: 'trust',
          ok: false,
          detail: 'The project’s commands are not accepted, so the sandbox was not tried',
          remedy: 'Run `espalier trust`.',
        },
    agents.diagnosis,
    sandbox.on
      ? { name: 'sandbox', ok: true, detail: `On, with ${sandbox.tool}`, remedy: null }
      : {
          name: 'sandbox',
          ok: false,
          detail: `Off, so agents keep their own permission prompts. ${sandbox.why}`,
          remedy: sandbox.remedy,
        },
    ...(canTry ? await trySandbox(project, await withSandbox(store, written), agents.names) : []),
  ];
}

/** Before a project's first run with these agents: a fault found now does not cost the user a night. */
export async function proveSandboxOnce(project: Project, settings: Settings): Promise<void> {
  const agents = agentsOf(settings.roles);
  if (!settings.sandbox.enabled || getPreference(project.store, 'sandbox-proved') === agents.join()) return;
  const faults = (await trySandbox(project, settings, agents)).filter(({ ok }) => !ok);
  if (faults.length > 0) {
    const lines = faults.map(({ name, detail, remedy }) => `- ${name}: ${detail}. ${remedy}`);
    throw new UserError(
      'failed',
      `The run was not started, because a trial in the sandbox failed:\n${lines.join('\n')}`,
    );
  }
  setPreference(project.store, 'sandbox-proved', agents.join());
}

async function examineGit(root: string): Promise<Diagnosis> {
  const version = /\d+(\.\d+)+/.exec(await gitLine(root, ['version']))?.[0] ?? '0';
  const ok = version.localeCompare(OLDEST_GIT, 'en', { numeric: true }) >= 0;
  return { name: 'git', ok, detail: `Version ${version}`, remedy: ok ? null : `Update git to ${OLDEST_GIT} or later.` };
}

async function findAgents(settings: Settings, root: string): Promise<{ names: string[]; diagnosis: Diagnosis }> {
  try {
    const names = agentsOf(await assembleTeam(settings, root));
    return { names, diagnosis: { name: 'agents', ok: true, detail: `Found ${names.join(', ')}`, remedy: null } };
  } catch (error) {
    return {
      names: [],
      diagnosis: { name: 'agents', ok: false, detail: 'A role has no agent', remedy: errorMessage(error) },
    };
  }
}

function agentsOf(roles: Settings['roles']): string[] {
  return [...new Set(Object.values(roles).map(({ agent }) => agent))].toSorted();
}
