// Agents, roles and usage.
import { budgetSchema, rolesSchema } from '../config.ts';

/** What any run with a team may be started with. */
export const teamOptions = {
  overrides: rolesSchema.optional(),
  /** In place of the project's own. With no limit in it, the run has none. */
  budget: budgetSchema.optional(),
};

export const agentInputs = {};

export interface AgentOutputs {}
