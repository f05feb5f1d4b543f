// CLIs that are known only from their documentation. Each runs once for a turn, as a custom agent does.
import { join } from 'node:path';
import { UserError } from '#shared/errors';
import type { Adapter, Product, Prompt } from './adapter.ts';
import { promptText } from './prompt-text.ts';

interface Preset extends Pick<Product, 'title' | 'install' | 'signIn'> {
  program: string;
  /** One turn with no questions. It streams where it can, because silence is taken for a stall. */
  turn: string[];
  /** The option that takes a file with the prompt. Without one, the prompt is the last argument. */
  promptFile?: string;
  variables: RegExp;
  /** Under the home folder. Writable, because a refreshed login replaces the old one everywhere. */
  login?: string[];
  /** Under the home folder. */
  readable?: string[];
}

const STREAM = ['--output-format', 'stream-json'];
const RATE_LIMIT = /(rate|usage)[ _-]limit|too many requests|(status|code|error|HTTP)\W{1,3}429\b/i;
const KEYCHAINS = 'Library/Keychains';
const CODEBUDDY_LOGIN = 'CodeBuddyExtension/Data/Public/auth';

const TABLE: Record<string, Preset> = {
  cursor: {
    title: 'Cursor',
    program: 'cursor-agent',
    install: 'curl -fsS https://cursor.com/install | bash',
    signIn: 'cursor-agent login',
    turn: ['-p', ...STREAM, '--force', '--trust'],
    variables: /^CURSOR_API_KEY$/,
    login: ['.config/cursor/auth.json', '.cursor/auth.json'],
    readable: ['.local/share/cursor-agent', KEYCHAINS],
  },
  droid: {
    title: 'Droid',
    program: 'droid',
    install: 'curl -fsSL https://app.factory.ai/cli | sh',
    signIn: 'droid',
    turn: ['exec', ...STREAM, '--auto', 'high'],
    promptFile: '--file',
    variables: /^FACTORY_API_KEY$/,
    login: ['.factory/auth.v2.file', '.factory/auth.v2.key'],
  },
  kiro: {
    title: 'Kiro',
    program: 'kiro-cli',
    install: 'curl -fsSL https://cli.kiro.dev/install | bash',
    // Its browser login is kept in one database with all of the user's conversations, so that stays outside.
    signIn: 'export KIRO_API_KEY=…',
    turn: ['chat', '--no-interactive', '--trust-all-tools'],
    variables: /^KIRO_API_KEY$/,
  },
  qoder: {
    title: 'Qoder',
    program: 'qodercli',
    install: 'npm install -g @qoder-ai/qodercli',
    signIn: 'qodercli login',
    turn: [...STREAM, '--permission-mode', 'bypassPermissions', '-p'],
    variables: /^QODER_PERSONAL_ACCESS_TOKEN$/,
    login: ['.qoder/.auth'],
  },
  codebuddy: {
    title: 'CodeBuddy',
    program: 'codebuddy',
    install: 'npm install -g @tencent-ai/codebuddy-code',
    signIn: 'codebuddy',
    turn: [...STREAM, '--dangerously-skip-permissions', '-p'],
    variables: /^CODEBUDDY_(API_KEY|AUTH_TOKEN|BASE_URL|INTERNET_ENVIRONMENT)$/,
    login: [`.local/share/${CODEBUDDY_LOGIN}`, `Library/Application Support/${CODEBUDDY_LOGIN}`],
  },
};

export const PRESETS: Record<string, Adapter> = Object.fromEntries(
  Object.entries(TABLE).map(([name, preset]) => [name, toAdapter(preset)]),
);

function requireSandbox(title: string, sandboxed: boolean): void {
  if (sandboxed) return;
  throw new UserError(
    'missing_agent',
    `${title} is untested, and cannot ask for a permission during a job, so it is given jobs only in the sandbox. ` +
      'Run `espalier doctor` to see how to turn that on, or give the role to another agent.',
  );
}

function toAdapter(preset: Preset): Adapter {
  const { program, title, install, signIn, turn, promptFile, variables, login = [], readable = [] } = preset;
  const turnOn = (prompt: Prompt): string[] => [
    ...turn,
    ...(promptFile ? [promptFile, prompt.file] : [promptText(prompt)]),
  ];
  return {
    program,
    product: { title, testedVersion: null, install, signIn, reports: [] },
    requireFit: (sandboxed) => requireSandbox(title, sandboxed),
    launch: ({ prompt, model, sandboxed }) => {
      if (prompt) requireSandbox(title, sandboxed);
      return { arguments: [...(prompt ? turnOn(prompt) : []), ...(model ? ['--model', model] : [])] };
    },
    // Only the last line, because the others may be the agent's own work.
    isRateLimit: (_code, output) => RATE_LIMIT.test(output.trim().split('\n').at(-1) ?? ''),
    home: {
      admits: (variable) => variables.test(variable),
      mounts: (home) => [
        ...login.map((path) => ({ path: join(home, path), access: 'write' as const })),
        ...readable.map((path) => ({ path: join(home, path), access: 'read' as const })),
      ],
    },
  };
}
