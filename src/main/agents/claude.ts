// Claude Code, in its interactive interface.
import { z } from 'zod';
import { headline } from '#shared/text';
import { type Adapter, type AgentEvent, type Failure, GUARD_SECONDS, HOOK_SECONDS } from './adapter.ts';
import { claudeHome } from './claude-home.ts';
import { resetIn } from './claude-reset.ts';
import { usageFromStatus, usageFromTranscript } from './claude-usage.ts';
import { hookCommand } from './hook-command.ts';
import { promptText } from './prompt-text.ts';

const HOOKS = [
  'UserPromptSubmit',
  'PermissionRequest',
  'PostToolBatch',
  'SubagentStart',
  'SubagentStop',
  'Stop',
  'StopFailure',
];
const CAUSES: Record<string, Failure['cause']> = {
  rate_limit: 'rate-limit',
  overloaded: 'rate-limit',
  server_error: 'rate-limit',
  authentication_failed: 'login',
};

const GUARD_HOOK = 'PreToolUse';

const commandSchema = z.object({
  tool_input: z.object({ command: z.string().optional() }),
  agent_id: z.unknown().optional(),
});

const payloadSchema = z
  .object({
    session_id: z.string(),
    tool_name: z.string(),
    tool_input: z
      .object({
        command: z.string(),
        file_path: z.string(),
        url: z.string(),
        questions: z.array(z.object({ question: z.string() })),
      })
      .partial(),
    background_tasks: z.array(z.object({ type: z.string() })),
    error: z.string(),
    last_assistant_message: z.string(),
  })
  .partial()
  .catch({});

export const claude: Adapter = {
  program: 'claude',
  product: {
    title: 'Claude Code',
    testedVersion: '2.1.358',
    install: 'npm install -g @anthropic-ai/claude-code',
    signIn: 'claude auth login',
    family: 'Anthropic',
    reports: ['tokens', 'usd'],
    models: { work: 'sonnet', review: 'opus', search: 'haiku' },
  },
  launch: ({ prompt, exchange, session, model, hookUrl, unattended }) => ({
    arguments: [
      // First, because the options that take a list would swallow it.
      ...(prompt ? [promptText(prompt)] : []),
      ...(session.resume ? ['--resume', session.id] : ['--session-id', session.id]),
      ...(model ? ['--model', model] : []),
      // With no sandbox, only edits in the lane and the outbox go without Claude Code's own prompts.
      ...(prompt ? ['--permission-mode', unattended ? 'bypassPermissions' : 'acceptEdits'] : []),
      '--settings',
      JSON.stringify(launchSettings(hookUrl, exchange, unattended)),
    ],
  }),
  home: claudeHome,
  guard: {
    hook: GUARD_HOOK,
    commandOf: (payload) => commandSchema.parse(payload).tool_input.command ?? '',
    isSubagent: (payload) => Boolean(commandSchema.parse(payload).agent_id),
    // An explicit allow would skip Claude Code's own prompt too.
    reply: ({ decision, reason }) =>
      decision === 'allow'
        ? {}
        : {
            hookSpecificOutput: {
              hookEventName: GUARD_HOOK,
              permissionDecision: decision,
              permissionDecisionReason: reason,
            },
          },
  },
  context: {
    hooks: { UserPromptSubmit: 'turn', SessionStart: 'compaction', SubagentStart: 'subagent' },
    limit: 9000,
    reply: (hookEventName, additionalContext) => ({ hookSpecificOutput: { hookEventName, additionalContext } }),
  },
  conversation: {
    transcript: { fields: ['transcript_path', 'agent_transcript_path'], lines: /"output_tokens":/ },
    fromHook,
    fromTitle,
    // Claude Code marks a paste as quoted material. Words typed beside it make it the instruction.
    followUp: (prompt) => ({ typed: 'Carry out these instructions: ', pasted: promptText(prompt) }),
  },
};

function launchSettings(hookUrl: string, exchange: string, unattended: boolean): object {
  const hook = (name: string): object => ({
    type: 'http',
    url: `${hookUrl}/${name}`,
    timeout: HOOK_SECONDS,
    headers: { Authorization: 'Bearer $ESPALIER_HOOK_TOKEN' },
    allowedEnvVars: ['ESPALIER_HOOK_TOKEN'],
  });
  return {
    // `--add-dir` also loads a folder's skills and commands, so it stops every launch at a question about trust.
    permissions: { additionalDirectories: [exchange] },
    // The title is the only sign of a granted permission or an interrupted turn.
    env: { CLAUDE_CODE_DISABLE_TERMINAL_TITLE: '0' },
    // Or a repository's own settings could turn ours off.
    disableAllHooks: false,
    ...(unattended ? { skipDangerousModePermissionPrompt: true, sandbox: { enabled: false } } : {}),
    // Only the status line is told the cost, the context and the quota.
    statusLine: { type: 'command', command: `${hookCommand('StatusLine')} >/dev/null` },
    hooks: {
      // An HTTP hook is never called for this event.
      SessionStart: [
        {
          matcher: 'compact|clear',
          hooks: [{ type: 'command', command: hookCommand('SessionStart'), timeout: HOOK_SECONDS }],
        },
      ],
      ...Object.fromEntries(HOOKS.map((name) => [name, [{ hooks: [hook(name)] }]])),
      [GUARD_HOOK]: [
        {
          // Reading and editing are here for a handoff, which is asked for before a tool is used.
          matcher: 'Bash|Monitor|PowerShell|Read|Edit',
          hooks: [{ ...hook(GUARD_HOOK), timeout: GUARD_SECONDS, onFailure: 'block' }],
        },
      ],
    },
  };
}

function fromTitle(title: string): 'working' | 'idle' | 'unknown' {
  if (/^[◐◑]/u.test(title)) return 'working';
  return title.startsWith('✳') ? 'idle' : 'unknown';
}

function fromHook(name: string, raw: unknown, at: number): AgentEvent[] {
  if (name === 'transcript' || name === 'subagent-transcript') return usageFromTranscript(raw);
  if (name === 'StatusLine') return usageFromStatus(raw);
  const payload = payloadSchema.parse(raw);
  switch (name) {
    case 'UserPromptSubmit':
      // The user's `/clear` starts a conversation with another id.
      return [
        ...(payload.session_id ? [{ type: 'session', id: payload.session_id } as const] : []),
        { type: 'prompted' },
      ];
    case 'PostToolBatch':
      return [{ type: 'tool' }];
    case 'PermissionRequest': {
      const { command, file_path: file, url, questions } = payload.tool_input ?? {};
      const use = [payload.tool_name, command ?? file ?? url].filter(Boolean).join(': ');
      return [{ type: 'needs-input', about: headline(questions?.[0]?.question ?? use, 300) }];
    }
    case 'Stop':
      // Stop also fires while a sub-agent still runs. A background shell, such as a server, may never end.
      return payload.background_tasks?.some(({ type }) => type === 'subagent') ? [] : [{ type: 'turn-ended' }];
    case 'StopFailure': {
      const { error = 'unknown error', last_assistant_message: detail = error } = payload;
      return [{ type: 'failed', cause: CAUSES[error] ?? 'other', detail, resetsAt: resetIn(detail, at) }];
    }
    default:
      return [];
  }
}
