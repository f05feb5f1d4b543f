import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir } from 'node:fs/promises';
import type { Assignment } from '#shared/config';
import { type Adapter, GUARD_SECONDS, type Prompt } from '../../agents/adapter.ts';
import { agentAccess, seedHome } from '../../agents/home.ts';
import { requireAgent } from '../../agents/registry.ts';
import type { Mount } from '../../guard/sandbox/policy.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { launchInLane } from '../../lanes/launch.ts';
import type { TerminalSpec } from '../../terminals/protocol.ts';
import type { Step } from '../step.ts';
import { exchangeFolder, type JobFolder } from './outbox.ts';

const ANSWER_MARGIN_SECONDS = 20;
const ENGINE_AWAY =
  'Espalier is not running, so this command could not be checked and was not run. Try it again shortly.';

export interface AgentLaunch {
  assignment: Assignment;
  fresh?: boolean;
  /** These are absent when the user drives the agent. */
  prompt?: Prompt;
  folder?: JobFolder;
  readOnly?: boolean;
  env?: Record<string, string>;
  timeoutSeconds?: number;
}

/** Starts an agent in the terminal of the step's attempt, resuming the lane's conversation if it has one. */
export async function startAgent(step: Step, lane: Lane, request: AgentLaunch): Promise<void> {
  const { assignment, fresh, prompt, folder, readOnly, env, timeoutSeconds } = request;
  const { project } = step;
  const { settings } = step.run;
  const terminal = step.row.attempt;
  if (project.terminals.wasStarted(terminal)) return;

  const adapter = await requireAgent(assignment.agent, settings, lane.path);
  const earlier = !fresh && lane.conversation?.resumable ? lane.conversation.session : null;
  const session = { id: earlier ?? randomUUID(), resume: earlier !== null };
  const exchange = exchangeFolder(project, lane);
  const hookToken = randomBytes(24).toString('hex');
  const hookUrl = await project.terminals.hookUrl();
  const unattended = settings.sandbox.enabled && prompt !== undefined;
  await mkdir(exchange, { recursive: true });
  if (settings.sandbox.enabled && !session.resume) await seedHome(adapter, project, lane);

  // An agent that stays between turns must see the folders of the turns to come.
  const jobMounts: Mount[] =
    folder && !adapter.conversation
      ? [
          { path: folder.path, access: 'read' },
          { path: folder.outbox, access: 'write' },
        ]
      : [{ path: exchange, access: 'write' }];

  const conversation = { assignment, terminal, session: session.id, resumable: session.resume };
  changeLane(project, lane, { terminal, conversation });
  await launchInLane(project, lane, settings, {
    id: terminal,
    purpose: 'agent',
    command: [
      adapter.program,
      ...adapter.arguments({ prompt, exchange, session, model: assignment.model, hookUrl, unattended }),
    ],
    readOnly,
    own: agentAccess(adapter, jobMounts),
    timeoutSeconds,
    hookToken,
    guard: guardOf(adapter, lane),
    keepScreen: adapter.conversation !== undefined,
    env: { ...env, ESPALIER_HOOK_TOKEN: hookToken },
  });
  step.announce();
}

function guardOf({ guard }: Adapter, lane: Lane): TerminalSpec['guard'] {
  if (!guard) return undefined;
  const fallback = guard.reply({ decision: 'deny', reason: ENGINE_AWAY });
  return { hook: guard.hook, subject: lane.id, waitSeconds: GUARD_SECONDS - ANSWER_MARGIN_SECONDS, fallback };
}
