// The task, the selected specs and the workflow, as they are on disk now.
import { join } from 'node:path';
import type { FileProblem } from '#shared/knowledge';
import type { Piece } from '../../knowledge/budget.ts';
import { type KnowledgeFolder, readInside } from '../../knowledge/folder.ts';
import { type Document, type Library, statOrNull } from '../../knowledge/library.ts';
import { sectionOf } from '../../knowledge/markdown.ts';
import type { TaskContext } from '../task-context.ts';
import { type Choice, isIndex } from './select.ts';

const CHECKLIST = /pre-?\s?development checklist/i;
const QUALITY_CHECK = /quality check/i;
const OPENING_LENGTH = 1200;

export interface Sources {
  library: Library;
  folder: KnowledgeFolder;
  /** The lane's worktree. Null for a preview. */
  worktree: string | null;
}

/** `version` tells whether a conversation already has it. `load` is called only for one that it has not. */
export interface Offer extends Pick<Piece, 'source' | 'reason' | 'place'> {
  version: string;
  load: () => Pick<Piece, 'text' | 'shorter' | 'isExcerpt'>;
  /** A spec is named on every turn. */
  isSpec: boolean;
}

export function taskOffers(sources: Sources, { path, prd, research }: TaskContext): Offer[] {
  const notes = [
    { source: `${path}/prd.md`, reason: 'the task’s requirements', text: prd.trim() },
    { source: `${path}/research/`, reason: 'the lead’s research notes', text: research.trim() },
  ];
  return notes
    .filter(({ text }) => text)
    .map(({ source, reason, text }) => {
      const note = `Only the first ${OPENING_LENGTH} of its ${text.length} characters fit here.`;
      const shorter = { text: text.slice(0, OPENING_LENGTH).toWellFormed(), note };
      const document = sources.library.document(source);
      const place = document?.text ? () => placeOf(sources, source, document) : undefined;
      return { source, reason, place, version: text, isSpec: false, load: () => ({ text, shorter }) };
    });
}

export function workflowOffers(sources: Sources): Offer[] {
  const source = `${sources.folder.name}/workflow.md`;
  const document = sources.library.document(source);
  const text = sources.library.workflow(sources.folder)?.body;
  if (!document || !text) return [];
  const place = (): string => placeOf(sources, source, document);
  return [{ source, reason: 'how work is done here', place, version: text, isSpec: false, load: () => ({ text }) }];
}

export function specOffer(sources: Sources, { path, reason, give }: Choice): Offer | FileProblem {
  const { library, folder, worktree } = sources;
  const isKnowledge = path.startsWith(`${folder.name}/`);
  const isInLane = (): boolean => worktree === null || statOrNull(join(worktree, path)) !== null;
  // Outside the knowledge folder, a file that the lane lacks is ignored or uncommitted, and so is the user's own.
  const mayRead = isKnowledge || (give !== 'path' && isInLane());
  const document = mayRead && !path.endsWith('/') ? library.document(path) : null;

  if (!document) {
    if (isInLane()) return { source: path, reason, version: '', isSpec: true, load: () => ({}) };
    return { file: path, line: null, message: 'The lane has no such file. Commit it, or correct its path.' };
  }
  if (document.text === null && document.problems[0]) return document.problems[0];
  const mayGive = (): boolean => isKnowledge || worktree === null || hasText(worktree, path, document.text);
  return {
    source: path,
    reason,
    version: document.version,
    isSpec: true,
    place: () => placeOf(sources, path, document),
    load: () => (give !== 'path' && mayGive() ? textOf(path, document, give) : {}),
  };
}

/** Where the two differ, the checkout's copy is another version, or a private file of the same name. */
function hasText(worktree: string, path: string, text: string | null): boolean {
  try {
    return readInside(worktree, path) === text;
  } catch {
    return false;
  }
}

function textOf(path: string, { body }: Document, give: Choice['give']): ReturnType<Offer['load']> {
  const qualityCheck = give === 'quality check' ? sectionOf(body, QUALITY_CHECK) : null;
  if (qualityCheck) return { text: qualityCheck, isExcerpt: true };
  const checklist = isIndex(path) ? sectionOf(body, CHECKLIST) : null;
  return { text: body, shorter: checklist ? { text: checklist, note: 'Only its checklist fits here.' } : undefined };
}

/** A lane has the knowledge folder as it was committed. Where that is out of date, the checkout's copy is named. */
export function placeOf({ folder, worktree }: Sources, path: string, document: Document | null): string {
  if (worktree === null || !document || !path.startsWith(`${folder.name}/`)) return path;
  const copy = statOrNull(join(worktree, path));
  return copy?.size === document.size && copy.mtimeMs >= document.modifiedAt ? path : join(folder.root, path);
}
