// What Codex finds in a lane's home: a copy of the user's settings, and their login.
import { readFileSync } from 'node:fs';
import { cp, mkdir, rm, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { parse, stringify } from 'smol-toml';
import { z } from 'zod';
import { errorMessage, UserError } from '#shared/errors';
import { looksSecret } from '../guard/sandbox/environment.ts';
import { expandHome, userHome } from '../guard/sandbox/places.ts';
import type { Mount } from '../guard/sandbox/policy.ts';
import type { AgentHome } from './adapter.ts';

type Table = Record<string, unknown>;

const COPIED = ['AGENTS.md', 'AGENTS.override.md', 'skills', 'prompts', 'agents', 'rules', 'hooks', 'hooks.json'];
// These hold tokens, or lead to folders that the sandbox hides.
const LEFT_OUT = new Set(['mcp_servers', 'plugins', 'marketplaces', 'otel', 'notify', 'sqlite_home', 'log_dir']);
const NAMED_FILES = ['model_instructions_file', 'model_catalog_json', 'experimental_compact_prompt_file'];
const LOGIN = /^(OPENAI_\w+|CODEX_(API_KEY|ACCESS_TOKEN|CA_CERTIFICATE))$/;

const tableSchema = z.record(z.string(), z.unknown()).catch({});

export const codexHome: AgentHome = {
  get admits() {
    const provider = Object.values(chosenProvider(readConfig())).map((table) => tableSchema.parse(table))[0];
    const named = [provider?.env_key, ...Object.values(tableSchema.parse(provider?.env_http_headers))];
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
    const to = join(laneHome, '.codex');
    // Setup has run here, and could have left a link under this name.
    await rm(to, { recursive: true, force: true });
    await mkdir(to, { recursive: true });
    await Promise.allSettled(
      COPIED.map((name) => cp(join(configFolder(), name), join(to, name), { recursive: true, dereference: true })),
    );
    const copy = {
      ...withoutSecrets(config),
      // The provider's key is the login.
      model_providers: chosenProvider(config),
      projects: Object.fromEntries(trusted.map((path) => [path, { trust_level: 'trusted' }])),
      // Apps act on the user's accounts from outside the sandbox.
      features: { ...tableSchema.parse(config.features), apps: false, plugins: false },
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
  const file = join(configFolder(), 'config.toml');
  try {
    return parse(readFileSync(file, 'utf8'));
  } catch (error) {
    if (Object(error).code === 'ENOENT') return {};
    throw new UserError('missing_agent', `Codex cannot start until ${file} is put right: ${errorMessage(error)}`);
  }
}

function chosenProvider({ model_provider: chosen, model_providers: providers }: Table): Table {
  return Object.fromEntries(Object.entries(tableSchema.parse(providers)).filter(([name]) => name === chosen));
}

function withoutSecrets(table: Table): Table {
  const kept = Object.entries(table).filter(
    ([key, value]) => !LEFT_OUT.has(key) && !(typeof value === 'string' && looksSecret(key, value)),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, isTable(value) ? withoutSecrets(value) : value]));
}

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && !Array.isArray(value) && !(value instanceof Date);
}
