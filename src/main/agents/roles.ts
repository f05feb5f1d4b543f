import type { Assignment, Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import { agentsOf, budgetGaps, type Roles, STANDINGS, type Team } from '#shared/team';
import type { Product } from './adapter.ts';
import { standingOf } from './families.ts';
import { describeAgent, lacksLogin, listAgents, productOf, requireAgent } from './registry.ts';

export type { Team };

type Choices = Pick<Settings, 'agents' | 'roles' | 'signedOut'>;

/** The roles that the settings name, and defaults for the rest from what is installed. */
export async function assembleTeam(settings: Settings, root: string): Promise<Team> {
  const installed = (await listAgents(settings, root)).filter(({ isInstalled }) => isInstalled).map(({ name }) => name);
  const signedOut = [...(settings.signedOut ?? []), ...installed.filter((name) => lacksLogin(name, settings))];
  const team = chooseTeam({ ...settings, signedOut }, installed);
  await requireAgents(team, settings, root);
  return team;
}

export async function requireAgents(roles: Roles, settings: Settings, root: string): Promise<void> {
  for (const name of agentsOf(roles)) {
    const { requireFit } = await requireAgent(name, settings, root);
    requireFit?.(settings.sandbox.enabled);
  }
}

/** Of the teams that the open roles allow, the first whose adviser is furthest from the lead and the worker. */
export function chooseTeam(settings: Choices, installed: string[]): Team {
  const { roles } = settings;
  const named = Object.values(roles).map(({ agent }) => agent);
  const all = [...new Set([...installed, ...named])];
  const usable = preferring(all, (agent) => !settings.signedOut?.includes(agent));
  const agents = preferring(usable, (agent) => productOf(agent, settings)?.testedVersion !== null);
  const modelsOf = (agent: string): Product['models'] => productOf(agent, settings)?.models;
  const nearness = ({ lead, worker, adviser }: Team): number =>
    STANDINGS.indexOf(standingOf(adviser, [lead, worker], settings));

  // A CLI's own default model comes first. Naming one is worth it only where that gains a second opinion.
  const candidates = (among: string[], uses: ('work' | 'review')[]): Assignment[] => [
    ...among.map((agent) => ({ agent })),
    ...uses.flatMap((use) => among.flatMap((agent) => withModel(agent, modelsOf(agent)?.[use]) ?? [])),
  ];
  const author = [roles.worker, roles.lead].find((chosen) => chosen && agents.includes(chosen.agent));
  const authors = author ? [author] : candidates(roles.adviser ? agents : agents.slice(0, 1), ['work']);
  const teams = authors.flatMap((each) => {
    const { lead = each, worker = each } = roles;
    const others = [...new Set([each.agent, ...agents])];
    const advisers = roles.adviser ? [roles.adviser] : [each, ...candidates(others, ['review', 'work'])];
    const scout = roles.scout ?? withModel(each.agent, modelsOf(each.agent)?.search) ?? each;
    return advisers.map((adviser) => ({ lead, worker, adviser, scout }));
  });

  const [best] = teams.toSorted((one, other) => nearness(one) - nearness(other));
  if (!best) {
    throw new UserError(
      'missing_agent',
      'No coding agent was found. Install one, such as Claude Code (`npm install -g @anthropic-ai/claude-code`), ' +
        'or define your own under `agents` in .espalier/config.yaml. `espalier demo` needs neither.',
    );
  }
  return best;
}

/** What the user should know of a run's agents before it goes on without them. */
export function teamRisks(settings: Settings, roles: Roles): string[] {
  const agents = agentsOf(roles).map((name) => describeAgent(name, settings));
  const untested = agents.filter(({ kind }) => kind === 'untested');
  return [
    ...untested.map(
      ({ title }) => `${title} is untested with Espalier, and its commands are not checked before they run`,
    ),
    ...budgetGaps(settings.budget, agents),
  ];
}

function withModel(agent: string, model: string | undefined): Assignment | undefined {
  return model === undefined ? undefined : { agent, model };
}

/** The ones that are preferred, or all of them when none is. */
function preferring(agents: string[], isPreferred: (agent: string) => boolean): string[] {
  return agents.some(isPreferred) ? agents.filter(isPreferred) : agents;
}
