import type { taskInputs } from '#shared/api/tasks';
import type { Handlers } from './context.ts';

export const taskHandlers: Handlers<keyof typeof taskInputs> = {};
