// Agents, roles and usage.

export const agentInputs = {};

export interface AgentOutputs {}
