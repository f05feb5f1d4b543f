// Codex, in its interactive interface.
import { createHash } from 'node:crypto';
import { z } from 'zod';
import { headline } from '#shared/text';
import { type Adapter, type AgentEvent, type AgentStart, GUARD_SECONDS, HOOK_SECONDS } from './adapter.ts';
import { codexHome } from './codex-home.ts';
import { fromRollout, fromSubagentRollout, ROLLOUT_LINES } from './codex-rollout.ts';
import { guardCommand, hookCommand } from './hook-command.ts';
import { promptText } from './prompt-text.ts';

const GUARD_HOOK = 'PreToolUse';

interface Hook {
  matcher?: string;
  /** Of a hook that gives context. 0 lifts the limit. */
  additionalContextLimit?: 0;
  timeout?: number;
}

const HOOKS: Record<string, Hook> = {
  SessionStart: { matcher: 'compact|clear', additionalContextLimit: 0 },
  UserPromptSubmit: { additionalContextLimit: 0 },
  SubagentStart: { additionalContextLimit: 0 },
  SubagentStop: {},
  // Editing is here for a handoff, which is asked for before a tool is used.
  [GUARD_HOOK]: { matcher: 'Bash|apply_patch', timeout: GUARD_SECONDS },
  PermissionRequest: {},
  PostToolUse: {},
  // Codex allows this one no longer.
  Interrupt: { timeout: 3 },
  Stop: {},
};

const payloadSchema = z
  .object({
    session_id: z.string(),
    agent_id: z.string(),
    turn_id: z.string(),
    tool_name: z.string(),
    tool_input: z.object({ command: z.string().optional() }).catch({}),
  })
  .partial();

export const codex: Adapter = {
  program: 'codex',
  product: {
    title: 'Codex',
    testedVersion: '0.177.4',
    install: 'npm install -g @openai/codex',
    signIn: 'codex login',
    family: 'OpenAI',
    reports: ['tokens'],
  },
  launch: (start) => ({
    arguments: [
      ...(start.session.resume ? ['resume'] : []),
      // The shared server would run the commands and hooks outside this terminal's environment.
      '--no-daemon',
      ...(start.model ? ['--model', start.model] : []),
      ...permissions(start),
      ...Object.entries(overrides(start)).flatMap(([key, value]) => ['-c', `${key}=${inlineToml(value)}`]),
      '--',
      ...(start.session.resume ? [start.session.id] : []),
      ...(start.prompt ? [promptText(start.prompt)] : []),
    ],
  }),
  home: codexHome,
  guard: {
    hook: GUARD_HOOK,
    commandOf(raw) {
      const { tool_name: tool, tool_input: input } = payloadSchema.parse(raw);
      return tool === 'apply_patch' ? '' : z.string().parse(input?.command);
    },
    isSubagent: (raw) => Boolean(payloadSchema.parse(raw).agent_id),
    // Codex cannot be made to ask: it would run the command.
    reply: ({ decision, reason }) =>
      decision === 'allow'
        ? {}
        : {
            hookSpecificOutput: {
              hookEventName: GUARD_HOOK,
              permissionDecision: 'deny',
              permissionDecisionReason: reason,
            },
          },
  },
  context: {
    hooks: { UserPromptSubmit: 'turn', SessionStart: 'compaction', SubagentStart: 'subagent' },
    limit: 30_000,
    reply: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  },
  conversation: {
    transcript: {
      fields: ['transcript_path', 'agent_transcript_path'],
      subagentField: 'agent_id',
      lines: ROLLOUT_LINES,
    },
    fromHook,
    fromTitle,
    followUp: (prompt) => ({ typed: '', pasted: promptText(prompt) }),
  },
};

function permissions({ unattended, prompt, exchange }: AgentStart): string[] {
  if (unattended) return ['--dangerously-bypass-approvals-and-sandbox', '--dangerously-bypass-hook-trust'];
  // With no sandbox of ours, Codex keeps its own, and asks before it leaves it.
  return prompt ? ['--sandbox', 'workspace-write', '--ask-for-approval', 'on-request', '--add-dir', exchange] : [];
}

/** Settings for this launch alone. */
function overrides({ prompt }: AgentStart): Record<string, unknown> {
  const hooks: Record<string, unknown> = {};
  const state: Record<string, unknown> = {};
  for (const [name, { matcher, additionalContextLimit, timeout = HOOK_SECONDS }] of Object.entries(HOOKS)) {
    const command = name === GUARD_HOOK ? guardCommand(name) : hookCommand(name);
    const group = { hooks: [{ additionalContextLimit, async: false, command, timeout, type: 'command' }], matcher };
    hooks[name] = [group];
    // Codex runs a hook once it is trusted, by the hash of this JSON. The keys must stay in alphabetical order.
    const event = name.replaceAll(/\B[A-Z]/g, '_$&').toLowerCase();
    const hash = createHash('sha256').update(JSON.stringify({ event_name: event, ...group }));
    state[`/<session-flags>/config.toml:${event}:0:0`] = { trusted_hash: `sha256:${hash.digest('hex')}` };
  }
  return {
    hooks: { ...hooks, state },
    'features.hooks': true,
    'tui.terminal_title': ['activity', 'run-state'],
    // Codex would count each one that it shows in the user's settings.
    'tui.show_tooltips': false,
    // Each of these would open a dialog.
    check_for_update_on_startup: false,
    'notice.hide_rate_limit_model_nudge': true,
    // Its question would stay open over the prompt after the turn has ended.
    ...(prompt ? { 'tools.experimental_request_user_input.enabled': false } : {}),
  };
}

/** The TOML library writes only whole documents. */
function inlineToml(value: unknown): string {
  if (typeof value !== 'object' || value === null) return JSON.stringify(value);
  if (Array.isArray(value)) return `[${value.map(inlineToml).join(',')}]`;
  const entries = Object.entries(value).filter(([, entry]) => entry !== undefined);
  return `{${entries.map(([key, entry]) => `${JSON.stringify(key)}=${inlineToml(entry)}`).join(',')}}`;
}

function fromTitle(title: string): 'working' | 'idle' | 'unknown' {
  if (/Ready|Action Required/.test(title)) return 'idle';
  return /^[\u2800-\u28FF]/u.test(title) ? 'working' : 'unknown';
}

function fromHook(name: string, raw: unknown): AgentEvent[] {
  if (name === 'transcript') return fromRollout(raw);
  if (name === 'subagent-transcript') return fromSubagentRollout(raw);
  const payload = payloadSchema.catch({}).parse(raw);
  const { session_id: id, agent_id: subagent, turn_id: turn, tool_name: tool, tool_input: input } = payload;
  switch (name) {
    case 'SubagentStart':
    case 'SubagentStop':
      return turn ? [{ type: 'subagent', id: turn, isWorking: name === 'SubagentStart' }] : [];
    case 'UserPromptSubmit':
      return id && !subagent ? [{ type: 'session', id }, { type: 'prompted' }] : [];
    case 'PostToolUse':
      return subagent ? [] : [{ type: 'tool' }];
    case 'PermissionRequest':
      return [{ type: 'needs-input', about: headline([tool, input?.command].filter(Boolean).join(': '), 300) }];
    case 'Interrupt':
      return [{ type: 'interrupted' }];
    case 'Stop':
      return [{ type: 'turn-ended' }];
    default:
      return [];
  }
}
