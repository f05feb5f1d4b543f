// Keeps the machine from sleeping while a run works.
import { spawn } from 'node:child_process';
import type { RunSummary } from '#shared/run';

/** Holds the machine awake until the function that it returns is called. */
export type Hold = () => () => void;

export class KeepAwake {
  readonly #working: Set<string> = new Set();
  readonly #hold: Hold;
  #release: (() => void) | null = null;

  constructor(hold: Hold) {
    this.#hold = hold;
  }

  runChanged({ id, kind, status, attended, resting }: RunSummary): void {
    // A terminal that the user drives may be left open for days.
    if (status === 'running' && attended && !resting && kind !== 'direct') this.#working.add(id);
    else this.#working.delete(id);

    if (this.#working.size === 0) this.release();
    else if (process.env.ESPALIER_KEEP_AWAKE !== 'off') this.#release ??= this.#hold();
  }

  release(): void {
    this.#release?.();
    this.#release = null;
  }
}

/** For an engine with no window. The hold lasts while `cat` has input, so it ends with this process, even in a crash. */
export function holdByProgram(): () => void {
  const [program, ...options] =
    process.platform === 'darwin'
      ? (['caffeinate', '-i'] as const)
      : (['systemd-inhibit', '--what=idle:sleep', '--who=Espalier', '--why=Agents are working'] as const);
  const child = spawn(program, [...options, 'cat'], { detached: true, stdio: ['pipe', 'ignore', 'ignore'] });
  // A machine that has no such program is, as a rule, one that does not sleep.
  child.on('error', () => {}).unref();
  return () => void child.stdin.destroy();
}
