// What Gemini CLI finds in a lane's home: a copy of the user's settings with our hooks, and their login.
// It takes no hooks for one launch, so it is given a home of the lane's own even where there is no sandbox.
import { symlink, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parseEnv } from 'node:util';
import { UserError } from '#shared/errors';
import { isInside, userHome } from '../guard/sandbox/places.ts';
import { readOrEmpty } from '../support/read.ts';
import { type AgentHome, GUARD_SECONDS, HOOK_SECONDS } from './adapter.ts';
import { guardCommand, hookCommand } from './hook-command.ts';
import { hooksTurnedOff, merged, readSettings, refill, type Table, tableAt, withoutSecrets } from './settings-copy.ts';

export const GUARD_HOOK = 'BeforeTool';
export const SHELL_TOOL = 'run_shell_command';

// Hooks are disabled by name. With one name for all, the guard cannot go without the receipt for the prompt going too.
const HOOK_NAME = 'espalier';
const HOOKS = ['BeforeAgent', 'AfterTool', 'Notification', 'AfterAgent', GUARD_HOOK];
// The file tools are here for a handoff, which is asked for before a tool is used.
const GUARDED_TOOLS = `^(${SHELL_TOOL}|read_file|write_file|replace)$`;

const COPIED = ['GEMINI.md', 'commands', 'skills', 'agents', 'policies', 'hooks', 'keybindings.json', 'state.json'];
const LEFT_OUT = ['mcpServers', 'mcp', 'telemetry', 'includeDirectories'];
const LOGIN_FILES = ['oauth_creds.json', 'google_accounts.json'];
// Besides an API key that was typed into Gemini CLI, it can hold the secrets of extensions and MCP servers.
const KEY_STORE = 'gemini-credentials.json';
const LOGIN =
  /^(GEMINI_(API_\w+|MODEL|DEFAULT_AUTH_TYPE|CLI_CUSTOM_HEADERS)|GOOGLE_(API_KEY|GENAI_\w+|\w+_BASE_URL|CLOUD_(PROJECT(_ID)?|LOCATION)))$/;

const OURS: Table = {
  hooksConfig: { enabled: true },
  general: { enableAutoUpdate: false, enableAutoUpdateNotification: false, plan: { enabled: false } },
  // With less verbosity it would retry a rate limit for ever, and say nothing.
  ui: { hideWindowTitle: false, dynamicWindowTitle: true, errorVerbosity: 'full', escapePastedAtSymbols: false },
  // Or each `@word` in a prompt is replaced by some file that has the word in its name.
  context: { fileFiltering: { enableRecursiveFileSearch: false } },
  ide: { enabled: false, hasSeenNudge: true },
};

export const geminiHome: AgentHome = {
  admits: (variable) => LOGIN.test(variable),
  mounts: (home) => [
    // Writable, because a refreshed login replaces the old one everywhere.
    ...[...LOGIN_FILES, ...(needsKeyStore() ? [KEY_STORE] : [])].map((name) => ({
      path: join(home, '.gemini', name),
      source: join(configFolder(), name),
      access: 'write' as const,
    })),
    { path: join(home, '.agents', 'skills'), access: 'read' },
  ],
  seed: (_userHome, laneHome) => fill(laneHome, withoutSecrets(userSettings(), LEFT_OUT)),
  // Until one is chosen, it asks for it at every start.
  lacksLogin: () => loginKind() === undefined,
};

/** With no sandbox, the user keeps all their settings, and their own answer about the repository holds. */
export async function seedOpenHome(laneHome: string, repository: string): Promise<void> {
  const settings = userSettings();
  if (!isTrusted(settings, repository)) {
    throw new UserError(
      'missing_agent',
      'Gemini CLI calls no hooks in a folder that it does not trust, so its commands could not be checked. ' +
        `Run \`gemini\` in ${repository} and trust that folder, or turn the sandbox on.`,
    );
  }
  await fill(laneHome, settings);
  await Promise.all(
    [...LOGIN_FILES, KEY_STORE].map((name) => symlink(join(configFolder(), name), join(laneHome, '.gemini', name))),
  );
}

/** A repository's settings come before the user's, and nothing that a launch can give comes before those. */
export function requireHooks(lane: string): void {
  const file = join(lane, '.gemini', 'settings.json');
  const { hooks = {}, hooksConfig = {} } = readSettings(file);
  const { enabled = true, disabled = [] } = tableAt(hooksConfig);
  const areOursKept = tableAt(hooks) === hooks && HOOKS.every((name) => isListOrAbsent(tableAt(hooks)[name]));
  if (!areOursKept) throw hooksTurnedOff('Gemini CLI', file, 'hooks');
  if (tableAt(hooksConfig) !== hooksConfig || enabled !== true || JSON.stringify(disabled).includes(HOOK_NAME)) {
    throw hooksTurnedOff('Gemini CLI', file, 'hooksConfig');
  }
}

function isListOrAbsent(value: unknown): boolean {
  return value === undefined || Array.isArray(value);
}

async function fill(laneHome: string, settings: Table): Promise<void> {
  const to = await refill(laneHome, '.gemini', configFolder(), COPIED);
  const hooks = HOOKS.map((name) => [name, [tableAt(settings, 'hooks')[name] ?? [], ourHook(name)].flat()]);
  const copy = merged(settings, OURS, { hooks: Object.fromEntries(hooks) });
  await writeFile(join(to, 'settings.json'), JSON.stringify(copy), { mode: 0o600 });

  const lines = savedVariables().map(([name, value]) => `${name}='${value}'\n`);
  await writeFile(join(to, '.env'), lines.join(''), { mode: 0o600 });
}

/** Many people keep their key in one of these files, of which Gemini CLI reads the first. */
function savedVariables(): [string, string | undefined][] {
  const text = readOrEmpty(join(configFolder(), '.env')) || readOrEmpty(join(configFolder(), '..', '.env'));
  return Object.entries(parseEnv(text)).filter(([name]) => LOGIN.test(name));
}

function loginKind(): unknown {
  return tableAt(userSettings(), 'security', 'auth').selectedType;
}

function needsKeyStore(): boolean {
  const hasKey = process.env.GEMINI_API_KEY || savedVariables().some(([name]) => name === 'GEMINI_API_KEY');
  return loginKind() === 'gemini-api-key' && !hasKey;
}

function ourHook(event: string): object {
  const hook = { type: 'command', name: HOOK_NAME };
  return event === GUARD_HOOK
    ? { matcher: GUARDED_TOOLS, hooks: [{ ...hook, command: guardCommand(event), timeout: GUARD_SECONDS * 1000 }] }
    : // To Gemini CLI most exit codes are a refusal, which would send the agent back to work with curl's complaint.
      { hooks: [{ ...hook, command: `${hookCommand(event)} || exit 1`, timeout: HOOK_SECONDS * 1000 }] };
}

/** The rule for the deepest folder decides. */
function isTrusted(settings: Table, repository: string): boolean {
  if (tableAt(settings, 'security', 'folderTrust').enabled === false) return true;
  const [deepest] = Object.entries(readSettings(join(configFolder(), 'trustedFolders.json')))
    .filter(([path, rule]) => isInside(rule === 'TRUST_PARENT' ? dirname(path) : path, repository))
    .toSorted(([one], [other]) => other.length - one.length);
  return deepest !== undefined && deepest[1] !== 'DO_NOT_TRUST';
}

function userSettings(): Table {
  return readSettings(join(configFolder(), 'settings.json'));
}

function configFolder(): string {
  return join(process.env.GEMINI_CLI_HOME || userHome(), '.gemini');
}
