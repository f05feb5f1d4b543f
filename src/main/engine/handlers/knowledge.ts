import type { knowledgeInputs } from '#shared/api/knowledge';
import type { Handlers } from './context.ts';

export const knowledgeHandlers: Handlers<keyof typeof knowledgeInputs> = {};
