import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { UserError } from '#shared/errors';
import { readTypedFile } from '../support/typed-file.ts';

/** A relative path is looked for where the command was typed, and then in the `-C` folder. */
export async function readPlanFile(path: string, folder: string): Promise<unknown> {
  const file = existsSync(path) ? resolve(path) : resolve(folder, path);
  const plan = await readTypedFile(file, 'bad_plan');
  if (plan === null) throw new UserError('bad_plan', `${file} is empty. A plan needs a \`title\` and \`tasks\`.`);
  return plan;
}
