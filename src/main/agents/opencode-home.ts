// What opencode finds in a lane's home: a copy of the user's settings, and their login.
import { mkdir, writeFile } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { expandHome, userHome } from '../guard/sandbox/places.ts';
import type { Mount } from '../guard/sandbox/policy.ts';
import type { AgentHome } from './adapter.ts';
import { merged, readSettings, refill, type Table, withoutSecrets } from './settings-copy.ts';

export const CONFIG_NAMES: string[] = ['opencode.json', 'opencode.jsonc'];

const CONFIG = '.config/opencode';
const DATA = '.local/share/opencode';
const STATE = '.local/state/opencode';
const COPIED = ['AGENTS.md', 'agent', 'agents', 'command', 'commands', 'skill', 'skills', 'themes', 'tui.json'];
const LOGIN =
  /^((OPENCODE|ANTHROPIC|OPENAI|OPENROUTER|GEMINI|GOOGLE_GENERATIVE_AI|AZURE|GROQ|XAI|DEEPSEEK|MISTRAL|CEREBRAS|MOONSHOT|ZHIPU|TOGETHER|FIREWORKS)_API_KEY|AZURE_RESOURCE_NAME|AWS_(REGION|BEARER_TOKEN_BEDROCK)|OPENCODE_(DISABLE|ENABLE|EXPERIMENTAL|MODELS)_\w+)$/;

// Before it loads any plugin, opencode waits for npm to install this, unless it seems to be there. Ours needs none of it.
const INSTALLED = { packages: { '': { dependencies: { '@opencode-ai/plugin': '*' } } } };

export const opencodeHome: AgentHome = {
  get admits() {
    const named = references('env');
    return (variable: string): boolean => LOGIN.test(variable) || named.includes(variable);
  },

  mounts: (home) => [
    // Writable, because a refreshed login replaces the old one everywhere.
    { path: join(home, DATA, 'auth.json'), source: join(usersFolder('DATA', DATA), 'auth.json'), access: 'write' },
    { path: join(home, '.agents', 'skills'), access: 'read' },
    ...[...references('file'), process.env.OPENCODE_MODELS_PATH || []]
      .flat()
      .map(expandHome)
      .map((path): Mount => ({
        path: resolve(home, CONFIG, path),
        source: resolve(usersFolder('CONFIG', CONFIG), path),
        access: 'read',
      })),
  ],

  lacksLogin: () =>
    Object.keys(readSettings(join(usersFolder('DATA', DATA), 'auth.json'))).length === 0 &&
    sharedConfig().provider === undefined &&
    !Object.keys(process.env).some((variable) => LOGIN.test(variable) && /_(KEY|BEDROCK)$/.test(variable)),

  async seed(_userHome, laneHome) {
    const config = sharedConfig();
    const to = await refill(laneHome, CONFIG, usersFolder('CONFIG', CONFIG), COPIED);
    await writeFile(join(to, 'opencode.json'), JSON.stringify(config), { mode: 0o600 });
    await mkdir(join(to, 'node_modules'));
    await writeFile(join(to, 'package-lock.json'), JSON.stringify(INSTALLED));
    // The model that they last chose, and their theme.
    await refill(laneHome, STATE, usersFolder('STATE', STATE), ['model.json', 'kv.json']);
    await refill(laneHome, DATA, usersFolder('DATA', DATA), []);
  },
};

function usersFolder(kind: 'CONFIG' | 'DATA' | 'STATE', usual: string): string {
  const base = process.env[`XDG_${kind}_HOME`];
  return base ? join(base, 'opencode') : join(userHome(), usual);
}

function sharedConfig(): Table {
  const files = ['config.json', ...CONFIG_NAMES].map((name) => join(usersFolder('CONFIG', CONFIG), name));
  const config = merged(...[...files, process.env.OPENCODE_CONFIG || []].flat().map((file) => readSettings(file)));
  // A provider's key is the login.
  return { ...withoutSecrets(config, ['mcp']), provider: config.provider };
}

/** What the settings name as `{env:NAME}` or `{file:path}`. Only a provider is given a variable. */
function references(kind: 'env' | 'file'): string[] {
  const config = sharedConfig();
  const text = JSON.stringify(kind === 'env' ? (config.provider ?? {}) : config);
  return [...text.matchAll(new RegExp(`\\{${kind}:([^}]+)\\}`, 'g'))].map(([, name = '']) => name);
}
