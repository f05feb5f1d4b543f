// What Claude Code finds in a lane's home: a copy of the user's settings, and their login.
import { readFile, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { looksSecret } from '../guard/sandbox/environment.ts';
import type { AgentHome } from './adapter.ts';
import { refill } from './settings-copy.ts';

const COPIED = ['CLAUDE.md', 'skills', 'agents', 'commands', 'rules', 'hooks', 'output-styles', 'keybindings.json'];
const LOGIN =
  /^(ANTHROPIC_\w+|CLAUDE_CODE_(?!TMPDIR)\w+|DISABLE_\w+|\w+_TIMEOUT_MS|MAX_THINKING_TOKENS|AWS_(REGION|BEARER_TOKEN_BEDROCK)|CLOUD_ML_REGION)$/;

const objectSchema = z.record(z.string(), z.unknown()).catch({});
const variablesSchema = z.record(z.string(), z.coerce.string()).catch({});

export const claudeHome: AgentHome = {
  admits: (variable) => LOGIN.test(variable),

  mounts: (userHome) => [
    // Writable, because a refreshed login replaces the old one everywhere.
    {
      path: join(userHome, '.claude', '.credentials.json'),
      source: join(configFolder(userHome), '.credentials.json'),
      access: 'write',
    },
    { path: join(userHome, '.claude', 'plugins'), source: join(configFolder(userHome), 'plugins'), access: 'read' },
    // On macOS the login is in the Keychain.
    { path: join(userHome, 'Library', 'Keychains'), access: 'read' },
  ],

  async seed(userHome, laneHome, trusted) {
    const from = configFolder(userHome);
    const to = await refill(laneHome, '.claude', from, COPIED);
    const stateFile = join(laneHome, '.claude.json');
    // Setup has run here, and could have left a link under this name.
    await rm(stateFile, { recursive: true, force: true });

    const settings = await readObject(join(from, 'settings.json'));
    const variables = Object.entries(variablesSchema.parse(settings.env));
    const env = Object.fromEntries(variables.filter(([name, value]) => LOGIN.test(name) || !looksSecret(name, value)));
    await writeFile(join(to, 'settings.json'), JSON.stringify({ ...settings, env }));

    // MCP servers are left out because their settings hold tokens, and other projects because they are private.
    const { mcpServers: _servers, ...state } = await readObject(
      join(process.env.CLAUDE_CONFIG_DIR ?? userHome, '.claude.json'),
    );
    const projects = Object.fromEntries(trusted.map((path) => [path, { hasTrustDialogAccepted: true }]));
    await writeFile(stateFile, JSON.stringify({ ...state, projects }));
  },

  loginCheck: ['auth', 'status'],
};

function configFolder(userHome: string): string {
  return process.env.CLAUDE_CONFIG_DIR ?? join(userHome, '.claude');
}

async function readObject(path: string): Promise<Record<string, unknown>> {
  const parsed = await readFile(path, 'utf8')
    .then((text): unknown => JSON.parse(text))
    .catch(() => null);
  return objectSchema.parse(parsed);
}
