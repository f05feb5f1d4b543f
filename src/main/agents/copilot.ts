// Copilot CLI, in its interactive interface. Our hooks are a plugin that is loaded for one launch.
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '#shared/errors';
import { headline } from '#shared/text';
import { userHome } from '../guard/sandbox/places.ts';
import {
  type Adapter,
  type AgentEvent,
  type AgentLaunch,
  type AgentStart,
  GUARD_SECONDS,
  HOOK_SECONDS,
} from './adapter.ts';
import { EVENT_LINES, fromEventLog } from './copilot-events.ts';
import { copilotFolder, copilotHome } from './copilot-home.ts';
import { guardCommand, hookCommand } from './hook-command.ts';
import { promptText } from './prompt-text.ts';
import { hooksTurnedOff, readSettings } from './settings-copy.ts';

const TITLE = 'Copilot CLI';
const GUARD_HOOK = 'preToolUse';
const HOOKS = ['userPromptSubmitted', 'notification', 'subagentStart', 'agentStop'];
const SHELL_TOOLS = ['bash', 'write_bash'];
// For a handoff, which is asked for before a tool is used.
const FILE_TOOLS = ['view', 'create', 'edit', 'apply_patch'];
const REPOSITORY_SETTINGS = ['.github/copilot', '.claude'].flatMap((folder) => [
  `${folder}/settings.json`,
  `${folder}/settings.local.json`,
]);

// No hook names the event log before the end of a turn, and a turn that fails has no end.
const NAME_EVENT_LOG = String.raw`printf '{"transcriptPath":"%s/%s/events.jsonl"}' "$ESPALIER_SESSIONS" "$(sed -n 's/.*"sessionId":"\([^"]*\)".*/\1/p')"`;

// Copilot ends its turn while a sub-agent runs in the background, and nothing says in time that there is one.
const KEEP_IN_FOREGROUND = `if grep -q '"mode":"background"'; then echo '${JSON.stringify({
  permissionDecision: 'deny',
  permissionDecisionReason: 'Run sub-agents with mode "sync" here. Several can be called at once.',
})}'; fi`;

const toolSchema = z.object({ toolName: z.string(), toolArgs: z.unknown(), agentId: z.string().optional() });
const shellSchema = z.object({ command: z.string() }).or(z.object({ input: z.string() }));

const payloadSchema = z
  .object({ sessionId: z.string(), agentId: z.string(), notification_type: z.string(), message: z.string() })
  .partial()
  .catch({});

export const copilot: Adapter = {
  program: 'copilot',
  product: {
    title: TITLE,
    testedVersion: '1.0.102',
    install: 'npm install -g @github/copilot',
    signIn: 'export COPILOT_GITHUB_TOKEN=github_pat_…',
    reports: ['tokens'],
  },
  launch,
  requireFit: requireNarrowLogin,
  home: copilotHome,
  guard: {
    hook: GUARD_HOOK,
    commandOf(payload) {
      const { toolName, toolArgs } = toolSchema.parse(payload);
      if (!SHELL_TOOLS.includes(toolName)) return '';
      const given = shellSchema.parse(toolArgs);
      return 'command' in given ? given.command : given.input;
    },
    isSubagent: (payload) => Boolean(toolSchema.parse(payload).agentId),
    // An explicit allow would skip Copilot's own prompt too.
    reply: ({ decision, reason }) =>
      decision === 'allow' ? {} : { permissionDecision: decision, permissionDecisionReason: reason },
  },
  context: {
    hooks: { userPromptSubmitted: 'turn', subagentStart: 'subagent' },
    limit: 30_000,
    reply: (_hook, additionalContext) => ({ additionalContext }),
  },
  conversation: {
    transcript: { fields: ['transcriptPath'], lines: EVENT_LINES },
    fromHook,
    fromTitle: () => 'unknown',
    followUp: (prompt) => ({ typed: '', pasted: promptText(prompt) }),
  },
};

function launch({ prompt, lane, exchange, folder, session, model, sandboxed, unattended }: AgentStart): AgentLaunch {
  const home = sandboxed ? join(userHome(), '.copilot') : copilotFolder(userHome());
  requireHooks([
    ...REPOSITORY_SETTINGS.map((name) => join(lane.path, name)),
    ...(sandboxed ? [] : [join(home, 'settings.json')]),
  ]);
  requireNarrowLogin(sandboxed);
  return {
    arguments: [
      ...(prompt ? [`--interactive=${promptText(prompt)}`, '--mode=interactive'] : []),
      session.resume ? `--resume=${session.id}` : `--session-id=${session.id}`,
      ...(model ? [`--model=${model}`] : []),
      `--plugin-dir=${join(folder, 'copilot')}`,
      `--add-dir=${exchange}`,
      // With no sandbox, only edits in the lane and the outbox go without Copilot's own prompts.
      ...(prompt ? [unattended ? '--allow-all' : '--allow-tool=write'] : []),
      // These act on the user's GitHub account, from outside the sandbox.
      ...(sandboxed ? ['--disable-builtin-mcps', '--no-remote-export'] : []),
      '--no-auto-update',
    ],
    env: { COPILOT_HOME: home, ESPALIER_SESSIONS: JSON.stringify(join(home, 'session-state')).slice(1, -1) },
    files: {
      'copilot/plugin.json': JSON.stringify({ name: 'espalier', version: '1.0.0', hooks: 'hooks.json' }),
      'copilot/hooks.json': JSON.stringify({ version: 1, hooks: hooks(prompt !== undefined) }),
    },
  };
}

function requireNarrowLogin(sandboxed: boolean): void {
  if (sandboxed && copilotHome.lacksLogin?.(true)) {
    throw new UserError(
      'missing_agent',
      `${TITLE}’s own login can push to your repositories, so it stays outside the sandbox. Make a fine-grained token ` +
        'on GitHub with only the Copilot Requests permission, set COPILOT_GITHUB_TOKEN to it, and start Espalier again.',
    );
  }
}

function requireHooks(files: string[]): void {
  for (const file of files) {
    const { disableAllHooks, disabledHooks } = readSettings(file);
    if (disableAllHooks) throw hooksTurnedOff(TITLE, file, 'disableAllHooks');
    if (Array.isArray(disabledHooks) && disabledHooks.length > 0) throw hooksTurnedOff(TITLE, file, 'disabledHooks');
  }
}

function hooks(hasJob: boolean): object {
  const hook = (bash: string): object => ({ type: 'command', bash, timeoutSec: HOOK_SECONDS });
  const matcher = [...SHELL_TOOLS, ...FILE_TOOLS].join('|');
  return {
    ...Object.fromEntries(HOOKS.map((name) => [name, [hook(hookCommand(name))]])),
    sessionStart: [hook(`${NAME_EVENT_LOG} | ${hookCommand('sessionStart')}`)],
    // Nothing else says that a question has been answered.
    postToolUse: [{ ...hook(hookCommand('postToolUse')), matcher: 'ask_user' }],
    [GUARD_HOOK]: [
      { ...hook(guardCommand(GUARD_HOOK)), matcher, timeoutSec: GUARD_SECONDS },
      ...(hasJob ? [{ ...hook(KEEP_IN_FOREGROUND), matcher: 'task' }] : []),
    ],
  };
}

function fromHook(name: string, raw: unknown): AgentEvent[] {
  if (name === 'transcript') return fromEventLog(raw);
  const { sessionId: id, agentId: subagent, notification_type: kind, message = '' } = payloadSchema.parse(raw);
  if (name === 'notification') {
    return kind === 'elicitation_dialog' ? [{ type: 'needs-input', about: headline(message, 300) }] : [];
  }
  if (subagent || !id) return [];
  if (name === 'userPromptSubmitted') return [{ type: 'session', id }, { type: 'prompted' }];
  return name === 'postToolUse' ? [{ type: 'tool' }] : [];
}
