// Claude Code, in its interactive interface.
import { z } from 'zod';
import { headline } from '#shared/text';
import { type Adapter, type AgentEvent, GUARD_SECONDS, type Prompt } from './adapter.ts';
import { claudeHome } from './claude-home.ts';

// Linux refuses an argument of 128 KiB.
const MAX_PROMPT_ARGUMENT_BYTES = 100_000;
const HOOKS = ['UserPromptSubmit', 'PermissionRequest', 'PostToolBatch', 'Stop', 'StopFailure'];

const GUARD_HOOK = 'PreToolUse';

const commandSchema = z.object({ tool_input: z.object({ command: z.string().optional() }) });

const payloadSchema = z
  .object({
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
  arguments: ({ prompt, exchange, session, model, hookUrl, unattended }) => [
    // First, because the options that take a list would swallow it.
    ...(prompt ? [promptText(prompt)] : []),
    ...(session.resume ? ['--resume', session.id] : ['--session-id', session.id]),
    ...(model ? ['--model', model] : []),
    // With no sandbox, only edits in the lane and the outbox go without Claude Code's own prompts.
    ...(prompt ? ['--permission-mode', unattended ? 'bypassPermissions' : 'acceptEdits'] : []),
    '--settings',
    JSON.stringify(launchSettings(hookUrl, exchange, unattended)),
  ],
  home: claudeHome,
  guard: {
    hook: GUARD_HOOK,
    commandOf: (payload) => commandSchema.parse(payload).tool_input.command ?? '',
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
  conversation: {
    fromHook,
    fromTitle,
    // Claude Code marks a paste as quoted material. Words typed beside it make it the instruction.
    followUp: (prompt) => ({ typed: 'Carry out these instructions: ', pasted: promptText(prompt) }),
  },
};

function promptText({ text, file }: Prompt): string {
  if (Buffer.byteLength(text) <= MAX_PROMPT_ARGUMENT_BYTES) return text;
  return `Your instructions are in ${file}. Read all of that file, then carry them out.`;
}

function launchSettings(hookUrl: string, exchange: string, unattended: boolean): object {
  const hook = (name: string): object => ({
    type: 'http',
    url: `${hookUrl}/${name}`,
    timeout: 10,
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
    hooks: {
      ...Object.fromEntries(HOOKS.map((name) => [name, [{ hooks: [hook(name)] }]])),
      [GUARD_HOOK]: [
        {
          matcher: 'Bash|Monitor|PowerShell',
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

function fromHook(name: string, raw: unknown): AgentEvent | null {
  const payload = payloadSchema.parse(raw);
  switch (name) {
    case 'UserPromptSubmit':
      return { type: 'prompted' };
    case 'PostToolBatch':
      return { type: 'tool' };
    case 'PermissionRequest': {
      const { command, file_path: file, url, questions } = payload.tool_input ?? {};
      const use = [payload.tool_name, command ?? file ?? url].filter(Boolean).join(': ');
      return { type: 'needs-input', about: headline(questions?.[0]?.question ?? use, 300) };
    }
    case 'Stop':
      // Stop also fires while a sub-agent still runs. A background shell, such as a server, may never end.
      return payload.background_tasks?.some(({ type }) => type === 'subagent') ? null : { type: 'turn-ended' };
    case 'StopFailure':
      return {
        type: 'failed',
        reason: payload.error?.replaceAll('_', ' ') ?? 'unknown error',
        detail: payload.last_assistant_message,
      };
    default:
      return null;
  }
}
