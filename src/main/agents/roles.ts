import type { Assignment, Role, Settings } from '#shared/config';
import { UserError } from '#shared/errors';
import { installedAgents, requireAgent } from './registry.ts';

/** The roles that a plan run uses. */
export type Team = Record<Exclude<Role, 'scout'>, Assignment>;

/** A role that the settings leave open goes to an agent that they do name, or else to one that is installed. */
export async function assembleTeam(settings: Settings, root: string): Promise<Team> {
  const { lead, worker, adviser } = settings.roles;
  const named = lead ?? worker ?? adviser;
  const agent = named?.agent ?? (await installedAgents(settings, root))[0];
  if (!agent) {
    throw new UserError(
      'missing_agent',
      'No coding agent was found. Install Claude Code (`npm install -g @anthropic-ai/claude-code`), ' +
        'or define your own under `agents` in .espalier/config.yaml. `espalier demo` needs neither.',
    );
  }
  const fallback = named ?? { agent };
  const team: Team = { lead: lead ?? fallback, worker: worker ?? fallback, adviser: adviser ?? fallback };
  for (const assignment of Object.values(team)) await requireAgent(assignment.agent, settings, root);
  return team;
}
