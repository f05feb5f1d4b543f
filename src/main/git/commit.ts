import type { Identity } from './identity.ts';
import { gitLine } from './run.ts';

/** Makes a commit object. No ref moves. */
export function commitTree(
  cwd: string,
  commit: { tree: string; parent?: string; message: string; identity: Identity },
): Promise<string> {
  const input = `${commit.message.replaceAll('\0', '')}\n`;
  const parents = commit.parent ? ['-p', commit.parent] : [];
  return gitLine(cwd, ['commit-tree', commit.tree, ...parents], { input, config: commit.identity });
}
