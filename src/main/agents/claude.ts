// Claude Code, in its interactive interface.
import { z } from 'zod';
import { headline } from '#shared/text';
import type { Adapter, AgentEvent, AgentStart } from './adapter.ts';

// Linux refuses an argument of 128 KiB.
const MAX_PROMPT_ARGUMENT_BYTES = 100_000;
const HOOKS = ['UserPromptSubmit', 'PermissionRequest', 'PostToolBatch', 'Stop', 'StopFailure'];

const payloadSchema = z
  .object({
    tool_name: z.string(),
    tool_input: z.object({ command: z.string(), file_path: z.string() }).partial(),
    background_tasks: z.array(z.object({ type: z.string() })),
    error: z.string(),
  })
  .partial()
  .catch({});

export const claude: Adapter = {
  program: 'claude',
  arguments: ({ prompt, exchange, session, model, hookUrl }) => [
    // First, because the options that take a list would swallow it.
    ...(prompt ? [promptArgument(prompt)] : []),
    ...(session.resume ? ['--resume', session.id] : ['--session-id', session.id]),
    ...(model ? ['--model', model] : []),
    // Edits in the lane and the outbox need no answer. Everything else keeps Claude Code's own prompts.
    ...(prompt ? ['--permission-mode', 'acceptEdits'] : []),
    '--settings',
    JSON.stringify(hookSettings(hookUrl)),
    '--add-dir',
    exchange,
  ],
  conversation: { fromHook, isWorkingTitle: (title) => /^[◐◑]/u.test(title) },
};

function promptArgument({ text, file }: NonNullable<AgentStart['prompt']>): string {
  if (Buffer.byteLength(text) <= MAX_PROMPT_ARGUMENT_BYTES) return text;
  return `Your instructions are in ${file}. Read all of that file, then carry them out.`;
}

function hookSettings(hookUrl: string): object {
  const hook = (name: string): object => ({
    type: 'http',
    url: `${hookUrl}/${name}`,
    timeout: 10,
    headers: { Authorization: 'Bearer $ESPALIER_HOOK_TOKEN' },
    allowedEnvVars: ['ESPALIER_HOOK_TOKEN'],
  });
  return {
    // Or a repository's own settings could turn ours off.
    disableAllHooks: false,
    hooks: Object.fromEntries(HOOKS.map((name) => [name, [{ hooks: [hook(name)] }]])),
  };
}

function fromHook(name: string, raw: unknown): AgentEvent | null {
  const payload = payloadSchema.parse(raw);
  switch (name) {
    case 'UserPromptSubmit':
      return { type: 'prompted' };
    case 'PostToolBatch':
      return { type: 'tool' };
    case 'PermissionRequest': {
      const target = payload.tool_input?.command ?? payload.tool_input?.file_path;
      return { type: 'needs-input', about: headline([payload.tool_name, target].filter(Boolean).join(': '), 300) };
    }
    case 'Stop':
      // Stop also fires while a sub-agent still runs. A background shell, such as a server, may never end.
      return payload.background_tasks?.some(({ type }) => type === 'subagent') ? null : { type: 'turn-ended' };
    case 'StopFailure':
      return { type: 'failed', reason: payload.error ?? 'unknown error' };
    default:
      return null;
  }
}
