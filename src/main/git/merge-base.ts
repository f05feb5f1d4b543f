import { gitLine } from './run.ts';

/** Null when the two share no history. */
export async function mergeBase(cwd: string, one: string, other: string): Promise<string | null> {
  return (await gitLine(cwd, ['merge-base', one, other], { expect: [0, 1] })) || null;
}
