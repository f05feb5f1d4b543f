import { resolve } from 'node:path';

/** What a launch asks for. */
export type Target = { kind: 'project'; folder: string } | { kind: 'demo'; isLab?: boolean } | { kind: 'any' };

const PROJECT_FLAG = '--project=';

export function readTarget(argv: string[]): Target {
  const folder = argv.find((word) => word.startsWith(PROJECT_FLAG))?.slice(PROJECT_FLAG.length);
  if (folder) return { kind: 'project', folder: resolve(folder) };
  return { kind: argv.includes('--demo') ? 'demo' : 'any' };
}
