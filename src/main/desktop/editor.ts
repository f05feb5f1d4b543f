// Starts the user's editor itself. The system's own "open" is never used, because it would run a file that is a program.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { homedir } from 'node:os';
import { basename, delimiter, isAbsolute, join, sep } from 'node:path';
import which from 'which';
import { UserError } from '#shared/errors';
import { inheritedVariables } from '../guard/launch.ts';

type Variables = Record<string, string | undefined>;

/** In the order in which they are looked for. Each opens a folder in a window of its own. */
const EDITORS = [
  'code',
  'cursor',
  'windsurf',
  'codium',
  'code-insiders',
  'zed',
  'zeditor',
  'subl',
  'idea',
  'webstorm',
  'pycharm',
  'goland',
  'kate',
  'gvim',
  'mvim',
];
const MAC_FOLDERS = [
  '/usr/local/bin',
  '/opt/homebrew/bin',
  '/Applications/Visual Studio Code.app/Contents/Resources/app/bin',
  '/Applications/Cursor.app/Contents/Resources/app/bin',
  '/Applications/Sublime Text.app/Contents/SharedSupport/bin',
];
const OPENERS = /^(open|xdg-open|gio|gnome-open|kde-open\d*|exo-open|wslview)$/;

/** The program, by its whole path, and its first arguments. */
export async function findEditor(variables: Variables = process.env): Promise<string[]> {
  // A relative entry could name a program of an agent's.
  const folders = (variables.PATH ?? '').split(delimiter).filter(isAbsolute);
  const path = [...folders, ...(process.platform === 'darwin' ? MAC_FOLDERS : [])].join(delimiter);
  const locate = async (line: string): Promise<string[] | null> => {
    for (const [name = '', ...rest] of [[line], line.split(/\s+/)]) {
      const program = await which(name, { path, nothrow: true });
      if (program && isAbsolute(program)) return [program, ...rest];
    }
    return null;
  };

  const chosen = variables.ESPALIER_EDITOR?.trim();
  if (chosen) {
    const command = await locate(chosen);
    if (command && !OPENERS.test(basename(command[0] ?? ''))) return command;
    const why = command ? 'could run a file instead of showing it' : 'is not installed';
    throw new UserError('bad_input', `ESPALIER_EDITOR is "${chosen}", which ${why}. Set it to your editor’s command.`);
  }
  // These two often name an editor that needs a terminal.
  const usual = [variables.VISUAL, variables.EDITOR].flatMap((line) => line?.trim().split(/\s+/, 1) ?? []);
  for (const name of [...usual.filter((each) => EDITORS.includes(basename(each))), ...EDITORS]) {
    const command = await locate(name);
    if (command) return command;
  }
  throw new UserError(
    'not_found',
    'No editor was found. Set ESPALIER_EDITOR to its command and start Espalier again, or open a shell and use one there.',
  );
}

export async function startEditor([program = '', ...flags]: string[], lane: string, file?: string): Promise<void> {
  const paths = file === undefined ? [lane] : [lane, await fileIn(lane, file)];
  const options = { cwd: homedir(), env: inheritedVariables(), detached: true, stdio: 'ignore' } as const;
  const editor = spawn(program, [...flags, ...paths], options);
  await once(editor, 'spawn');
  editor.unref();
}

async function fileIn(lane: string, file: string): Promise<string> {
  const path = await realpath(join(lane, file)).catch(() => null);
  if (path?.startsWith(lane + sep)) return path;
  const why = path ? 'leads out of the lane' : 'is no longer in the lane';
  throw new UserError('bad_input', `${file} ${why}, so it was not opened. Open the whole lane instead.`);
}
