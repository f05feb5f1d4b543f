// What a new run takes from the project's memory.
import type { KnowledgeFolder } from '../../knowledge/folder.ts';
import { runMark } from '../../knowledge/journal/entry.ts';
import { listDevelopers, readDeveloper, readRecentEntries } from '../../knowledge/journal/read.ts';
import type { Store } from '../../store/open.ts';
import { listJournalled } from '../../store/run-tasks.ts';
import { getRun } from '../../store/runs.ts';
import type { MemoryInput } from './input.ts';

const RECENT_ENTRIES = 3;
const MAX_ENTRY_LENGTH = 2500;

export async function startMemory(
  store: Store,
  folder: KnowledgeFolder,
  { adopted = null, parent = null }: Partial<Pick<MemoryInput, 'adopted' | 'parent'>> = {},
): Promise<MemoryInput> {
  const developer = await readDeveloper(folder);
  const journal = recentJournal(store, folder, developer);
  return { folder: folder.name, root: folder.root, developer, journal, adopted, parent, additions: [] };
}

/** The developer's own last entries, with those of runs that are not merged yet. With none, the team's. */
function recentJournal(store: Store, folder: KnowledgeFolder, developer: string): string {
  const merged = readRecentEntries(folder, developer);
  const unmerged = listJournalled(store, developer, RECENT_ENTRIES)
    .filter(({ run }) => getRun(store, run).discardedAt === null)
    .filter(({ run }) => !merged.some(({ text }) => text.includes(runMark(run))))
    .map(({ session, journalEntry }) => ({
      session: session ?? 0,
      text: `(This entry is not in the checkout, so its work may not be merged.)\n${journalEntry ?? ''}`.trim(),
    }));
  const own = [...merged, ...unmerged].toSorted((one, other) => one.session - other.session);
  return (own.length > 0 ? own : teamEntries(folder))
    .slice(-RECENT_ENTRIES)
    .map(({ text }) => shorten(text))
    .join('\n\n');
}

function teamEntries(folder: KnowledgeFolder): { text: string }[] {
  const dateOf = ({ text }: { text: string }): string => /^\*\*Date\*\*: *(\S+)/m.exec(text)?.[1] ?? '';
  return listDevelopers(folder)
    .flatMap((name) => readRecentEntries(folder, name).slice(-RECENT_ENTRIES))
    .toSorted((one, other) => dateOf(one).localeCompare(dateOf(other)));
}

export function shorten(text: string, limit: number = MAX_ENTRY_LENGTH): string {
  return text.length <= limit ? text : `${text.slice(0, limit).toWellFormed()}\n(The rest is left out.)`;
}
