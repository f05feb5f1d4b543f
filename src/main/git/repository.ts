import { existsSync } from 'node:fs';
import { realpath, stat } from 'node:fs/promises';
import { join, resolve } from 'node:path';
import { errorMessage, UserError } from '#shared/errors';
import { gitLine } from './run.ts';

/** The root of the checkout that holds a folder. */
export async function findRepositoryRoot(folder: string): Promise<string> {
  const stats = await stat(folder).catch(() => null);
  if (!stats?.isDirectory())
    throw new UserError('not_a_repository', `There is no folder at ${folder}. Check the path.`);
  try {
    return await realpath(await gitLine(folder, ['rev-parse', '--show-toplevel']));
  } catch (error) {
    const reason = errorMessage(error);
    if (reason.includes('ENOENT')) throw new UserError('failed', 'git is not installed, or not on PATH. Install it.');
    const remedy = 'Choose a folder inside one, or run `git init` there and make a first commit.';
    const detail = reason.includes('not a git repository') ? '' : `\n${reason}`;
    throw new UserError('not_a_repository', `${folder} is not a git repository. ${remedy}${detail}`);
  }
}

/** The git directory that all of a repository's worktrees share. */
export async function findCommonDir(root: string): Promise<string> {
  const own = join(root, '.git');
  // In a main checkout, git would only say this.
  if (existsSync(join(own, 'objects')) && !existsSync(join(own, 'commondir'))) return realpath(own);
  return realpath(resolve(root, await gitLine(root, ['rev-parse', '--git-common-dir'])));
}
