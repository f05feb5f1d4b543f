// What Codex finds in a lane's home: a copy of the user's settings, and their login.
import { writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { expandHome, userHome } from '../guard/sandbox/places.ts';
import type { Mount } from '../guard/sandbox/policy.ts';
import type { AgentHome } from './adapter.ts';
import { readSettings, refill, type Table, tableAt, withoutSecrets } from './settings-copy.ts';

const COPIED = ['AGENTS.md', 'AGENTS.override.md', 'skills', 'prompts', 'agents', 'rules', 'hooks', 'hooks.json'];
// These hold tokens, or lead to folders that the sandbox hides.
const LEFT_OUT = ['mcp_servers', 'plugins', 'marketplaces', 'otel', 'notify', 'sqlite_home', 'log_dir'];
const NAMED_FILES = ['model_instructions_file', 'model_catalog_json', 'experimental_compact_prompt_file'];
const LOGIN = /^(OPENAI_\w+|CODEX_(API_KEY|ACCESS_TOKEN|CA_CERTIFICATE))$/;

export const codexHome: AgentHome = {
  get admits() {
    const provider = tableAt(Object.values(chosenProvider(readConfig()))[0]);
    const named = [provider.env_key, ...Object.values(tableAt(provider.env_http_headers))];
    return (variable: string): boolean => LOGIN.test(variable) || named.includes(variable);
  },

  mounts(home) {
    const config = readConfig();
    const named = NAMED_FILES.map((key) => config[key]).filter((path) => typeof path === 'string');
    return [
      // Writable, because a refreshed login replaces the old one everywhere.
      { path: join(home, '.codex', 'auth.json'), source: join(configFolder(), 'auth.json'), access: 'write' },
      { path: join(home, '.agents', 'skills'), access: 'read' },
      ...named.map(expandHome).map((path): Mount => ({
        path: resolve(home, '.codex', path),
        source: resolve(configFolder(), path),
        access: 'read',
      })),
    ];
  },

  async seed(_userHome, laneHome, trusted) {
    const config = readConfig();
    const to = await refill(laneHome, '.codex', configFolder(), COPIED);
    const copy = {
      ...withoutSecrets(config, LEFT_OUT),
      // The provider's key is the login.
      model_providers: chosenProvider(config),
      projects: Object.fromEntries(trusted.map((path) => [path, { trust_level: 'trusted' }])),
      // Apps act on the user's accounts from outside the sandbox.
      features: { ...tableAt(config.features), apps: false, plugins: false },
      // A login shell would set PATH afresh, without the toolchains.
      allow_login_shell: false,
    };
    await writeFile(join(to, 'config.toml'), stringify(copy));
  },

  // It knows only of a login with OpenAI.
  get loginCheck() {
    return (readConfig().model_provider ?? 'openai') === 'openai' ? ['login', 'status'] : undefined;
  },
};

function configFolder(): string {
  return process.env.CODEX_HOME || join(userHome(), '.codex');
}

function readConfig(): Table {
  return readSettings(join(configFolder(), 'config.toml'), parse);
}

function chosenProvider({ model_provider: chosen, model_providers: providers }: Table): Table {
  return Object.fromEntries(Object.entries(tableAt(providers)).filter(([name]) => name === chosen));
}
