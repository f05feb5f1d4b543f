// Who has which role, and what that means for the user.
import type { Assignment, Autonomy, Budget, Role } from './config.ts';

export type Team = Record<Role, Assignment>;
export type Roles = Partial<Team>;

/** How far an adviser is from the agent that wrote what it judges, the furthest first. All but the first are degraded. */
export const STANDINGS = ['other-family', 'other-model', 'unknown', 'same-model'] as const;
export type Standing = (typeof STANDINGS)[number];

export const DEGRADED_BECAUSE: Record<Exclude<Standing, 'other-family'>, string> = {
  'other-model': 'another model of the same family',
  unknown: 'it may be the same model',
  'same-model': 'no second model',
};

export interface AgentView {
  name: string;
  title: string;
  kind: 'tested' | 'untested' | 'custom';
  isInstalled: boolean;
  /** The command that installs it. Null for a custom agent. */
  install: string | null;
  reports: ('tokens' | 'usd')[];
}

export interface TeamView {
  agents: AgentView[];
  /** Who a run started now would get. Null when `problem` says why there is nobody. */
  team: Team | null;
  problem: string | null;
  /** The adviser's, against the nearer of the lead and the worker. */
  standing: Standing;
  /** What the user has chosen, in the window or in the config file. */
  chosen: Roles;
  degradedAdviserPasses: boolean;
  /** What the config file sets, and the window therefore cannot. */
  fixed: (Role | 'degradedAdviserPasses')[];
}

/** What a trial found of one installed CLI. */
export interface AgentHealth {
  name: string;
  ok: boolean;
  /** Its version, against the tested one. */
  version: string;
  /** Null when the CLI has no way to say. */
  isSignedIn: boolean | null;
  remedy: string | null;
}

export function labelOf({ name, kind }: AgentView): string {
  return kind === 'untested' ? `${name} (untested)` : name;
}

/** Whether its verdict may approve a plan that is not critical. */
export function mayPass(standing: Standing, degradedAdviserPasses: boolean = false): boolean {
  return standing === 'other-family' || (standing !== 'same-model' && degradedAdviserPasses);
}

export function describeDegraded(standing: Standing): string | null {
  if (standing === 'other-family') return null;
  return `The adviser is degraded (${DEGRADED_BECAUSE[standing]}), so critical work does not pass on its word`;
}

/** What will stop a plan run with this team. */
export function describeStops(
  autonomy: Autonomy,
  { standing, degradedAdviserPasses }: Pick<TeamView, 'standing' | 'degradedAdviserPasses'>,
  isSandboxed: boolean,
): string {
  if (autonomy === 'manual') return 'Stops for you at every gate, and before each repair.';
  const review = standing === 'other-family' ? '' : ' With this adviser, you also review critical work.';
  if (autonomy === 'gated') {
    return `Stops for you to approve the plan (G1), and when a task still fails after three repairs (G3).${review}`;
  }
  const rest = `Still stops for anything critical or irreversible, for doubt, and when an agent needs you.${review}`;
  if (isSandboxed && mayPass(standing, degradedAdviserPasses)) {
    return `The adviser may approve the plan, and skip a task that keeps failing. ${rest}`;
  }
  const why = isSandboxed ? 'the adviser is not known to be of another model family' : 'there is no sandbox';
  return `You still approve the plan (G1), because ${why}. The adviser may skip a task that keeps failing. ${rest}`;
}

/** The agents of these roles, with their fallbacks. */
export function agentsOf(roles: Roles): string[] {
  const assignments = Object.values(roles).flatMap((role) => [role, ...(role.fallbacks ?? [])]);
  return [...new Set(assignments.map(({ agent }) => agent))].toSorted();
}

/** A sentence for each limit of a budget that some of these agents cannot be held to. */
export function budgetGaps(budget: Budget | undefined, agents: Pick<AgentView, 'name' | 'reports'>[]): string[] {
  return (['usd', 'tokens'] as const).flatMap((unit) => {
    const silent = agents.filter(({ reports }) => !reports.includes(unit)).map(({ name }) => name);
    if (budget?.[unit] === undefined || silent.length === 0) return [];
    const what = unit === 'usd' ? 'cost' : 'tokens';
    return `The budget cannot count the ${what} of ${silent.join(', ')}, which ${silent.length === 1 ? 'does' : 'do'} not report that. A limit on jobs holds for every agent`;
  });
}
