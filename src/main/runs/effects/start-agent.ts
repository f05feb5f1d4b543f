import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import type { Assignment } from '#shared/config';
import type { Prompt } from '../../agents/adapter.ts';
import { requireAgent } from '../../agents/registry.ts';
import { launch } from '../../guard/launch.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import type { Step } from '../step.ts';
import { exchangeFolder } from './outbox.ts';

export interface AgentLaunch {
  assignment: Assignment;
  fresh?: boolean;
  prompt?: Prompt;
  env?: Record<string, string>;
}

/** Starts an agent in the terminal of the step's attempt, resuming the lane's conversation if it has one. */
export async function startAgent(
  step: Step,
  lane: Lane,
  { assignment, fresh, prompt, env }: AgentLaunch,
): Promise<void> {
  const { project } = step;
  const terminal = step.row.attempt;
  if (project.terminals.wasStarted(terminal)) return;

  const adapter = await requireAgent(assignment.agent, step.run.settings, lane.path);
  const earlier = !fresh && lane.conversation?.resumable ? lane.conversation.session : null;
  const session = { id: earlier ?? randomUUID(), resume: earlier !== null };
  const exchange = exchangeFolder(project, lane);
  const hookToken = randomBytes(24).toString('hex');
  const hookUrl = await project.terminals.hookUrl();
  await mkdir(exchange, { recursive: true });

  const conversation = { assignment, terminal, session: session.id, resumable: session.resume };
  changeLane(project, lane, { terminal, conversation });
  await launch(project.terminals, {
    id: terminal,
    purpose: 'agent',
    command: [adapter.program, ...adapter.arguments({ prompt, exchange, session, model: assignment.model, hookUrl })],
    cwd: lane.path,
    port: lane.port,
    hookToken,
    keepScreen: adapter.conversation !== undefined,
    env: { ...env, ESPALIER_HOOK_TOKEN: hookToken },
  });
  step.announce();
}
