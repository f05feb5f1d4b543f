// Agents, roles and usage.
import { z } from 'zod';
import { assignmentSchema, budgetSchema, ROLES, rolesSchema } from '../config.ts';
import { oneOf, text } from '../lenient.ts';
import type { RunSummary } from '../run.ts';
import type { UsageView } from '../spend.ts';
import type { AgentHealth, TeamView } from '../team.ts';
import { nothing, run } from './inputs.ts';

/** What any run with a team may be started with. */
export const teamOptions = {
  overrides: rolesSchema.optional(),
  /** In place of the project's own. With no limit in it, the run has none. */
  budget: budgetSchema.optional(),
};

export const agentInputs = {
  /** Waits for the login shell's PATH. With `again`, the shell is asked anew. */
  team: z.object({ again: z.boolean().optional() }),
  /** For new runs. What the config file sets wins. */
  saveTeam: z.object({ roles: rolesSchema, degradedAdviserPasses: z.boolean() }),
  /** Starts each installed CLI as a lane would, for its version and its login. */
  tryAgents: nothing,
  /** Gives a role to another agent from its next job on. Null gives it back. */
  assignRole: run.extend({ role: oneOf(ROLES), assignment: assignmentSchema.nullable() }),
  /** Of one run, or of the project's last `days`, today among them. */
  usage: z.object({
    run: text.optional(),
    days: z.int({ error: 'must be a whole number from 1 to 3650' }).min(1).max(3650).optional(),
  }),
};

export interface AgentOutputs {
  team: TeamView;
  saveTeam: TeamView;
  tryAgents: AgentHealth[];
  assignRole: RunSummary;
  usage: UsageView;
}
