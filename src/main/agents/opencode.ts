// opencode, in its interactive interface. Our hooks are a plugin that is loaded for one launch.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import JSON5 from 'json5';
import { z } from 'zod';
import { headline } from '#shared/text';
import plugin from '../../../resources/opencode-plugin.js?raw';
import { type Adapter, type AgentEvent, type AgentLaunch, type AgentStart, GUARD_SECONDS } from './adapter.ts';
import { CONFIG_NAMES, opencodeHome } from './opencode-home.ts';
import { promptText } from './prompt-text.ts';
import { merged, readSettings, type Table, tableAt } from './settings-copy.ts';

const PLUGIN = 'opencode/plugin.js';

const amount = z.number().min(0);
const toolSchema = z.object({ command: z.string(), isSubagent: z.boolean() });

const eventSchema: z.ZodType<AgentEvent> = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['tool', 'interrupted', 'turn-ended', 'compacted']) }),
  z.object({ type: z.literal('needs-input'), about: z.string().transform((about) => headline(about, 300)) }),
  z.object({
    type: z.literal('failed'),
    cause: z.enum(['rate-limit', 'login', 'other']),
    detail: z.string(),
    resetsAt: z.int().optional(),
  }),
  z.object({
    type: z.literal('usage'),
    request: z.object({ id: z.string(), input: amount, cached: amount, output: amount, costUsd: amount.optional() }),
    contextLeft: amount.max(1).optional(),
  }),
]);

export const opencode: Adapter = {
  program: 'opencode',
  product: {
    title: 'opencode',
    testedVersion: '1.19.5',
    install: 'npm install -g opencode-ai',
    signIn: 'opencode auth login',
    reports: ['tokens', 'usd'],
  },
  launch,
  home: opencodeHome,
  guard: {
    hook: 'tool',
    commandOf: (payload) => toolSchema.parse(payload).command,
    isSubagent: (payload) => toolSchema.parse(payload).isSubagent,
    // A plugin cannot make opencode ask, so it refuses whatever is not allowed.
    reply: (ruling) => ruling,
  },
  context: {
    hooks: { prompt: 'turn', subagent: 'subagent' },
    limit: 30_000,
    reply: (_hook, text) => ({ text }),
  },
  conversation: {
    fromHook,
    fromTitle: () => 'unknown',
    // A resumed turn can end before the input box is drawn, and a paste is then dropped. Its hint ends in this word.
    followUp: (prompt) => ({ typed: '', pasted: promptText(prompt), ready: 'commands' }),
  },
};

function launch(start: AgentStart): AgentLaunch {
  const { prompt, exchange, session, model, unattended } = start;
  const text = prompt && promptText(prompt);
  // opencode ignores `--prompt` when it resumes, so the plugin sends that one.
  const resumed = session.resume && text ? { session: session.id, text } : undefined;
  const told = { hasJob: prompt !== undefined, unattended, model, exchange, resumed, waitSeconds: GUARD_SECONDS };
  return {
    arguments: [
      ...(session.resume ? [`--session=${session.id}`] : []),
      ...(text && !resumed ? [`--prompt=${text}`] : []),
      ...(model ? [`--model=${model}`] : []),
      ...(unattended ? ['--auto'] : []),
    ],
    env: {
      OPENCODE_CONFIG_CONTENT: JSON.stringify(launchConfig(start)),
      // It would rewrite the repository's opencode.json, and install packages in its .opencode.
      OPENCODE_DISABLE_PROJECT_CONFIG: '1',
      // This would turn every plugin off.
      OPENCODE_PURE: '0',
    },
    files: { [PLUGIN]: plugin, 'opencode/start.json': JSON.stringify(told) },
  };
}

/** Holds the repository's settings, instructions and skills, since opencode is told not to look for them. */
function launchConfig({ lane, folder, sandboxed }: AgentStart): Table {
  const inLane = (names: string[]): string[] => names.map((name) => join(lane.path, name)).filter(existsSync);
  const files = inLane([...CONFIG_NAMES, ...CONFIG_NAMES.map((name) => `.opencode/${name}`)]);
  const inherited = (!sandboxed && process.env.OPENCODE_CONFIG_CONTENT) || '{}';
  const config = merged(...files.map((file) => readSettings(file)), tableAt(JSON5.parse(inherited)));
  const paths = [tableAt(config.skills).paths ?? [], inLane(['.opencode/skill', '.opencode/skills'])].flat();
  return merged(config, {
    plugin: [pathToFileURL(join(folder, PLUGIN)).href],
    instructions: [inLane(['AGENTS.md', 'CLAUDE.md']).slice(0, 1), inPlace(config.instructions, lane.path)].flat(),
    ...(paths.length > 0 ? { skills: { paths } } : {}),
    autoupdate: false,
  });
}

/** A relative path would now be looked for in the user's folder. */
function inPlace(instructions: unknown, lane: string): string[] {
  const paths = z.array(z.string()).catch([]).parse(instructions);
  return paths.map((path) => (/^(https?:|[~/])/.test(path) ? path : join(lane, path)));
}

function fromHook(name: string, raw: unknown): AgentEvent[] {
  const { session: id } = tableAt(raw);
  if (name === 'prompt' && typeof id === 'string') return [{ type: 'session', id }, { type: 'prompted' }];
  const event = eventSchema.safeParse(raw).data;
  return name === 'event' && event ? [event] : [];
}
