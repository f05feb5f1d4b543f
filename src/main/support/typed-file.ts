// Reads the YAML and JSON files that people type, and words what is wrong with them.
import { readFile, stat } from 'node:fs/promises';
import { isAlias, isNode, LineCounter, parseDocument, visit } from 'yaml';
import type { z } from 'zod';
import { type ErrorCode, errorMessage, UserError } from '#shared/errors';

const MAX_FILE_BYTES = 2 * 1024 * 1024;
const MAX_PROBLEMS_SHOWN = 20;

export type Checked<Value> = { ok: true; value: Value } | { ok: false; problems: string[] };

export async function readTypedFile(path: string, code: ErrorCode): Promise<unknown> {
  const stats = await stat(path).catch(() => null);
  if (!stats || stats.isDirectory()) throw new UserError(code, `There is no file at ${path}. Check the path.`);
  if (stats.size > MAX_FILE_BYTES) throw new UserError(code, `${path} is larger than the limit of 2 MB. Split it.`);
  const bytes = await readFile(path);
  let source: string;
  try {
    source = new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    throw new UserError(code, `${path} is not UTF-8 text. Save it again as UTF-8.`);
  }
  try {
    return parseYaml(source.replaceAll(/\r\n?/g, '\n'));
  } catch (error) {
    const hint = source.includes('\u00A0') ? ' It holds no-break spaces, which YAML does not read as spaces.' : '';
    throw new UserError(
      code,
      `${path} is not valid YAML or JSON.${hint} Correct it here: ${errorMessage(error).trim()}`,
    );
  }
}

export function parseYaml(source: string): unknown {
  const lineCounter = new LineCounter();
  // Every scalar stays a string, so that `verify: true` is a command and `id: 1.10` keeps its zero.
  const document = parseDocument(source, { schema: 'failsafe', customTags: ['null'], merge: true, lineCounter });
  if (document.errors[0]) throw document.errors[0];
  visit(document, (_key, node) => {
    if (!isNode(node)) return;
    // YAML takes a leading `!` for a tag and drops it, which would turn `! grep TODO` into its opposite.
    const mark = isAlias(node) && !node.resolve(document) ? '*' : node.tag?.startsWith('!') && '!';
    if (!mark) return;
    const { line } = lineCounter.linePos(node.range?.[0] ?? 0);
    throw new Error(`A value at line ${line} starts with ${mark}, so it must be in quotes.`);
  });
  return document.toJS();
}

/** `place` words an issue's path, as the subject of a sentence. */
export function checkShape<Value>(
  schema: z.ZodType<Value>,
  value: unknown,
  place: (path: PropertyKey[]) => string,
): Checked<Value> {
  const result = schema.safeParse(value, { error: wordIssue });
  if (result.success) return { ok: true, value: result.data };
  return { ok: false, problems: result.error.issues.map((issue) => `${place(issue.path)} ${issue.message}.`) };
}

export function listProblems(problems: string[]): string {
  const hidden = problems.length - MAX_PROBLEMS_SHOWN;
  const lines = [...problems.slice(0, MAX_PROBLEMS_SHOWN), ...(hidden > 0 ? [`And ${hidden} more.`] : [])];
  return lines.map((line) => `- ${line}`).join('\n');
}

const TYPE_NAMES: Record<string, string> = {
  string: 'text (quote it if it holds ": " or starts with a bracket)',
  array: 'a list',
  object: 'a set of keys and values',
  record: 'a set of names and values',
};

function wordIssue(issue: z.core.$ZodRawIssue): string | undefined {
  if (issue.code === 'too_big') return `is over the limit of ${issue.maximum}`;
  if (issue.code === 'too_small') return `is under the minimum of ${issue.minimum}`;
  if (issue.code !== 'invalid_type') return undefined;
  return issue.input === undefined ? 'is missing; add it' : `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}`;
}
