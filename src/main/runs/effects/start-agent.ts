import { randomBytes, randomUUID } from 'node:crypto';
import { mkdir, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Assignment } from '#shared/config';
import { type Adapter, GUARD_SECONDS, HOOK_SECONDS, type Prompt } from '../../agents/adapter.ts';
import { agentAccess, seedHome } from '../../agents/home.ts';
import { hookHeaders } from '../../agents/hook-command.ts';
import { requireAgent } from '../../agents/registry.ts';
import { sandboxFolders } from '../../guard/sandbox/lane-home.ts';
import { userHome } from '../../guard/sandbox/places.ts';
import type { Mount } from '../../guard/sandbox/policy.ts';
import { changeLane, type Lane } from '../../lanes/lane.ts';
import { launchInLane } from '../../lanes/launch.ts';
import { insertMeter } from '../../store/usage.ts';
import type { TerminalSpec } from '../../terminals/protocol.ts';
import { readMeter } from '../meters.ts';
import { knowledgeMounts } from '../injection.ts';
import type { Step } from '../step.ts';
import { exchangeFolder, type JobFolder } from './outbox.ts';

const ANSWER_MARGIN_SECONDS = 20;
const HEADERS_FILE = 'hook-headers';
const ENGINE_AWAY =
  'Espalier is not running, so this command could not be checked and was not run. Try it again shortly.';

export interface AgentRequest {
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
export async function startAgent(step: Step, lane: Lane, request: AgentRequest): Promise<void> {
  const { assignment, fresh, prompt, folder, readOnly, env, timeoutSeconds } = request;
  const { project } = step;
  const { settings } = step.run;
  const terminal = step.row.attempt;
  if (project.terminals.wasStarted(terminal)) return;

  const adapter = await requireAgent(assignment.agent, settings, lane.path);
  const earlier = !fresh && lane.conversation?.resumable ? lane.conversation.session : null;
  const session = { id: earlier ?? randomUUID(), resume: earlier !== null };
  const exchange = exchangeFolder(project, lane);
  const sandboxed = settings.sandbox.enabled;
  await mkdir(exchange, { recursive: true });
  if (sandboxed && !session.resume) await seedHome(adapter, project, lane);

  const hookToken = randomBytes(24).toString('hex');
  const hookUrl = await project.terminals.hookUrl();
  const folders = sandboxFolders(project.paths, lane.id);
  const launchFolder = join(folders.folder, 'launch');
  const launch = await adapter.launch({
    prompt,
    lane: { path: lane.path, repository: project.paths.root },
    exchange,
    folder: launchFolder,
    session,
    model: assignment.model,
    sandboxed,
    unattended: sandboxed && prompt !== undefined,
    hookUrl,
  });
  await writeFiles(launchFolder, { ...launch.files, [HEADERS_FILE]: hookHeaders(hookToken) });

  // An agent that stays between turns must see the folders of the turns to come.
  const jobMounts: Mount[] =
    folder && !adapter.conversation
      ? [
          { path: folder.path, access: 'read' },
          { path: folder.outbox, access: 'write' },
        ]
      : [{ path: exchange, access: 'write' }];

  if (adapter.conversation) startMeter(step, lane, assignment, session.resume, prompt !== undefined);
  const conversation = { assignment, terminal, session: session.id, resumable: session.resume };
  changeLane(project, lane, { terminal, conversation });
  await launchInLane(project, lane, settings, {
    id: terminal,
    purpose: 'agent',
    command: [adapter.program, ...launch.arguments],
    readOnly,
    own: agentAccess(adapter, [...jobMounts, ...knowledgeMounts(project), { path: launchFolder, access: 'read' }]),
    timeoutSeconds,
    hookToken,
    ...listenTo(adapter, session.resume, sandboxed ? folders.home : null),
    silence: prompt && { seconds: settings.timeouts.silence, of: adapter.conversation ? 'hooks' : 'output' },
    env: {
      ...env,
      ...launch.env,
      // Trellis's own hooks would give the specs again, with the state of no task.
      TRELLIS_HOOKS: '0',
      ESPALIER_HOOK_URL: hookUrl,
      ESPALIER_HOOK_TOKEN: hookToken,
      ESPALIER_HOOK_HEADERS: join(launchFolder, HEADERS_FILE),
    },
  });
  step.announce();
}

async function writeFiles(folder: string, files: Record<string, string>): Promise<void> {
  for (const [name, text] of Object.entries(files)) {
    await mkdir(dirname(join(folder, name)), { recursive: true });
    await writeFile(join(folder, name), text, { mode: 0o600 });
  }
}

/** A prompt holds what a conversation is given at its start. */
function startMeter(step: Step, lane: Lane, assignment: Assignment, resumes: boolean, hasPrompt: boolean): void {
  const terminal = step.row.attempt;
  const earlier = resumes && lane.conversation ? readMeter(step.project, lane.conversation.terminal) : undefined;
  insertMeter(step.project.store, {
    terminal,
    run: lane.run,
    lane: lane.name,
    assignment,
    conversation: earlier?.conversation ?? terminal,
    read: 0,
    contextLeft: earlier?.contextLeft ?? null,
    totalCostUsd: null,
    isBriefed: earlier?.isBriefed ?? hasPrompt,
    handoff: earlier?.handoff === 'declined' ? 'declined' : null,
  });
}

/** What the terminal host is to pass on. */
function listenTo(
  { guard, context, conversation }: Adapter,
  isResumed: boolean,
  laneHome: string | null,
): Partial<Pick<TerminalSpec, 'guard' | 'context' | 'transcript' | 'screen' | 'keepScreen'>> {
  const transcript = conversation?.transcript;
  const home = laneHome ? { inside: userHome(), outside: laneHome } : undefined;
  return {
    guard: guard && {
      hook: guard.hook,
      waitSeconds: GUARD_SECONDS - ANSWER_MARGIN_SECONDS,
      fallback: guard.reply({ decision: 'deny', reason: ENGINE_AWAY }),
    },
    context: context && { hooks: Object.keys(context.hooks), waitSeconds: HOOK_SECONDS - ANSWER_MARGIN_SECONDS },
    transcript: transcript && { ...transcript, lines: transcript.lines.source, isResumed, home },
    screen: conversation?.screen?.source,
    keepScreen: conversation !== undefined,
  };
}
