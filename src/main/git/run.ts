import { delimiter, isAbsolute } from 'node:path';
import { simpleGit } from 'simple-git';
import { disarmingConfig } from './distrust.ts';

export interface GitOptions {
  /** Exit codes that the caller handles. Any other throws. */
  expect?: number[];
  input?: string;
  /** Use this index file instead of the worktree's own. */
  index?: string;
  config?: Record<string, string>;
  env?: Record<string, string>;
  /** Ends a command that has printed nothing for this long. */
  silenceMs?: number;
}

export interface GitResult {
  stdout: string;
  exitCode: number;
}

// The engine's git runs no hook, starts no daemon or clean-up, and remembers no conflict.
const CONFIG: Record<string, string> = {
  'core.hooksPath': '/dev/null',
  'core.fsmonitor': 'false',
  'gc.auto': '0',
  'maintenance.auto': 'false',
  'rerere.enabled': 'false',
  'submodule.recurse': 'false',
  // Signing can ask for a passphrase, and nobody is there to type it.
  'commit.gpgSign': 'false',
};

/** Of git's own variables, those that say who the user is and where their config lives. */
const USER_VARIABLES = /^GIT_(CONFIG_(GLOBAL|SYSTEM|NOSYSTEM)|(AUTHOR|COMMITTER)_(NAME|EMAIL))$/;

export async function git(cwd: string, args: string[], options: GitOptions = {}): Promise<GitResult> {
  const { expect = [0], input, index } = options;
  const config = { ...CONFIG, ...(await disarmingConfig(cwd)), ...options.config };
  const inherited = Object.entries(process.env).filter(
    ([name]) => !name.startsWith('GIT_') || USER_VARIABLES.test(name),
  );
  const env = {
    ...Object.fromEntries(inherited),
    // A relative entry would be looked up in the lane, where an agent can put a program named git.
    PATH: (process.env.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter),
    // Reading the user's checkout must not rewrite their index.
    GIT_OPTIONAL_LOCKS: '0',
    GIT_TERMINAL_PROMPT: '0',
    ...(index ? { GIT_INDEX_FILE: index } : {}),
    ...options.env,
  };

  let exitCode = 0;
  const client = simpleGit({
    baseDir: cwd,
    config: Object.entries(config).map(([key, value]) => `${key}=${value}`),
    allowConfig: Object.keys(config),
    allowEnvironment: Object.keys(env),
    completion: { onClose: true, onExit: false },
    input: () => input,
    timeout: options.silenceMs ? { block: options.silenceMs } : undefined,
    // Left alone, simple-git takes a failure with nothing on stderr for a success.
    errors: (_error, result) => {
      exitCode = result.exitCode;
      if (expect.includes(exitCode)) return undefined;
      const reason = Buffer.concat(result.stdErr).toString().trim() || `exit code ${exitCode}`;
      return Buffer.from(`git ${args[0]} failed: ${reason}`);
    },
  });
  // simple-git waits 50 ms after a command that printed nothing. One empty chunk avoids that.
  client.outputHandler((_command, stdout) => queueMicrotask(() => stdout.emit('data', Buffer.alloc(0))));
  const stdout = await client.env(env).raw(args);
  return { stdout, exitCode };
}

/** For commands that print one line. */
export async function gitLine(cwd: string, args: string[], options?: GitOptions): Promise<string> {
  return (await git(cwd, args, options)).stdout.replace(/\n$/, '');
}

/** For commands run with `-z`. */
export async function gitRecords(cwd: string, args: string[], options?: GitOptions): Promise<string[]> {
  return (await git(cwd, args, options)).stdout.split('\0').slice(0, -1);
}
