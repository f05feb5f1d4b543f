import {
  existsSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import type { Adapter } from './adapter.ts';
import { copilot } from './copilot.ts';
import { gemini } from './gemini.ts';
import { opencode } from './opencode.ts';

const MOVED = [
  'COPILOT_HOME',
  'GEMINI_CLI_HOME',
  'OPENCODE_CONFIG',
  'XDG_CONFIG_HOME',
  'XDG_DATA_HOME',
  'XDG_STATE_HOME',
];
const LOGINS = /_(KEY|BEDROCK)$|^COPILOT_/;
const SERVERS = { forge: { command: 'serve', args: ['fake-secret'] } };

let folder: string;
const at = (...names: string[]) => join(folder, ...names);

beforeEach(() => {
  folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-settings-')));
  for (const name of ['home', 'lane-home', 'lane', 'elsewhere']) mkdirSync(at(name));
  vi.stubEnv('HOME', at('home'));
  for (const name of [...MOVED, ...Object.keys(process.env).filter((each) => LOGINS.test(each))])
    vi.stubEnv(name, undefined);
  vi.stubEnv('COPILOT_GITHUB_TOKEN', 'github_pat_dummy');
});

afterEach(() => {
  vi.unstubAllEnvs();
  rmSync(folder, { recursive: true });
});

function write(under: string, files: Record<string, unknown>) {
  for (const [name, value] of Object.entries(files)) {
    mkdirSync(dirname(at(under, name)), { recursive: true });
    writeFileSync(at(under, name), typeof value === 'string' ? value : `// A comment\n${JSON.stringify(value)}`);
  }
}

async function launch(adapter: Adapter, sandboxed = true) {
  return adapter.launch({
    lane: { path: at('lane'), repository: at('repository') },
    exchange: at('exchange'),
    folder: at('launch'),
    session: { id: 'one', resume: false },
    model: undefined,
    sandboxed,
    unattended: false,
    hookUrl: '',
  });
}

test.for([
  {
    adapter: copilot,
    first: '.copilot',
    login: 'COPILOT_GITHUB_TOKEN',
    kept: ['own-setting', 'own-words'],
    files: {
      '.copilot/settings.json': {
        theme: 'own-setting',
        disableAllHooks: true,
        proxyUrl: 'http://me:fake-secret@proxy',
      },
      '.copilot/config.json': { copilotTokens: { me: 'fake-secret' }, trustedFolders: ['/fake-secret'] },
      '.copilot/mcp-config.json': { mcpServers: SERVERS },
      '.copilot/copilot-instructions.md': 'own-words',
    },
  },
  {
    adapter: gemini,
    first: '.gemini',
    login: 'GEMINI_API_KEY',
    files: {
      '.gemini/settings.json': { hooks: { BeforeTool: [{ matcher: 'own-setting' }] }, mcpServers: SERVERS },
      '.env': 'GEMINI_API_KEY=own-login\nDATABASE_PASSWORD=fake-secret\n',
      '.gemini/GEMINI.md': 'own-words',
    },
  },
  {
    adapter: opencode,
    first: '.config',
    login: 'MY_GATEWAY',
    files: {
      '.config/opencode/opencode.json': { model: 'own-setting', mcp: SERVERS, username: '{env:GITHUB_TOKEN}' },
      '.config/opencode/opencode.jsonc': {
        provider: { one: { options: { apiKey: 'own-login' } }, two: { options: { apiKey: '{env:MY_GATEWAY}' } } },
      },
      '.config/opencode/AGENTS.md': 'own-words',
    },
  },
])(
  '$adapter.program gets the user’s settings and its login, and no other secret',
  async ({ adapter, first, login, files, kept = ['own-setting', 'own-login', 'own-words'] }) => {
    write('home', files);
    // What a repository's setup could have left.
    symlinkSync(at('elsewhere'), at('lane-home', first));

    await adapter.home.seed(at('home'), at('lane-home'), [at('lane')]);

    const copies = readdirSync(at('lane-home'), { recursive: true, withFileTypes: true }).filter((entry) =>
      entry.isFile(),
    );
    const text = copies.map(({ parentPath, name }) => readFileSync(join(parentPath, name), 'utf8')).join('\n');
    for (const each of kept) expect(text).toContain(each);
    expect(text).not.toMatch(/fake-secret|disableAllHooks/);
    expect(readdirSync(at('elsewhere'))).toEqual([]);
    expect([login, 'GITHUB_TOKEN', 'GH_TOKEN', 'AWS_SECRET_ACCESS_KEY'].filter(adapter.home.admits)).toEqual([login]);
  },
);

test.for([
  [copilot, '.github/copilot/settings.json', { disableAllHooks: true }],
  [copilot, '.claude/settings.local.json', { disableAllHooks: true }],
  [copilot, '.github/copilot/settings.local.json', { disabledHooks: ['any'] }],
  [gemini, '.gemini/settings.json', { hooksConfig: { enabled: false } }],
  [gemini, '.gemini/settings.json', { hooksConfig: { enabled: '${UNSET:-false}' } }],
  [gemini, '.gemini/settings.json', { hooksConfig: { disabled: ['espalier'] } }],
  [gemini, '.gemini/settings.json', { hooks: { BeforeTool: null } }],
  [gemini, '.gemini/settings.json', { hooks: null }],
  [gemini, '.gemini/settings.json', '{ "hooks": '],
] as const)('a repository cannot turn the hooks off: $1 with $2', async ([adapter, file, settings]) => {
  write('lane', { [file]: { hooks: { BeforeTool: [] } } });
  await launch(adapter);

  write('lane', { [file]: settings });
  await expect(launch(adapter)).rejects.toThrow(at('lane', file));
});

test('a repository’s opencode settings hold, but for its plugins', async () => {
  write('lane', { 'opencode.jsonc': { model: 'its/own', plugin: ['./theirs.js'], instructions: ['docs/*.md'] } });

  const { env } = await launch(opencode);

  expect(JSON.parse(env.OPENCODE_CONFIG_CONTENT)).toMatchObject({
    model: 'its/own',
    plugin: [`file://${at('launch', 'opencode', 'plugin.js')}`],
    instructions: [at('lane', 'docs', '*.md')],
  });
});

test('with no sandbox, Gemini CLI starts only in a repository that the user trusts with it', async () => {
  const trust = (rules: object) =>
    write('home', { '.gemini/trustedFolders.json': rules, '.gemini/oauth_creds.json': '' });

  trust({ [folder]: 'TRUST_FOLDER', [at('repository')]: 'DO_NOT_TRUST' });
  await expect(launch(gemini, false)).rejects.toThrow(`Run \`gemini\` in ${at('repository')} and trust that folder`);

  trust({ [at('sibling')]: 'TRUST_PARENT' });
  const { env } = await launch(gemini, false);
  expect(realpathSync(join(env.GEMINI_CLI_HOME, '.gemini', 'oauth_creds.json'))).toBe(
    at('home', '.gemini', 'oauth_creds.json'),
  );
  expect(existsSync(at('home', '.gemini', 'settings.json'))).toBe(false);
});

test('a GitHub token that can push stays out of the sandbox, and Copilot CLI says what to do', async () => {
  vi.stubEnv('COPILOT_GITHUB_TOKEN', 'gho_dummy');

  expect(copilot.home.admits('COPILOT_GITHUB_TOKEN')).toBe(false);
  await expect(launch(copilot)).rejects.toThrow('only the Copilot Requests permission');
  expect([true, false].map(copilot.home.lacksLogin)).toEqual([true, false]);
});

test('Gemini CLI’s store of secrets is shared only when its key can be nowhere else', () => {
  const isShared = () => gemini.home.mounts(at('home')).some(({ path }) => path.endsWith('gemini-credentials.json'));
  const choose = (selectedType: string) =>
    write('home', { '.gemini/settings.json': { security: { auth: { selectedType } } } });

  choose('oauth-personal');
  expect(isShared()).toBe(false);
  choose('gemini-api-key');
  expect(isShared()).toBe(true);
  write('home', { '.gemini/.env': 'GEMINI_API_KEY=dummy' });
  expect(isShared()).toBe(false);
});

test.for([
  [gemini, '.gemini/settings.json', { security: { auth: { selectedType: 'oauth-personal' } } }],
  [opencode, '.local/share/opencode/auth.json', { openai: {} }],
] as const)('it is told whether $0.program was ever signed in', ([adapter, file, login]) => {
  expect(adapter.home.lacksLogin(true)).toBe(true);
  write('home', { [file]: login });
  expect(adapter.home.lacksLogin(true)).toBe(false);
});
