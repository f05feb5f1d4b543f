// A task's scope: globs with `*`, `?`, `**`, `{a,b}` and `[abc]`, relative to the repository's root.
import { posix } from 'node:path';
import braces from 'braces';
import picomatch from 'picomatch';

const MAX_EXPANSIONS = 256;
const WILDCARD = /[*?]/;

/** Why an entry cannot be in a scope, to follow it in a sentence. */
export function scopeProblem(entry: string): string | null {
  if (entry.startsWith('!')) return 'is an exclusion; list only what the task may change';
  const alternatives = entry.matchAll(/\{[^{}]*\}/g).reduce((total, [group]) => total * group.split(',').length, 1);
  if (alternatives > MAX_EXPANSIONS || entry.split('{').length > 9) return 'has too many {…} alternatives; split it';
  for (const path of alternativesOf(entry)) {
    const segments = path.split('/');
    if (/^([/~]|[a-z]:)/i.test(path) || segments.includes('..'))
      return 'is outside the repository; give a path from its root';
    if (segments[0]?.toLowerCase() === '.git') return 'is inside .git, which no task may change';
  }
  return null;
}

export function scopeMatcher(scope: readonly string[]): (path: string) => boolean {
  // Parentheses are common in the folder names of web frameworks, so they are plain characters here.
  const globs = scope.flatMap(globsOf).map((glob) => glob.replaceAll(/[()|"+]/g, String.raw`\$&`));
  const matches = picomatch(globs, { dot: true, noextglob: true, nonegate: true, nobrace: true });
  const literal = new Set(scope);
  return (path) => literal.has(path) || matches(path);
}

/** A scope prepared for `overlaps`: each glob as its segments. */
export type ScopeShape = string[][];

export function shapeOf(scope: readonly string[]): ScopeShape {
  // Lower case, because two names that differ only in case are one file on macOS.
  // A bracket matches one character, or itself as in `[id].tsx`; `*` covers both.
  const simplify = (segment: string): string => (segment === '**' ? segment : segment.replaceAll(/\[.*\]|\*+/g, '*'));
  return scope.flatMap(globsOf).map((glob) => glob.toLowerCase().split('/').map(simplify));
}

/** Whether some path could be in both scopes. It may say yes wrongly, which only costs parallelism; never no. */
export function overlaps(first: ScopeShape, second: ScopeShape): boolean {
  return first.some((one) => second.some((other) => intersects(one, other, '**', segmentsIntersect)));
}

function segmentsIntersect(one: string, other: string): boolean {
  if (!WILDCARD.test(one) && !WILDCARD.test(other)) return one === other;
  return intersects(one, other, '*', (left, right) => left === right || left === '?' || right === '?');
}

/** Whether two patterns match a common sequence. `star` stands for any run of items. */
function intersects(
  one: ArrayLike<string>,
  other: ArrayLike<string>,
  star: string,
  itemsIntersect: (left: string, right: string) => boolean,
): boolean {
  const tried = new Set<number>();
  const from = (i: number, j: number): boolean => {
    const [left, right] = [one[i], other[j]];
    if (left !== star && right !== star) {
      if (left === undefined || right === undefined) return left === right;
      return itemsIntersect(left, right) && from(i + 1, j + 1);
    }
    const position = i * (other.length + 1) + j;
    if (tried.has(position)) return false;
    tried.add(position);
    return (left !== undefined && from(i + 1, j)) || (right !== undefined && from(i, j + 1));
  };
  return from(0, 0);
}

/** An entry that ends with a slash, or has no wildcard and no extension in its last part, names a folder too. */
function globsOf(entry: string): string[] {
  return alternativesOf(entry).flatMap((alternative) => {
    const path = posix.normalize(alternative);
    if (path === '.' || path === './') return ['**'];
    if (path.endsWith('/')) return [`${path}**`];
    const name = posix.basename(path);
    return WILDCARD.test(name) || posix.extname(name) ? [path] : [path, `${path}/**`];
  });
}

function alternativesOf(entry: string): string[] {
  const path = entry.replaceAll('\\', '/');
  return /\{.*,.*\}/.test(path) ? braces(path, { expand: true, keepQuotes: true }) : [path];
}
