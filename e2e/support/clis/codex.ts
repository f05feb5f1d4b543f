import { stringify } from 'smol-toml';
import { responses } from '../model/responses.ts';
import type { Cli } from './cli.ts';

export const codex: Cli = {
  name: 'codex',
  protocol: responses,
  model: 'chosen',
  reports: { tokens: true, cost: false, context: true },
  conversations: '.codex/sessions',
  env: () => ({ SCRIPTED_KEY: 'dummy' }),
  settings: ({ url, root, trusted }) => ({
    '.codex/config.toml': stringify({
      model: 'scripted',
      model_provider: 'scripted',
      model_providers: {
        scripted: {
          name: 'Scripted',
          base_url: `${url}/v1`,
          env_key: 'SCRIPTED_KEY',
          request_max_retries: 0,
          stream_max_retries: 0,
        },
      },
      analytics: { enabled: false },
      // Codex saves this the first time that it is run.
      tui: { screen_reader_detection_done: true },
      projects: trusted ? { [root]: { trust_level: 'trusted' } } : {},
    }),
  }),
  shell: (cmd) => ({ tool: 'exec_command', input: { cmd } }),
};
