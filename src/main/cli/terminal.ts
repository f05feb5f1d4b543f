// Puts a lane's terminal on the user's own.
import { randomUUID } from 'node:crypto';
import { UserError } from '#shared/errors';
import type { Session } from './session.ts';

// Ctrl-], as in telnet. A program that asks for a newer keyboard protocol gets it spelled in one of the other ways.
const DETACH_KEYS = ['\x1d', '\x1b[93;5u', '\x1b[27;5;93~'];
// Leaves the alternate screen and turns off whatever input modes the program had turned on.
const RESTORE =
  '\x1b[?1049l\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1004l\x1b[?1006l\x1b[?2004l\x1b[<u\x1b[>4m\x1b[?25h\x1b[0m\r\n';

export function isInTerminal(): boolean {
  return process.stdin.isTTY && process.stderr.isTTY;
}

export function requireTerminal(): void {
  if (!isInTerminal()) {
    throw new UserError('bad_input', 'This command is interactive. Run it in a terminal, not in a pipe.');
  }
}

export function attachTerminal(session: Session, terminal: string): Promise<'ended' | 'detached'> {
  // Standard output is kept for the command's result.
  const { stdin, stderr: screen } = process;
  return session.use(async (api, gone) => {
    const watcher = randomUUID();
    const { promise: left, resolve: leave } = Promise.withResolvers<'ended' | 'detached'>();
    // A call that fails does so because the engine has gone, which `gone` reports.
    const send = (call: Promise<void>): void => void call.catch(() => {});
    const resize = (): void => send(api.resizeTerminal({ terminal, cols: screen.columns, rows: screen.rows }));
    const type = (data: string): void =>
      DETACH_KEYS.some((key) => data.includes(key)) ? leave('detached') : send(api.writeTerminal({ terminal, data }));

    session.events.on('terminalOutput', (_watcher, bytes) => {
      screen.write(bytes, () => send(api.acknowledgeOutput({ watcher, bytes: bytes.length })));
    });
    session.events.on('terminalEnded', () => leave('ended'));
    stdin.setRawMode(true).setEncoding('utf8').on('data', type).resume();
    screen.on('resize', resize);
    try {
      resize();
      await api.watchTerminal({ terminal, watcher });
      return await Promise.race([left, gone]);
    } finally {
      send(api.unwatchTerminal({ watcher }));
      session.events.removeAllListeners('terminalOutput').removeAllListeners('terminalEnded');
      stdin.setRawMode(false).off('data', type).pause();
      screen.off('resize', resize).write(RESTORE);
    }
  });
}
