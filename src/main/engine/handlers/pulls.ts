import type { pullInputs } from '#shared/api/pulls';
import type { Handlers } from './context.ts';

export const pullHandlers: Handlers<keyof typeof pullInputs> = {};
