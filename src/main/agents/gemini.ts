// Gemini CLI, in its interactive interface.
import { join } from 'node:path';
import { z } from 'zod';
import { headline } from '#shared/text';
import { userHome } from '../guard/sandbox/places.ts';
import type { Adapter, AgentEvent, AgentLaunch, AgentStart } from './adapter.ts';
import { geminiHome, GUARD_HOOK, requireHooks, seedOpenHome, SHELL_TOOL } from './gemini-home.ts';
import { SCREEN_ROWS, fromScreen, fromTranscript, TRANSCRIPT_LINES } from './gemini-signs.ts';
import { promptText } from './prompt-text.ts';

const TRUST_FILE = 'gemini-trust.json';

const toolSchema = z.object({ tool_name: z.string(), tool_input: z.unknown() });
const shellSchema = z.object({ command: z.string() });

const payloadSchema = z
  .object({
    session_id: z.string(),
    message: z.string(),
    details: z.object({ command: z.string().optional() }).catch({}),
  })
  .partial()
  .catch({});

export const gemini: Adapter = {
  program: 'gemini',
  product: {
    title: 'Gemini CLI',
    testedVersion: '0.72.0',
    install: 'npm install -g @google/gemini-cli',
    signIn: 'gemini',
    family: 'Google',
    reports: ['tokens'],
    models: { work: 'flash', review: 'pro', search: 'flash-lite' },
  },
  launch,
  home: geminiHome,
  guard: {
    hook: GUARD_HOOK,
    commandOf(payload) {
      const { tool_name: tool, tool_input: input } = toolSchema.parse(payload);
      return tool === SHELL_TOOL ? shellSchema.parse(input).command : '';
    },
    reply: ({ decision, reason }) => (decision === 'allow' ? {} : { decision, reason }),
  },
  context: {
    hooks: { BeforeAgent: 'turn' },
    limit: 30_000,
    reply: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  },
  conversation: {
    transcript: { fields: ['transcript_path'], lines: TRANSCRIPT_LINES },
    screen: SCREEN_ROWS,
    fromHook,
    fromTitle,
    followUp: (prompt) => ({ typed: '', pasted: promptText(prompt) }),
  },
};

async function launch(start: AgentStart): Promise<AgentLaunch> {
  const { prompt, lane, exchange, folder, session, model, sandboxed, unattended } = start;
  const home = sandboxed ? userHome() : join(folder, 'gemini');
  requireHooks(lane.path);
  if (!sandboxed && !session.resume) await seedOpenHome(home, lane.repository);
  return {
    arguments: [
      ...(prompt ? [`--prompt-interactive=${promptText(prompt)}`] : []),
      session.resume ? `--resume=${session.id}` : `--session-id=${session.id}`,
      ...(model ? [`--model=${model}`] : []),
      // With no sandbox, only edits in the lane and the outbox go without Gemini's own prompts.
      ...(prompt ? [`--approval-mode=${unattended ? 'yolo' : 'auto_edit'}`] : []),
      `--include-directories=${exchange}`,
    ],
    env: {
      GEMINI_CLI_HOME: home,
      GEMINI_CLI_TRUSTED_FOLDERS_PATH: join(folder, TRUST_FILE),
      // Our hooks could not be reached from a container of its own.
      GEMINI_SANDBOX: 'false',
      // It would load itself twice, and keep both.
      GEMINI_CLI_NO_RELAUNCH: 'true',
    },
    files: { [TRUST_FILE]: JSON.stringify({ [lane.path]: 'TRUST_FOLDER', [exchange]: 'TRUST_FOLDER' }) },
  };
}

function fromTitle(title: string): 'working' | 'idle' | 'unknown' {
  if (/^[✦⏲]/u.test(title)) return 'working';
  return /^[◇✋]/u.test(title) ? 'idle' : 'unknown';
}

function fromHook(name: string, raw: unknown, at: number): AgentEvent[] {
  if (name === 'transcript') return fromTranscript(raw);
  if (name === 'screen') return fromScreen(raw, at);
  const { session_id: id, message = '', details } = payloadSchema.parse(raw);
  switch (name) {
    case 'BeforeAgent':
      return id ? [{ type: 'session', id }, { type: 'prompted' }] : [];
    case 'AfterTool':
      return [{ type: 'tool' }];
    case 'Notification':
      return [{ type: 'needs-input', about: headline(details?.command ?? message, 300) }];
    case 'AfterAgent':
      return [{ type: 'turn-ended' }];
    default:
      return [];
  }
}
