// A task's scope, or a lab's protected files: globs with `*`, `?`, `**`, `{a,b}` and `[abc]`, relative to the repository's root.
import { posix } from 'node:path';
import braces from 'braces';
import picomatch from 'picomatch';

const MAX_EXPANSIONS = 256;
const MAX_BRACE_GROUPS = 8;
// Matching backtracks, so its time is a power of the number of stars.
const MAX_STARS = 6;
const MAX_STARS_IN_A_NAME = 3;

const WILDCARD = /[*?]/;
/** Not the end of `v1.2`, `Shop.Tests` or `[...slug]`, which are folders. */
const EXTENSION = /.\.[a-z][a-z\d]*$/;
const INNERMOST_GROUP = /\{[^{}]*\}/;
/** Web frameworks name folders `(shop)`, `[...slug]` and `[user-id]`, so only `[abc]` and `[a-z]` are classes. */
const CLASS_OR_PUNCTUATION = /(?<!\[)(\[(?:\w+|(?:a-z|A-Z|0-9)+)\])|[()[\]{}|"+^$!@]/g;

type Matcher = (path: string) => boolean;
/** Every replay of a run asks for the same scopes again. */
const matchers: WeakMap<readonly string[], Matcher> = new WeakMap();

/** Why an entry cannot be in a scope, to follow it in a sentence. */
export function scopeProblem(entry: string): string | null {
  if (entry.startsWith('!')) return 'is an exclusion; list only what the task may change';
  if (/\{[^{}/,]+\.\.[^{}/,]+\}/.test(entry)) return 'has a {1..9} range; use * or list the names';
  if (hasTooManyAlternatives(entry)) return 'has too many {…} alternatives; split it';
  return alternativesOf(entry).map(pathProblem).find(Boolean) ?? null;
}

function pathProblem(path: string): string | null {
  const segments = path.split('/');
  if (/^([/~]|[a-z]:)/i.test(path) || segments.includes('..'))
    return 'is outside the repository; give a path from its root';
  if (/^\.git(\/|$)/i.test(posix.normalize(path))) return 'is inside .git, which no task may change';
  if (/[,;]\s|\n/.test(path)) return 'holds several paths; write them as a list, such as [src/a.ts, src/b.ts]';
  const stars = (text: string): number => text.match(/\*+/g)?.length ?? 0;
  if (stars(path) > MAX_STARS || segments.some((name) => stars(name) > MAX_STARS_IN_A_NAME))
    return `has more than ${MAX_STARS} stars, or more than ${MAX_STARS_IN_A_NAME} in one name; simplify it`;
  return null;
}

function hasTooManyAlternatives(entry: string): boolean {
  if (entry.split('{').length - 1 > MAX_BRACE_GROUPS) return true;
  let alternatives = 1;
  for (let rest = entry, group; (group = INNERMOST_GROUP.exec(rest)?.[0]); rest = rest.replace(group, '')) {
    alternatives *= group.split(',').length;
  }
  return alternatives > MAX_EXPANSIONS;
}

export function scopeMatcher(scope: readonly string[]): Matcher {
  const matcher = matchers.get(scope) ?? compile(scope);
  matchers.set(scope, matcher);
  return matcher;
}

function compile(scope: readonly string[]): Matcher {
  const globs = scope
    .flatMap(globsOf)
    .map((glob) => glob.replaceAll(CLASS_OR_PUNCTUATION, (mark, characters?: string) => characters ?? `\\${mark}`));
  const matches = picomatch(globs, { dot: true, noextglob: true, nonegate: true, nobrace: true, fastpaths: false });
  const literal = new Set(scope);
  return (path) => literal.has(path) || matches(path);
}

/** A scope prepared for `overlaps`: each glob as its segments. */
export type ScopeShape = string[][];

export function shapeOf(scope: readonly string[]): ScopeShape {
  // Lower case, because two names that differ only in case are one file on macOS.
  // A bracket matches one character, or itself as in `[id].tsx`; `*` covers both.
  const simplify = (segment: string): string =>
    segment === '**' ? segment : segment.replaceAll(/\[.*\]/g, '*').replaceAll(/\*+/g, '*');
  return scope.flatMap(globsOf).map((glob) => glob.toLowerCase().split('/').map(simplify));
}

/** Whether some path could be in both scopes. It may say yes wrongly, which only costs parallelism; never no. */
export function overlaps(first: ScopeShape, second: ScopeShape): boolean {
  return first.some((one) => second.some((other) => intersects(one, other, '**', segmentsIntersect)));
}

/** The segments that every path of a glob starts with. */
export function fixedPrefix(glob: string[]): string[] {
  const wild = glob.findIndex((segment) => WILDCARD.test(segment));
  return wild === -1 ? glob : glob.slice(0, wild);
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
    // `**` spans folders only as a whole segment.
    const path = posix.normalize(alternative).replaceAll(/(?<=[^/])\*{2,}|\*{2,}(?=[^/])/g, '*');
    if (path === '.' || path === './') return ['**'];
    if (path.endsWith('/')) return [`${path}**`];
    const name = posix.basename(path);
    return WILDCARD.test(name) || EXTENSION.test(name) ? [path] : [path, `${path}/**`];
  });
}

function alternativesOf(entry: string): string[] {
  const path = entry.replaceAll('\\', '/');
  return /\{.*,.*\}/.test(path) ? braces(path, { expand: true, keepQuotes: true }).filter(Boolean) : [path];
}
