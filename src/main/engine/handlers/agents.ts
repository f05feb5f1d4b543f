import type { agentInputs } from '#shared/api/agents';
import { type Budget, describeAssignment, ROLES, type Settings } from '#shared/config';
import { errorMessage, UserError } from '#shared/errors';
import { agentsOf, type Roles, type Team, type TeamView } from '#shared/team';
import { standingOf } from '../../agents/families.ts';
import { adapterFor, listAgents } from '../../agents/registry.ts';
import { assembleTeam, requireAgents } from '../../agents/roles.ts';
import { proveSandboxOnce, tryAgents } from '../../doctor/examine.ts';
import type { Project } from '../../lanes/lane.ts';
import { reconsiderWaits } from '../../runs/effects/admit.ts';
import { viewUsage } from '../../runs/usage-view.ts';
import { loadSettings, readConfigFile } from '../../settings/load.ts';
import { withSandbox } from '../../settings/sandbox.ts';
import { saveTeam, signedOutAgents } from '../../settings/team.ts';
import { adoptLoginShell } from '../../support/login-shell.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { trustedSettings } from './project.ts';
import { after, userName } from './runs.ts';

export const agentHandlers: Handlers<keyof typeof agentInputs> = {
  team: async ({ project }, { again }) => {
    await adoptLoginShell({ again });
    return viewTeam(project);
  },

  saveTeam: async ({ project }, { roles, degradedAdviserPasses }) => {
    const { settings } = await loadSettings(project.store, project.paths.root);
    for (const name of agentsOf(roles)) adapterFor(name, settings);
    saveTeam(project.store, { roles, degraded_adviser_passes: degradedAdviserPasses });
    return viewTeam(project);
  },

  tryAgents: ({ project }) => tryAgents(project),

  assignRole: async (context, { run: id, role, assignment }) => {
    const { project, runner } = context;
    const { settings, kind } = runner.inspect(id).run;
    const own = settings.roles[role];
    if (kind === 'direct' || !own) {
      throw new UserError('bad_input', `Run ${id} is a ${kind} run, which has no ${role} to replace.`);
    }
    if (assignment) {
      await requireAgents({ [role]: assignment }, settings, project.paths.root);
      await proveSandboxOnce(project, { ...settings, roles: { [role]: assignment } });
    }
    const who = await userName(context);
    const changing = runner.attend(id, ({ run }) => {
      const { [role]: _earlier, ...others } = run.settings.overrides ?? {};
      const agent = describeAssignment(assignment ?? own);
      const why = assignment ? 'Gave it the role, from the next job on.' : 'Gave it the role back.';
      runner.recordUserDecision(id, { gate: 'routing', subject: `${role}: ${agent}`, option: 'override', who, why });
      return { settings: { ...run.settings, overrides: assignment ? { ...others, [role]: assignment } : others } };
    });
    return after(context, id, changing.then(reconsiderWaits));
  },

  usage: ({ project, runner }, options) => viewUsage(project, runner, options),
};

/** The settings for a new run, with its team chosen and tried. */
export async function teamSettings(
  { project }: HandlerContext,
  { overrides, budget }: { overrides?: Roles; budget?: Budget },
): Promise<Settings & { roles: Team }> {
  const trusted = await trustedSettings(project);
  const asked = { ...trusted, roles: { ...trusted.roles, ...overrides }, overrides, budget: budget ?? trusted.budget };
  for (;;) {
    const signedOut = signedOutAgents(project.store);
    const settings = { ...asked, roles: await assembleTeam({ ...asked, signedOut }, project.paths.root) };
    try {
      await proveSandboxOnce(project, settings);
      return settings;
    } catch (error) {
      // A CLI that is installed but signed out may have been only a default, which another can replace.
      if (signedOutAgents(project.store).every((name) => signedOut.includes(name))) throw error;
    }
  }
}

export async function recordOverrides(context: HandlerContext, run: string, overrides: Roles = {}): Promise<void> {
  for (const [role, assignment] of Object.entries(overrides)) {
    const subject = `${role}: ${describeAssignment(assignment)}`;
    const decision = { gate: 'routing', subject, option: 'override', why: 'Started the run with it.' };
    context.runner.recordUserDecision(run, { ...decision, who: await userName(context) });
  }
}

async function viewTeam({ store, paths: { root } }: Project): Promise<TeamView> {
  const settings = await withSandbox(store, (await loadSettings(store, root)).settings);
  const file = await readConfigFile(root);
  const { team, problem } = await assembleTeam(settings, root).then(
    (assembled) => ({ team: assembled, problem: null }),
    (error: unknown) => ({ team: null, problem: errorMessage(error) }),
  );
  return {
    agents: await listAgents(settings, root),
    team,
    problem,
    standing: team ? standingOf(team.adviser, [team.lead, team.worker], settings) : 'other-family',
    chosen: settings.roles,
    degradedAdviserPasses: settings.degradedAdviserPasses ?? false,
    fixed: [
      ...ROLES.filter((role) => file?.roles?.[role]),
      ...(file?.degraded_adviser_passes === undefined ? [] : ['degradedAdviserPasses' as const]),
    ],
  };
}
