// A lane gets each submodule's files, read-only and with no git directory, from the user's own copy of it.
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { exportFiles } from '../git/export.ts';
import { listTree } from '../git/ls-tree.ts';
import { resolveCommit } from '../git/refs.ts';

/** Returns the paths that it filled. One that the user has not fetched at that commit stays empty. */
export async function fillSubmodules(checkout: string, commit: string, folder: string): Promise<string[]> {
  if (!existsSync(join(folder, '.gitmodules'))) return [];
  const filled: string[] = [];
  for (const submodule of (await listTree(checkout, commit)).filter(({ kind }) => kind === 'submodule')) {
    const [source, target] = [join(checkout, submodule.path), join(folder, submodule.path)];
    if (!existsSync(join(source, '.git')) || !(await resolveCommit(source, submodule.object))) continue;
    await exportFiles(source, submodule.object, target);
    await fillSubmodules(source, submodule.object, target);
    filled.push(submodule.path);
  }
  return filled;
}
