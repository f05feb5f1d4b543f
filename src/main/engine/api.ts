import type { z } from 'zod';
import { type Api, type ApiInput, apiInputs, type ApiMethod } from '#shared/api';
import { UserError } from '#shared/errors';
import { checkShape } from '../support/typed-file.ts';
import { agentHandlers } from './handlers/agents.ts';
import { knowledgeHandlers } from './handlers/knowledge.ts';
import { taskHandlers } from './handlers/tasks.ts';
import { forgeHandlers } from './handlers/forge.ts';
import { gateHandlers } from './handlers/gates.ts';
import { pullHandlers } from './handlers/pulls.ts';
import { changeHandlers } from './handlers/changes.ts';
import type { HandlerContext, Handlers } from './handlers/context.ts';
import { driftHandlers } from './handlers/drift.ts';
import { insightHandlers } from './handlers/insights.ts';
import { labHandlers } from './handlers/labs.ts';
import { planHandlers } from './handlers/plans.ts';
import { projectHandlers } from './handlers/project.ts';
import { reviewHandlers } from './handlers/review.ts';
import { routerHandlers } from './handlers/router.ts';
import { runHandlers } from './handlers/runs.ts';
import { terminalHandlers } from './handlers/terminals.ts';
import { visitHandlers } from './handlers/visits.ts';

const HANDLERS: Handlers = {
  ...projectHandlers,
  ...runHandlers,
  ...planHandlers,
  ...labHandlers,
  ...changeHandlers,
  ...reviewHandlers,
  ...visitHandlers,
  ...terminalHandlers,
  ...agentHandlers,
  ...driftHandlers,
  ...insightHandlers,
  ...knowledgeHandlers,
  ...taskHandlers,
  ...forgeHandlers,
  ...gateHandlers,
  ...pullHandlers,
  ...routerHandlers,
  handOver: ({ handOver }) => handOver(),
};

/** The API for one client. Every input is validated, and every call passes through `track`. */
export function createApi(context: HandlerContext, track: (call: () => Promise<unknown>) => Promise<unknown>): Api {
  const methods = Object.keys(HANDLERS) as ApiMethod[];
  const entries = methods.map((method) => [method, (input: unknown) => track(() => call(context, method, input))]);
  return Object.fromEntries(entries) as Api;
}

async function call<Method extends ApiMethod>(
  context: HandlerContext,
  method: Method,
  input: unknown,
): Promise<unknown> {
  const schema: z.ZodType = apiInputs[method];
  const checked = checkShape(schema, input, (path) => `The ${path.join(' ') || 'input'}`);
  if (!checked.ok) throw new UserError('bad_input', checked.problems.join(' '));
  return HANDLERS[method](context, checked.value as ApiInput<Method>);
}
