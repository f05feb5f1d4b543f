// What a refactoring has done to the tests that were there, once the names that it changed are allowed for.
import type { Rename } from '#shared/handoff';
import { listChangedFiles, readFileAt } from '../git/diff.ts';
import { isTestFile, readTestChanges, type TestChange } from '../runs/gates/test-changes.ts';

export interface TestComparisonRequest {
  /** The run's base. The code may have been renamed by an earlier task, and its tests by this one. */
  base: string;
  from: string;
  to: string;
  renamed: Rename[];
}

export interface TestComparison {
  changes: TestChange[];
  /** Those of the request that the code bears out. */
  renamed: Rename[];
}

const NAME = String.raw`[\p{L}_$][\p{L}\p{N}_$]*`;
const DOTTED_NAME = new RegExp(`^${NAME}(\\.${NAME})*$`, 'u');
/** To rename one of these changes what is asserted. */
const MEANINGFUL = /^(true|false|null|nil|none|some|ok|err|undefined|nan|infinity|not|in|is|and|or|expect|assert\w*)$/i;
const STRING = /"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|`(?:[^`\\\n]|\\.)*`/;

export async function compareTests(root: string, request: TestComparisonRequest): Promise<TestComparison> {
  const { from, to } = request;
  const renamed = await borneOut(root, request);
  const changes = await readTestChanges(root, from, to, (source) => renamed.reduce(applyRename, source));
  const lost = changes.filter(isLostTitle).length;
  // A test with a new title is the same test, since its assertions are compared by themselves.
  const gained = lost > 0 ? (await readTestChanges(root, to, from)).filter(isLostTitle).length : 0;
  return { changes: gained >= lost ? changes.filter((change) => !isLostTitle(change)) : changes, renamed };
}

function isLostTitle({ kind }: TestChange): boolean {
  return kind === 'deleted';
}

/** The code outside the tests had the old name, and the run has brought the new one into it. */
async function borneOut(root: string, { base, to: head, renamed }: TestComparisonRequest): Promise<Rename[]> {
  const plausible = renamed.filter(({ from, to }) =>
    [from, to].every((name) => DOTTED_NAME.test(name) && !MEANINGFUL.test(lastPart(name))),
  );
  if (plausible.length === 0) return [];
  const code = { before: '', after: '' };
  for (const { path, oldPath, binary } of await listChangedFiles(root, base, head)) {
    if (binary || isTestFile(path)) continue;
    // A module is named by its file.
    const before = await readFileAt(root, base, oldPath ?? path);
    if (before !== null) code.before += `${oldPath ?? path}\n${before}\n`;
    code.after += `${path}\n${(await readFileAt(root, head, path)) ?? ''}\n`;
  }
  const uses = (name: string, source: string): number => source.match(new RegExp(wholeWord(name), 'gu'))?.length ?? 0;
  return plausible.filter(({ from, to }) => {
    const [oldParts, newParts] = [from.split('.'), to.split('.')];
    const brought = newParts.filter((part) => !oldParts.includes(part));
    const isBrought = (part: string): boolean => uses(part, code.after) > uses(part, code.before);
    const isNew = brought.length > 0 ? brought.every(isBrought) : from.endsWith(`.${to}`);
    return isNew && uses(lastPart(from), code.before) > 0;
  });
}

/** Not in strings, which are the values that a test expects. */
function applyRename(source: string, { from, to }: Rename): string {
  // The longer name is the one replaced, so that `money.format` and `format` come out alike.
  const [longer, shorter] = to.length > from.length ? [to, from] : [from, to];
  const pattern = new RegExp(`(${STRING.source})|${wholeWord(longer)}`, 'gu');
  return source.replaceAll(pattern, (_match, string?: string) => string ?? shorter);
}

function wholeWord(name: string): string {
  return String.raw`(?<![\p{L}\p{N}_$])${name.replaceAll(/[.$]/g, String.raw`\$&`)}(?![\p{L}\p{N}_$])`;
}

function lastPart(name: string): string {
  return name.slice(name.lastIndexOf('.') + 1);
}
