import { anthropic } from '../model/anthropic.ts';
import type { Cli } from './cli.ts';

export const claude: Cli = {
  name: 'claude',
  protocol: anthropic,
  model: 'claude-haiku-4-5',
  reports: { tokens: true, cost: true, context: true },
  conversations: '.claude/projects',
  env: ({ url, folder }) => ({
    ANTHROPIC_BASE_URL: url,
    ANTHROPIC_AUTH_TOKEN: 'dummy',
    CLAUDE_CODE_MAX_RETRIES: '0',
    CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: '1',
    CLAUDE_CODE_TMPDIR: folder,
  }),
  settings: ({ root, trusted }) => ({
    '.claude.json': JSON.stringify({
      hasCompletedOnboarding: true,
      projects: trusted ? { [root]: { hasTrustDialogAccepted: true } } : {},
    }),
  }),
  shell: (command) => ({ tool: 'Bash', input: { command } }),
  write: (path, content) => ({ tool: 'Write', input: { file_path: path, content } }),
};
