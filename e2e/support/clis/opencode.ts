import { chat } from '../model/chat.ts';
import type { Cli } from './cli.ts';

const MODEL = { limit: { context: 200_000, output: 8000 }, cost: { input: 3, output: 15 } };

export const opencode: Cli = {
  name: 'opencode',
  protocol: chat,
  model: 'scripted/chosen',
  reports: { tokens: true, cost: true, context: true },
  conversations: '.local/share/opencode',
  env: ({ folder }) => ({
    SCRIPTED_KEY: 'dummy',
    // Its own list has thousands of models, and each start would read them all.
    OPENCODE_MODELS_PATH: `${folder}/home/models.json`,
    // A start is too short to repay what its optimising compilers cost.
    BUN_JSC_useDFGJIT: '0',
    OPENCODE_DISABLE_MODELS_FETCH: '1',
    OPENCODE_DISABLE_DEFAULT_PLUGINS: '1',
    OPENCODE_DISABLE_LSP_DOWNLOAD: '1',
    OPENCODE_EXPERIMENTAL_DISABLE_FILEWATCHER: '1',
  }),
  settings: ({ url }) => ({
    'models.json': '{}',
    '.local/state/opencode/kv.json': JSON.stringify({ animations_enabled: false }),
    '.config/opencode/opencode.json': JSON.stringify({
      // It adds this line to any settings that it reads without one.
      $schema: 'https://opencode.ai/config.json',
      model: 'scripted/usual',
      enabled_providers: ['scripted'],
      snapshot: false,
      agent: { title: { disable: true } },
      provider: {
        scripted: {
          npm: '@ai-sdk/openai-compatible',
          options: { baseURL: `${url}/v1`, apiKey: '{env:SCRIPTED_KEY}' },
          models: { usual: MODEL, chosen: MODEL },
        },
      },
    }),
  }),
  shell: (command) => ({ tool: 'bash', input: { command, description: 'Scripted' } }),
  write: (filePath, content) => ({ tool: 'write', input: { filePath, content } }),
};
