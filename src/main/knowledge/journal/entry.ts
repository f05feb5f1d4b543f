// One session of a journal, in Trellis's format.
import { headline } from '#shared/text';

const MAX_ITEMS = 30;
const MAX_ITEM_LENGTH = 300;
const MAX_PARAGRAPH_LENGTH = 2000;
const HEADING = /^## Session (\d{1,9}):/;

export interface JournalEntry {
  session: number;
  run: string;
  date: string;
  title: string;
  package: string | null;
  branch: string;
  summary: string;
  changes: string[];
  commits: { hash: string; subject: string }[];
  testing: string;
  isCompleted: boolean;
  nextSteps: string[];
}

export function oneLine(text: string, limit: number = MAX_ITEM_LENGTH): string {
  return headline(text.replaceAll(/\s+/g, ' '), limit);
}

/**
 * A union merge interleaves two entries that share their last line, or more than three lines in a row.
 * So every section has a line of its own, and the commits are a list, not a table.
 */
export function formatEntry(entry: JournalEntry): string {
  const title = oneLine(entry.title);
  const facts = { Date: entry.date, Task: title, Package: entry.package, Branch: `\`${entry.branch}\`` };
  const sections = {
    Summary: paragraph(entry.summary),
    'Main Changes': list(entry.changes),
    'Git Commits': list(entry.commits.map(({ hash, subject }) => `\`${hash}\` ${subject}`)),
    Testing: paragraph(entry.testing),
    Status: `${entry.isCompleted ? '[OK] **Completed**' : '**Partial**'}, in run ${entry.run}`,
    'Next Steps': list(entry.nextSteps),
  };
  const blocks = [
    `## Session ${entry.session}: ${title}`,
    Object.entries(facts)
      .flatMap(([name, value]) => (value ? `**${name}**: ${oneLine(value)}` : []))
      .join('\n'),
    ...Object.entries(sections).flatMap(([name, body]) => (body ? `### ${name}\n\n${body}` : [])),
    runMark(entry.run),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function runMark(run: string): string {
  return `<!-- espalier-run: ${run} -->`;
}

export function splitEntries(journal: string): { session: number; text: string }[] {
  return journal.split(/^(?=## Session \d)/m).flatMap((text) => {
    const session = HEADING.exec(text)?.[1];
    return session ? [{ session: Number(session), text: text.trim() }] : [];
  });
}

function paragraph(text: string): string {
  return oneLine(text, MAX_PARAGRAPH_LENGTH).replace(/^[#`~<]/, String.raw`\$&`);
}

function list(items: string[]): string {
  const rest = items.length > MAX_ITEMS ? [`and ${items.length - MAX_ITEMS} more`] : [];
  return [...items.slice(0, MAX_ITEMS), ...rest].map((item) => `- ${oneLine(item)}`).join('\n');
}
