import type { TerminalSpec } from '../terminals/protocol.ts';
import type { Terminals } from '../terminals/terminals.ts';

export interface Launch extends Pick<TerminalSpec, 'id' | 'command' | 'timeoutSeconds' | 'hookToken' | 'keepScreen'> {
  purpose: 'agent' | 'shell' | 'setup' | 'check';
  cwd: string;
  /** The first of the lane's ten ports. */
  port: number;
  env?: Record<string, string>;
}

// These describe the process that started the engine, and would mislead one in a lane.
const NOT_INHERITED =
  /^(ELECTRON_.*|ESPALIER_.*|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|NODE_TEST_CONTEXT|CLAUDECODE|TMUX.*|TERM_PROGRAM.*|COLUMNS|LINES|OLDPWD)$/;

// Nobody is there to leave a watch mode or a pager.
const UNATTENDED = { CI: 'true', PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };

/** Every agent, shell, setup command and check is started here, and nowhere else. */
export async function launch(terminals: Terminals, { purpose, port, env, ...spec }: Launch): Promise<void> {
  const interactive = purpose === 'agent' || purpose === 'shell';
  const inherited = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || NOT_INHERITED.test(name) ? [] : [[name, value] as const],
  );
  await terminals.spawn({
    ...spec,
    // A check's lines are read by the engine, so they should not wrap.
    cols: interactive ? 100 : 200,
    rows: 30,
    env: {
      ...Object.fromEntries(inherited),
      ...(interactive ? {} : UNATTENDED),
      COLORTERM: 'truecolor',
      ESPALIER_PORT: String(port),
      ...env,
    },
  });
}

/** A shell line that has nothing to read, so that a prompt in it fails at once instead of at the timeout. */
export function unattendedShell(line: string): string[] {
  return ['/bin/sh', '-c', 'exec "$(command -v bash || echo sh)" -c "$1" </dev/null', 'sh', line];
}
