import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { findRepositoryRoot } from '../../git/repository.ts';
import { folderOf } from '../action.ts';
import { printResult } from '../output.ts';

export const open: Command = new Command('open')
  .description('open the window on a project (the default: `espalier [dir]`)')
  .argument('[dir]', 'default: the repository that you are in, or else the list of recent projects')
  .action(async (dir: string | undefined, _options: unknown, command: Command) => {
    const folder = resolve(folderOf(command), dir ?? '.');
    if (dir !== undefined && !existsSync(folder)) {
      throw new UserError('bad_input', `"${dir}" is neither a command nor a folder. See \`espalier --help\`.`);
    }
    const isNamed = dir !== undefined || command.optsWithGlobals<{ C?: string }>().C !== undefined;
    // `npm start` runs in Espalier's own folder, which is rarely the project that the user means.
    const isOurs = !isNamed && folder === APP_FOLDER;
    const root = isOurs
      ? null
      : await findRepositoryRoot(folder).catch((error: unknown) => (isNamed ? Promise.reject(error) : null));
    await openWindow(command, root ? [`--project=${root}`] : []);
  });

const APP_FOLDER: string = join(import.meta.dirname, '..', '..');

/** Returns when the app quits, or at once if it is already running and has been told. */
export async function openWindow(command: Command, args: string[]): Promise<void> {
  const { ELECTRON_RUN_AS_NODE: _runAsNode, ...env } = process.env;
  if (process.platform === 'linux' && !env.DISPLAY && !env.WAYLAND_DISPLAY) {
    throw new UserError(
      'failed',
      'There is no display to open a window on. The other commands need none: see `espalier --help`.',
    );
  }
  // Chromium's own sandbox refuses to start as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const app = spawn(process.execPath, [APP_FOLDER, ...flags, ...args], { env, stdio: ['ignore', 2, 2] });
  for (const signal of ['SIGINT', 'SIGTERM'] as const) process.on(signal, () => app.kill(signal));
  const [code, ending] = await once(app, 'exit');
  if (code || ending === 'SIGTRAP') {
    // Where user namespaces are restricted, as on Ubuntu, Chromium's own sandbox needs this helper.
    const helper = JSON.stringify(join(dirname(process.execPath), 'chrome-sandbox'));
    const remedy = `If they name chrome-sandbox, run: sudo chown root ${helper} && sudo chmod 4755 ${helper}`;
    throw new UserError(
      'failed',
      `The window ended with ${ending ?? `code ${code}`}. Its messages are above. ${remedy}`,
    );
  }
  if (command.optsWithGlobals<{ json?: boolean }>().json) printResult(command.name(), true, { data: {}, text: '' });
}
