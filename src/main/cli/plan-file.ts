import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { type ErrorCode, UserError } from '#shared/errors';
import { readTypedFile } from '../support/typed-file.ts';

export function readPlanFile(path: string, folder: string): Promise<unknown> {
  return readInputFile(path, folder, 'bad_plan', 'A plan needs a `title` and `tasks`.');
}

/** A relative path is looked for where the command was typed, and then in the `-C` folder. */
export async function readInputFile(path: string, folder: string, code: ErrorCode, needs: string): Promise<unknown> {
  const file = existsSync(path) ? resolve(path) : resolve(folder, path);
  const content = await readTypedFile(file, code);
  if (content === null) throw new UserError(code, `${file} is empty. ${needs}`);
  return content;
}
