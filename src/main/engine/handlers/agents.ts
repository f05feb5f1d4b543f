import type { agentInputs } from '#shared/api/agents';
import type { Handlers } from './context.ts';

export const agentHandlers: Handlers<keyof typeof agentInputs> = {};
