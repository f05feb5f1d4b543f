// Whether one line of history has taken in another's work, however that was done.
import { commitTree } from './commit.ts';
import { listChanges } from './diff.ts';
import type { Identity } from './identity.ts';
import { gitLine } from './run.ts';

export async function countCommits(cwd: string, from: string, to: string): Promise<number> {
  return Number(await gitLine(cwd, ['rev-list', '--count', `${from}..${to}`]));
}

/** True when `target` has the work of `base..tip`: its commits, copies of them, or one commit of them all. */
export async function containsWork(
  cwd: string,
  { target, base, tip }: Record<'target' | 'base' | 'tip', string>,
  identity: Identity,
): Promise<boolean> {
  const changed = new Set((await listChanges(cwd, base, tip)).map(({ path }) => path));
  if (changed.size === 0) return false;
  if (!(await listChanges(cwd, target, tip)).some(({ path }) => changed.has(path))) return true;

  // Those files have changed again since, so the patches are compared.
  const hasEvery = async (head: string): Promise<boolean> =>
    !/^\+/m.test(await gitLine(cwd, ['cherry', target, head, base]));
  if (await hasEvery(tip)) return true;
  return hasEvery(await commitTree(cwd, { tree: `${tip}^{tree}`, parent: base, message: 'Squashed', identity }));
}
