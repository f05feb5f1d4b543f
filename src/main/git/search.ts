// Looks for texts in what a push would send. They go in on standard input, so that no command line shows them.
import { git, gitLine } from './run.ts';

const BLOBS_AT_ONCE = 1000;
const GREP = ['grep', '--no-color', '--no-column', '--no-line-number', '--text', '--fixed-strings', '-f', '-'];

export interface Found {
  path: string;
  text: string;
}

/** In each version of each file that `commit` has, and neither `known` nor a remote-tracking branch. A text is one line. */
export async function searchNewFiles(cwd: string, texts: string[], commit: string, known: string[]): Promise<Found[]> {
  const onlyFiles = ['--objects', '--filter=object:type=blob', '--filter-provided-objects'];
  const listed = await gitLine(cwd, ['rev-list', ...onlyFiles, commit, '--not', ...known, '--remotes', '--']);
  const paths = new Map([...listed.matchAll(/^([\da-f]+) (.+)$/gm)].map(([, blob = '', path = '']) => [blob, path]));
  const blobs = [...paths.keys()];
  const found: Found[] = [];
  for (let start = 0; start < blobs.length; start += BLOBS_AT_ONCE) {
    const args = [...GREP, '--only-matching', ...blobs.slice(start, start + BLOBS_AT_ONCE), '--'];
    const { stdout } = await git(cwd, args, { input: texts.join('\n'), expect: [0, 1] });
    for (const [, blob = '', text = ''] of stdout.matchAll(/^([\da-f]+):(.+)$/gm)) {
      found.push({ path: paths.get(blob) ?? blob, text });
    }
  }
  return found;
}

export async function hasText(cwd: string, text: string, commits: string[]): Promise<boolean> {
  return (await git(cwd, [...GREP, '--quiet', ...commits, '--'], { input: text, expect: [0, 1] })).exitCode === 0;
}
