import { gemini as protocol } from '../model/gemini.ts';
import type { Cli } from './cli.ts';

export const gemini: Cli = {
  name: 'gemini',
  protocol,
  model: 'gemini-chosen',
  reports: { tokens: true, cost: false, context: true },
  conversations: '.gemini/tmp',
  env: ({ url }) => ({ GOOGLE_GEMINI_BASE_URL: url }),
  settings: ({ root, trusted }) => ({
    '.gemini/.env': 'GEMINI_API_KEY=dummy\n',
    '.gemini/trustedFolders.json': JSON.stringify(trusted ? { [root]: 'TRUST_FOLDER' } : {}),
    '.gemini/settings.json': JSON.stringify({
      security: { auth: { selectedType: 'gemini-api-key' } },
      model: { name: 'gemini-scripted' },
      general: { maxAttempts: 1 },
      privacy: { usageStatisticsEnabled: false },
      ui: { showSpinner: false, hideBanner: true, hideTips: true, hideFooter: true },
    }),
  }),
  shell: (command) => ({ tool: 'run_shell_command', input: { command } }),
  write: (path, content) => ({ tool: 'write_file', input: { file_path: path, content } }),
};
