import type { forgeInputs } from '#shared/api/forge';
import type { Handlers } from './context.ts';

export const forgeHandlers: Handlers<keyof typeof forgeInputs> = {};
