import { posix } from 'node:path';
import { listTree, readLink } from '../../git/ls-tree.ts';
import type { RequestOf, ResultOf } from '../actions.ts';
import { scopeMatcher } from '../scope.ts';
import type { Step } from '../step.ts';

export async function lookUp({ project, run }: Step, { globs }: RequestOf<'lookUp'>): Promise<ResultOf<'lookUp'>> {
  const { root } = project.paths;
  const entries = await listTree(root, run.base);
  const links = entries.filter(({ kind }) => kind === 'link');
  // Grows, since a link can lead to another.
  const found = new Set(globs);
  for (const glob of found) {
    const matches = scopeMatcher([glob]);
    for (const { path, object } of links.filter((link) => matches(link.path))) {
      const target = posix.join(posix.dirname(path), await readLink(root, object));
      const isInTree = entries.some((entry) => entry.path === target || entry.path.startsWith(`${target}/`));
      if (isInTree) found.add(target);
    }
  }
  const paths = entries.map(({ path }) => path);
  return {
    linked: [...found.difference(new Set(globs))],
    unmatched: globs.filter((glob) => !paths.some(scopeMatcher([glob]))),
  };
}
