// Reading, searching and saving the knowledge folder's files for the user.
import { mkdirSync } from 'node:fs';
import { dirname } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { UserError } from '#shared/errors';
import type { KnowledgeFile, SearchHit } from '#shared/knowledge';
import { digest } from '../support/paths.ts';
import {
  cleanText,
  inStyleOf,
  knowledgeFolder,
  MAX_FILE_BYTES,
  readRawInside,
  repositoryPath,
  resolveInside,
} from './folder.ts';
import { KNOWLEDGE_PATH, type Library } from './library.ts';

const MAX_HITS = 200;
const MAX_HITS_IN_A_FILE = 5;
const EXCERPT = { before: 30, length: 160 };

export function readKnowledgeFile(root: string, typed: string): KnowledgeFile | null {
  const path = knowledgePath(root, typed);
  const raw = readRawInside(root, path);
  return raw === null ? null : { path, text: cleanText(raw), version: digest(raw) };
}

/** Synchronous from the comparison to the rename, so that two saves cannot both pass it. */
export function saveKnowledgeFile(root: string, typed: string, text: string, version: string | null): KnowledgeFile {
  const path = knowledgePath(root, typed);
  const raw = readRawInside(root, path);
  if ((raw === null ? null : digest(raw)) !== version) {
    const cause = version === null ? 'already exists' : 'has changed on disk since it was read';
    throw new UserError('bad_input', `${path} ${cause}, so nothing was saved. Read it again first.`);
  }
  const styled = inStyleOf(raw, cleanText(text));
  if (Buffer.byteLength(styled) > MAX_FILE_BYTES) {
    throw new UserError('bad_input', `${path} would be over the limit of 2 MB. Split it.`);
  }
  writeInside(root, path, styled);
  return { path, text: cleanText(text), version: digest(styled) };
}

export function writeInside(root: string, path: string, text: string): void {
  const real = resolveInside(root, path);
  mkdirSync(dirname(real), { recursive: true });
  writeFileAtomic.sync(real, text);
}

/** The path may be from the repository's root, or from the knowledge folder. */
function knowledgePath(root: string, typed: string): string {
  const { name } = knowledgeFolder(root);
  const plain = repositoryPath(typed) ?? '';
  const inner = plain.startsWith(`${name}/`) ? plain.slice(name.length + 1) : plain;
  if (KNOWLEDGE_PATH.test(inner)) return `${name}/${inner}`;
  throw new UserError(
    'bad_input',
    `${typed} is not a file of the project’s memory. Give workflow.md, or a .md file under spec/, tasks/ or workspace/.`,
  );
}

/** Finds the query as plain text, in any letter case. */
export async function searchKnowledge(
  library: Library,
  query: string,
): Promise<{ hits: SearchHit[]; hasMore: boolean }> {
  const wanted = query.toLowerCase();
  const hits: SearchHit[] = [];
  for await (const [path, { text }] of library.documents((await library.snapshot()).files)) {
    const inText = hitsIn(path, text ?? '', wanted);
    const isNamed = path.slice(path.indexOf('/')).toLowerCase().includes(wanted);
    hits.push(...(inText.length === 0 && isNamed ? [{ path, line: null, text: '' }] : inText));
    if (hits.length > MAX_HITS) break;
  }
  return { hits: hits.slice(0, MAX_HITS), hasMore: hits.length > MAX_HITS };
}

function hitsIn(path: string, text: string, wanted: string): SearchHit[] {
  if (!text.toLowerCase().includes(wanted)) return [];
  const hits = text.split('\n').flatMap((line, index) => {
    const at = line.toLowerCase().indexOf(wanted);
    if (at === -1) return [];
    const from = Math.max(0, at - EXCERPT.before);
    const excerpt = line.slice(from, from + EXCERPT.length).trim();
    return [{ path, line: index + 1, text: `${from > 0 ? '…' : ''}${excerpt.toWellFormed()}` }];
  });
  return hits.slice(0, MAX_HITS_IN_A_FILE);
}
