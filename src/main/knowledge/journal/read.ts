// The journals in the checkout. One that cannot be read counts as empty: it is never written to there.
import { readUserName } from '../../git/identity.ts';
import { cleanText, type KnowledgeFolder, readRawInside } from '../folder.ts';
import { listFolder } from '../tasks/list.ts';
import { type Journal, journalName, journalNumbers } from './append.ts';
import { splitEntries } from './entry.ts';

/** The name in Trellis's `.developer`, or else the user's git name, as a folder's name. */
export async function readDeveloper({ root, name }: KnowledgeFolder): Promise<string> {
  const chosen = /^[ \t]*name[ \t]*=(.*)$/im.exec(cleanText(readOrNull(root, `${name}/.developer`) ?? ''))?.[1]?.trim();
  if (chosen && /^[^./\\\p{Cc}][^/\\\p{Cc}]{0,79}$/u.test(chosen)) return chosen;
  const words = (chosen || (await readUserName(root))).toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu);
  return words?.join('-').slice(0, 60).toWellFormed() ?? 'developer';
}

export function workspacePath(folder: string, developer: string): string {
  return `${folder}/workspace/${developer}`;
}

export function readJournal({ root, name }: KnowledgeFolder, developer: string): Journal {
  const path = workspacePath(name, developer);
  const [number] = journalNumbers(listFolder(root, path).map((entry) => entry.name));
  const raw = number === undefined ? null : readOrNull(root, `${path}/${journalName(number)}`);
  const active = number === undefined || raw === null ? null : { number, raw };
  return { developer, active, index: readOrNull(root, `${path}/index.md`) };
}

/** The entries of a developer's last two files, oldest first. */
export function readRecentEntries({ root, name }: KnowledgeFolder, developer: string): ReturnType<typeof splitEntries> {
  const path = workspacePath(name, developer);
  const numbers = journalNumbers(listFolder(root, path).map((entry) => entry.name)).slice(0, 2);
  return numbers
    .toReversed()
    .flatMap((number) => splitEntries(cleanText(readOrNull(root, `${path}/${journalName(number)}`) ?? '')));
}

export function listDevelopers({ root, name }: KnowledgeFolder): string[] {
  return listFolder(root, `${name}/workspace`).flatMap((entry) => (entry.isDirectory() ? entry.name : []));
}

function readOrNull(root: string, path: string): string | null {
  try {
    return readRawInside(root, path);
  } catch {
    return null;
  }
}
