// Checks the pair of files that every hypothesis owes.
import { errorMessage } from '#shared/errors';
import { type Findings, FINDINGS_HEADINGS, findingsSchema } from '#shared/lab';
import { type Checked, checkShape } from '../support/typed-file.ts';

export const FINDINGS_FILES: string[] = ['findings.json', 'findings.md'];

const MAX_FILE_BYTES = 256 * 1024;
const FENCE = /^ {0,3}(`{3,}|~{3,})(.*)/;
const HEADING = /^ {0,3}#{1,6}[ \t](.*)/;
const UNDERLINE = /^ {0,3}(=+|-+)\s*$/;

export type Identity = Required<Pick<Findings, 'hypothesis_id' | 'agent_id' | 'role' | 'worktree'>>;

export interface Report {
  findings: Findings;
  markdown: string;
}

export function checkFindings(files: Record<string, string>, identity: Identity): Checked<Report> {
  const { 'findings.json': json, 'findings.md': markdown } = files;
  const missing = FINDINGS_FILES.filter((name) => files[name] === undefined);
  const checked = json === undefined ? null : checkJson(json, identity);
  const problems = [
    ...missing.map((name) => `There is no ${name} (a plain file of at most 256 kB).`),
    ...Object.keys(files)
      .filter((name) => Buffer.byteLength(files[name] ?? '') > MAX_FILE_BYTES)
      .map((name) => `${name} is over 256 kB. Put the bulk in an artifact.`),
    ...(checked?.ok === false ? checked.problems : []),
    ...(markdown === undefined ? [] : headingProblems(markdown)),
  ];
  if (!checked?.ok || markdown === undefined || problems.length > 0) return { ok: false, problems };
  return { ok: true, value: { findings: { schema_version: 1, ...identity, ...checked.value }, markdown } };
}

function checkJson(text: string, identity: Identity): Checked<Findings> {
  let json: unknown;
  try {
    // Models write null for what they leave out.
    json = JSON.parse(text, (_key, value) => value ?? undefined);
  } catch (error) {
    return { ok: false, problems: [`findings.json is not valid JSON: ${errorMessage(error)}.`] };
  }
  const checked = checkShape(findingsSchema, json, (path) =>
    path.length > 0 ? `\`${path.join('.')}\` in findings.json` : 'findings.json',
  );
  if (!checked.ok) return checked;
  const written = new Map<string, unknown>(Object.entries(checked.value));
  const problems = Object.entries(identity)
    .filter(([key, value]) => written.has(key) && written.get(key) !== value)
    .map(([key, value]) => `\`${key}\` in findings.json must be "${value}", or be left out.`);
  return problems.length > 0 ? { ok: false, problems } : checked;
}

function headingProblems(markdown: string): string[] {
  const found = new Set(headingsIn(markdown).map(lettersOf));
  const missing = FINDINGS_HEADINGS.filter((heading) => !found.has(lettersOf(heading)));
  return missing.length > 0 ? [`findings.md lacks these headings: ${missing.join(', ')}.`] : [];
}

/** Those outside code fences. */
function headingsIn(markdown: string): string[] {
  const headings: string[] = [];
  const lines = markdown.split(/\r\n?|\n/);
  let openFence: string | null = null;
  for (const [index, line] of lines.entries()) {
    const [, fence, after] = FENCE.exec(line) ?? [];
    if (openFence !== null) {
      if (fence?.startsWith(openFence) && !after?.trim()) openFence = null;
    } else if (fence) openFence = fence;
    else if (UNDERLINE.test(line)) headings.push(lines[index - 1] ?? '');
    else headings.push(HEADING.exec(line)?.[1] ?? '');
  }
  return headings;
}

/** So that "2. Method:" and "Hypothesis: the index" count. */
function lettersOf(heading: string): string {
  return (heading.split(':', 1)[0] ?? '').toLowerCase().replaceAll(/\P{L}/gu, '');
}
