import { chat } from '../model/chat.ts';
import type { Cli } from './cli.ts';

export const copilot: Cli = {
  name: 'copilot',
  protocol: chat,
  model: 'chosen',
  reports: { tokens: true, cost: false, context: true },
  conversations: '.copilot/session-state',
  env: ({ url }) => ({
    COPILOT_OFFLINE: 'true',
    COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
    COPILOT_PROVIDER_API_KEY: 'dummy',
    COPILOT_MODEL: 'scripted',
  }),
  settings: ({ root, trusted }) => ({
    '.copilot/config.json': `// Managed by Copilot.\n${JSON.stringify({ trustedFolders: trusted ? [root] : [] })}`,
    '.copilot/settings.json': JSON.stringify({ banner: 'never', showTipsOnStartup: false }),
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Scripted' } }),
  write: (path, content) => ({ tool: 'create', input: { path, file_text: content } }),
};
