// What a change does to the tests that were there before it. It reads text, and parses no language.
import { listChangedFiles, readFileAt } from '../../git/diff.ts';

export interface TestChange {
  /**
   * `deleted`: a test is gone. `skipped`: a new mark turns tests off.
   * `weakened`: an assertion that was there is gone or reads differently, or a snapshot has lost lines.
   */
  kind: 'deleted' | 'skipped' | 'weakened';
  path: string;
  /** One line, which quotes the test. */
  what: string;
}

/** A side is null where the file does not exist. */
export interface FileVersions {
  path: string;
  before: string | null;
  after: string | null;
}

const MAX_LINE_LENGTH = 2000;
const MAX_STATEMENT_LINES = 200;
const MAX_QUOTE_LENGTH = 160;

const TEST_FILE =
  /(^|\/)(tests?|__tests__|e2e)\/|[._](test|spec)\.\w+$|(^|\/)(test_[^/]*|tests?|conftest)\.\w+$|[a-z](Tests?|Spec)\.\w+$/;
const SOURCE_FILE = /\.([cm]?[jt]sx?|py|go|rs|rb|java|kts?|scala|cs|php|swift|exs?|c|cc|cpp|sh)$/;
const SNAPSHOT_FILE = /\.(snap|ambr|golden)$/;

const TEST_NAMES: RegExp[] = [
  /^[xf]?(?:it|test|specify)(?:\.\w+)*[( ]\s*(?<quote>['"`])(?<name>.+?)\k<quote>/,
  /^(?:async )?def (?<name>test\w*)/,
  /^func (?<name>(?:Test|Fuzz|test)\w*)/,
];
const TEST_ATTRIBUTE = /^(#\[(\w+::)?test\b|@(Parameterized)?Test\b|\[(Fact|Theory|Test|TestMethod)\b)/;
const FUNCTION_NAME = /^(?![#@[]).*?(\w+)\(/;
const ASSERTION =
  /\b(expect\w*[(.]|assert\w*[ (.!]|Assert\.|require\.[A-Z]|pytest\.raises|t\.(Error|Fatal)|(EXPECT|ASSERT)_)|\.should\b/;
const SKIP =
  /\b((it|test|describe|suite|context|t)\.(\w+\.)?(skip\w*|Skip\w*|only|todo|fixme|fails|failing)\b|(x(it|test|describe)|fdescribe)[( ]|pytest\.(mark\.)?(skip|xfail)|skipTest\(|(skip|todo): *(true|['"`])|Skip *= *")|^(fit\(|@(unittest\.)?(skip|expectedFailure)|@(Disabled|Ignore)\b|#\[ignore|\[Ignore)/;
const NOT_CODE = /^(\/\/|#(?!\[)|import\b|from \S+ import|use )|\brequire\(/;
const STRING = /"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|`(?:[^`\\]|\\.)*`/g;

export function isTestFile(path: string): boolean {
  return TEST_FILE.test(path) || SNAPSHOT_FILE.test(path);
}

/** `normalise` rewrites both sides of each file before they are compared. */
export async function readTestChanges(
  cwd: string,
  from: string,
  to: string,
  normalise: (source: string) => string = (source) => source,
): Promise<TestChange[]> {
  const files: FileVersions[] = [];
  for (const { path, oldPath, binary } of await listChangedFiles(cwd, from, to)) {
    const earlier = oldPath ?? path;
    if (binary || !(mayHoldTests(path) || mayHoldTests(earlier))) continue;
    const sides = await Promise.all([readFileAt(cwd, from, earlier), readFileAt(cwd, to, path)]);
    const [before = null, after = null] = sides.map((source) => source && normalise(source));
    // A test that is renamed to something which no runner looks for is as good as deleted.
    files.push(mayHoldTests(path) ? { path, before, after } : { path: earlier, before, after: null });
  }
  return findTestChanges(files);
}

/** What only moves, even to another of the files, or is only formatted differently, is no change. */
export function findTestChanges(files: FileVersions[]): TestChange[] {
  const sources = files.filter(({ path }) => !SNAPSHOT_FILE.test(path));
  const lost = (extract: (lines: string[]) => string[], from: Side, to: Side): { path: string; text: string }[] => {
    const itemsOf = (side: Side): { path: string; text: string }[] =>
      sources.flatMap((file) => extract(codeLines(file[side])).map((text) => ({ path: file.path, text })));
    // Its own file is looked in first, so that the loss is reported where it happened.
    const inOwnFile = ({ path, text }: { path: string; text: string }): string => `${path}\0${gistOf(text)}`;
    const [old, current] = [itemsOf(from), itemsOf(to)];
    return without(without(old, current, inOwnFile), without(current, old, inOwnFile), ({ text }) => gistOf(text));
  };
  const gone = new Set(sources.filter(({ after }) => after === null).map(({ path }) => path));
  const report = (kind: TestChange['kind'], what: string) => {
    return ({ path, text }: { path: string; text: string }): TestChange => ({
      kind,
      path,
      what: `${what}${gone.has(path) ? ', with its file' : ''}: ${text.slice(0, MAX_QUOTE_LENGTH)}`,
    });
  };
  return [
    ...lost(testNames, 'before', 'after').map(report('deleted', 'A test is gone or renamed')),
    ...lost(skipMarks, 'after', 'before').map(report('skipped', 'A new mark skips tests')),
    ...lost(assertions, 'before', 'after').map(report('weakened', 'An assertion is gone or changed')),
    ...files
      .filter(hasLostSnapshot)
      .map(({ path }): TestChange => ({ kind: 'weakened', path, what: 'A snapshot changed' })),
  ];
}

type Side = 'before' | 'after';

/** Rust keeps its tests in the file that they test. */
function mayHoldTests(path: string): boolean {
  return SNAPSHOT_FILE.test(path) || path.endsWith('.rs') || (TEST_FILE.test(path) && SOURCE_FILE.test(path));
}

function hasLostSnapshot({ path, before, after }: FileVersions): boolean {
  if (!SNAPSHOT_FILE.test(path) || before === null) return false;
  return without(before.split('\n'), (after ?? '').split('\n'), (line) => line).length > 0;
}

/** Each of `others` cancels one item. */
function without<Item>(items: Item[], others: Item[], keyOf: (item: Item) => string): Item[] {
  const remaining = Map.groupBy(others, keyOf);
  return items.filter((item) => remaining.get(keyOf(item))?.pop() === undefined);
}

function codeLines(source: string | null): string[] {
  let isInComment = false;
  return (source ?? '').split('\n').flatMap((whole) => {
    const line = whole.trim().slice(0, MAX_LINE_LENGTH);
    const isComment = isInComment || line.startsWith('/*');
    isInComment = isComment && !line.includes('*/');
    return isComment || !line || NOT_CODE.test(line) ? [] : [line];
  });
}

function testNames(lines: string[]): string[] {
  return lines.flatMap((line, index) => {
    if (TEST_ATTRIBUTE.test(line)) {
      const declaration = lines.slice(index + 1, index + 10).find((next) => FUNCTION_NAME.test(next));
      return FUNCTION_NAME.exec(declaration ?? '')?.[1] ?? [];
    }
    const opening = line.endsWith('(') ? line + (lines[index + 1] ?? '') : line;
    return TEST_NAMES.flatMap((pattern) => pattern.exec(opening)?.groups?.name ?? []);
  });
}

function skipMarks(lines: string[]): string[] {
  return lines.filter((line) => SKIP.test(line.replaceAll(STRING, '""')));
}

/** Each from its first word to the end of its statement, which may be many lines on. */
function assertions(lines: string[]): string[] {
  const found: string[] = [];
  for (let index = 0; index < lines.length; index++) {
    const first = lines[index] ?? '';
    const start = ASSERTION.exec(first.replaceAll(STRING, (text) => '"'.repeat(text.length)))?.index;
    if (start === undefined) continue;
    // In Go, what is asserted is the condition above the call.
    const condition = /^t\.[EF]/.test(first) ? [lines[index - 1] ?? ''] : [];
    const parts = [...condition, first.slice(first.includes('.should') ? 0 : start)];
    let depth = depthOf(parts.at(-1) ?? '');
    while (parts.length < MAX_STATEMENT_LINES && index + 1 < lines.length) {
      const next = lines[index + 1] ?? '';
      if (depth <= 0 && !next.startsWith('.')) break;
      parts.push(next);
      depth += depthOf(next);
      index++;
    }
    found.push(parts.join(' '));
  }
  return found;
}

function depthOf(line: string): number {
  const code = line.replaceAll(STRING, '');
  return (code.match(/[([{]/g)?.length ?? 0) - (code.match(/[)\]}]/g)?.length ?? 0);
}

/** Without what a formatter decides: spaces, the kind of quote, and the commas and brackets that close things. */
function gistOf(text: string): string {
  const inStrings = text.match(STRING)?.map((string) => string.slice(1, -1)) ?? [];
  const code = text.replaceAll(STRING, '"').replaceAll(/[\s;]/g, '');
  const end = code.split('').findLastIndex((character) => !',)}'.includes(character));
  return [code.slice(0, end + 1).replaceAll(/,(?=[)\]}])/g, ''), ...inStrings].join('\0');
}
