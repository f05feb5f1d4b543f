// Adds an entry to a developer's `journal-N.md` files, and keeps their `index.md`.
import { cleanText, inStyleOf } from '../folder.ts';
import { addParagraph, regionLines, withRegion } from '../tasks/regions.ts';
import { formatEntry, type JournalEntry, oneLine, splitEntries } from './entry.ts';

const MAX_INDEXED_COMMITS = 5;
const HISTORY_HEAD = ['| # | Date | Title | Commits | Branch |', '|---|------|-------|---------|--------|'];
const DOCUMENTS_HEAD = ['| File | Lines | Status |', '|------|-------|--------|'];

/** As the files are stored, BOM and line ends included. */
export interface Journal {
  developer: string;
  /** The file with the highest number. */
  active: { number: number; raw: string } | null;
  index: string | null;
}

export function journalName(number: number): string {
  return `journal-${number}.md`;
}

/** The highest first. */
export function journalNumbers(names: Iterable<string>): number[] {
  const numbers = [...names].flatMap((name) => /^journal-(0|[1-9]\d{0,8})\.md$/.exec(name)?.[1] ?? []);
  return numbers.map(Number).toSorted((one, other) => other - one);
}

export function lastSession({ active, index }: Journal): number {
  const sessions = splitEntries(cleanText(active?.raw ?? '')).map(({ session }) => session);
  const indexed = regionLines(cleanText(index ?? ''), 'session-history').map(sessionOfRow);
  const total = Number(/Total Sessions\D{0,8}(\d{1,9})/.exec(index ?? '')?.[1] ?? 0);
  return [...sessions, ...indexed].reduce((highest, session) => Math.max(highest, session), total);
}

/** Returns the files to write, by name. An entry that would pass the limit starts the next file, and is never split. */
export function appendEntry(journal: Journal, entry: JournalEntry, maxLines: number): Map<string, string> {
  const { developer, active } = journal;
  const written = formatEntry(entry);
  const before = cleanText(active?.raw ?? '');
  const extended = addParagraph(before, written);
  const fits = active !== null && countLines(extended) <= maxLines;

  const number = fits ? active.number : (active?.number ?? 0) + 1;
  const text = fits ? extended : `# Journal - ${developer} (Part ${number})\n\n> Started: ${entry.date}\n\n${written}`;
  const raw = fits ? active.raw + inStyleOf(active.raw, text.slice(before.length)).replace(/^\uFEFF/, '') : text;
  const sizes = new Map([[number, countLines(text)]]);
  if (active && !fits) sizes.set(active.number, countLines(before));
  return new Map([
    [journalName(number), raw],
    ['index.md', inStyleOf(journal.index, updateIndex(journal, entry, number, sizes))],
  ]);
}

function updateIndex(journal: Journal, entry: JournalEntry, active: number, sizes: Map<number, number>): string {
  const before = cleanText(journal.index ?? `# Sessions of ${journal.developer}\n`);
  const status = [
    `- **Active File**: \`${journalName(active)}\``,
    `- **Total Sessions**: ${Math.max(entry.session, lastSession(journal))}`,
    `- **Last Active**: ${entry.date}`,
  ];
  const withStatus = withRegion(before, 'current-status', '## Current Status', status);
  const documents = listDocuments(regionLines(before, 'active-documents'), active, sizes);
  const withDocuments = withRegion(withStatus, 'active-documents', '## Active Documents', documents);
  const history = addToHistory(regionLines(before, 'session-history'), entry);
  return withRegion(withDocuments, 'session-history', '## Session History', history);
}

function listDocuments(lines: string[], active: number, sizes: Map<number, number>): string[] {
  const listed = lines.flatMap((line): [number, number][] => {
    const [, number, size] = /journal-(\d+)\.md`? *\| *~?(\d+)/.exec(line) ?? [];
    return number ? [[Number(number), Number(size)]] : [];
  });
  const rows = [...new Map([...listed, ...sizes])]
    .toSorted(([one], [other]) => other - one)
    .map(
      ([number, size]) => `| \`${journalName(number)}\` | ~${size} | ${number === active ? 'Active' : 'Archived'} |`,
    );
  return [...DOCUMENTS_HEAD, ...rows];
}

function addToHistory(lines: string[], { session, date, title, commits, branch }: JournalEntry): string[] {
  const hashes = commits.slice(-MAX_INDEXED_COMMITS).map(({ hash }) => `\`${hash}\``);
  const cells = [String(session), date, oneLine(title), hashes.join(', ') || '-', `\`${branch}\``];
  const rule = lines.findIndex((line) => /^\|\s*:?-/.test(line));
  const head = rule === -1 ? HISTORY_HEAD : lines.slice(0, rule + 1);
  // An older index has no column for the branch.
  const columns = (head.at(-1) ?? '').split('|').filter((cell) => cell.includes('-')).length;
  const row = cells.slice(0, columns).map((cell) => cell.replaceAll('|', String.raw`\|`));
  return [...head, `| ${row.join(' | ')} |`, ...lines.slice(rule + 1)];
}

function sessionOfRow(row: string): number {
  return Number(/^\| *(\d{1,9}) *\|/.exec(row)?.[1] ?? 0);
}

function countLines(text: string): number {
  return text.replace(/\n$/, '').split('\n').length;
}
