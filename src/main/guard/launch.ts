import { join } from 'node:path';
import { TOKEN_VARIABLES } from '../forge/variables.ts';
import { adoptLoginShell } from '../support/login-shell.ts';
import type { TerminalSpec } from '../terminals/protocol.ts';
import type { Terminals } from '../terminals/terminals.ts';
import { type Confinement, confine } from './sandbox/confine.ts';

export interface Launch extends Omit<TerminalSpec, 'cols' | 'rows' | 'env'> {
  purpose: 'agent' | 'shell' | 'app' | 'setup' | 'check' | 'service';
  /** The first of the lane's ten ports. */
  port: number;
  env?: Record<string, string>;
  /** A folder under `cwd` to start in. A sandbox enters it from inside, since it may be a link. */
  subfolder?: string;
  /** Null only for the user's own shell, for services, and where the run has no sandbox. */
  confinement: Confinement | null;
}

// These describe the process that started the engine, and would mislead one in a lane.
const NOT_INHERITED =
  /^(ELECTRON_.*|ESPALIER_.*|GIT_(DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX)|NODE_TEST_CONTEXT|CLAUDECODE|TMUX.*|TERM_PROGRAM.*|COLUMNS|LINES|OLDPWD)$/;

// Nobody is there to leave a watch mode or a pager.
const UNATTENDED = { CI: 'true', PAGER: 'cat', GIT_PAGER: 'cat', GIT_TERMINAL_PROMPT: '0' };

/** Every agent, shell, setup command, check and service is started here, and nowhere else. */
export async function launch(terminals: Terminals, request: Launch): Promise<void> {
  const { purpose, port, env, subfolder = '.', confinement, ...spec } = request;
  await adoptLoginShell();
  if (terminals.wasStarted(spec.id)) return;
  const interactive = purpose === 'agent' || purpose === 'shell' || purpose === 'app';
  const cwd = join(spec.cwd, subfolder);
  const confined = confinement && (await confine(confinement, spec.command, cwd, inheritedVariables()));
  await terminals.spawn({
    ...spec,
    command: confined?.command ?? spec.command,
    cwd: confined ? spec.cwd : cwd,
    // A check's lines are read by the engine, so they should not wrap.
    cols: interactive ? 100 : 200,
    rows: 30,
    env: {
      ...(confined?.variables ?? inheritedVariables()),
      ...(interactive ? {} : UNATTENDED),
      COLORTERM: 'truecolor',
      ESPALIER_PORT: String(port),
      ...env,
    },
  });
}

export function inheritedVariables(): Record<string, string> {
  const entries = Object.entries(process.env).flatMap(([name, value]) =>
    value === undefined || NOT_INHERITED.test(name) || TOKEN_VARIABLES.test(name) ? [] : [[name, value] as const],
  );
  return Object.fromEntries(entries);
}

export function attendedShell(line: string): string[] {
  return ['/bin/sh', '-c', 'exec "$(command -v bash || echo sh)" -c "$1"', 'sh', line];
}

/** A shell line that has nothing to read, so that a prompt in it fails at once instead of at the timeout. */
export function unattendedShell(line: string): string[] {
  // Descriptor 9 keeps the terminal open. A program that closes its output before it exits, as `cat` does, would be hung up on.
  return ['/bin/sh', '-c', 'exec "$(command -v bash || echo sh)" -c "$1" 9<&0 </dev/null', 'sh', line];
}
