// An agent's edits to the specs as diffs, and those diffs applied: on the run's branch, or to the checkout.
import { z } from 'zod';
import { errorMessage, UserError } from '#shared/errors';
import { text } from '#shared/lenient';
import type { SpecChange, SpecProposal } from '#shared/tasks';
import { headline, someOf } from '#shared/text';
import { findIgnored, FolderEdit } from '../../git/folder-edit.ts';
import { writeInside } from '../../knowledge/edit.ts';
import { cleanText, inStyleOf, readRawInside, repositoryPath, resolveInside } from '../../knowledge/folder.ts';
import { addParagraph } from '../../knowledge/tasks/regions.ts';
import { digest } from '../../support/paths.ts';
import { projectMask } from '../report/secrets.ts';
import type { Step } from '../step.ts';
import type { Added } from './actions.ts';
import { commitEdit } from './task-commit.ts';

const MAX_FILES = 40;
const MAX_TEXT_LENGTH = 32 * 1024;
const MAX_DIFFED_LINES = 5000;

const editSchema = z.object({
  path: text.max(300),
  reason: z.string().nullish(),
  append: z.string().max(MAX_TEXT_LENGTH).nullish(),
  content: z.string().max(MAX_TEXT_LENGTH).nullish(),
});

export const specEditsSchema = z.object({ summary: z.string().nullish(), files: z.array(editSchema).max(MAX_FILES) });

type SpecEdit = z.output<typeof editSchema>;

export interface DraftRequest {
  /** The commit that accepting it would add to. Null for a proposal that is for the checkout. */
  onto: string | null;
  folder: string;
  edits: SpecEdit[];
}

export interface Draft extends Pick<SpecProposal, 'destination' | 'files'> {
  /** Each a path, with why it was left out. */
  refused: string[];
}

export interface CommitProposalRequest {
  onto: string;
  folder: string;
  proposal: SpecProposal;
}

export async function draftProposal({ project, run }: Step, { onto, folder, edits }: DraftRequest): Promise<Draft> {
  const { root } = project.paths;
  const refused: string[] = [];
  const byPath = Map.groupBy(edits, ({ path }) => repositoryPath(path) ?? path);
  for (const path of byPath.keys()) {
    const problem = pathProblem(root, folder, path);
    if (!problem) continue;
    refused.push(`${headline(path, 100)} (${problem})`);
    byPath.delete(path);
  }

  const branch = onto === null ? null : await branchToCommitOn(root, onto, folder, [...byPath.keys()]);
  const mask = await projectMask(root, run.settings.copy);
  const files: SpecChange[] = [];
  for (const [path, own] of byPath) {
    const raw = branch ? await branch.read(path) : readRawInside(root, path);
    const after = own.reduce(
      (result, { content, append }) => {
        const replaced = content ? asLines(mask(content)) : result;
        return append?.trim() ? addParagraph(replaced, asLines(mask(append))) : replaced;
      },
      cleanText(raw ?? ''),
    );
    if (after === cleanText(raw ?? '')) continue;
    const reason = headline(mask(own.map((edit) => edit.reason ?? '').join(' ')), 500);
    const change = await describeChange(path, raw === null ? null : cleanText(raw), after);
    if (change) files.push({ ...change, reason });
    else refused.push(`${path} (it changes over ${MAX_DIFFED_LINES} lines)`);
  }
  return { destination: branch ? 'branch' : 'checkout', files, refused };
}

function pathProblem(root: string, folder: string, path: string): string | null {
  const isSpec =
    path.startsWith(`${folder}/spec/`) &&
    /^(\/[\p{L}\p{N}_@][\p{L}\p{M}\p{N} _@.+-]*)+\.md$/u.test(path.slice(folder.length));
  if (!isSpec || /\.md\//.test(path)) return `only Markdown files under ${folder}/spec/ may be proposed`;
  try {
    if (resolveInside(root, path) !== resolveInside(root, folder) + path.slice(folder.length))
      return 'it is behind a link';
    readRawInside(root, path);
    return null;
  } catch (error) {
    return errorMessage(error);
  }
}

/** Null when git does not have the memory or one of these specs, so that a commit would clash with the checkout. */
async function branchToCommitOn(
  root: string,
  onto: string,
  folder: string,
  paths: string[],
): Promise<FolderEdit | null> {
  const [edit, ignored] = await Promise.all([FolderEdit.open(root, onto, folder), findIgnored(root, paths)]);
  const fits = (path: string): boolean =>
    edit.canWrite(path) && (edit.entries.has(path) || (!ignored.has(path) && readRawInside(root, path) === null));
  return edit.entries.has(`${folder}/workflow.md`) && paths.every(fits) ? edit : null;
}

function asLines(written: string): string {
  return `${cleanText(written).replaceAll('\0', '').toWellFormed().replace(/^\n+/, '').trimEnd()}\n`;
}

async function describeChange(
  path: string,
  before: string | null,
  after: string,
): Promise<Omit<SpecChange, 'reason'> | null> {
  const { structuredPatch } = await import('diff');
  const options = { context: 3, maxEditLength: MAX_DIFFED_LINES };
  const hunks = structuredPatch(path, path, before ?? '', after, '', '', options)?.hunks;
  if (!hunks) return null;
  const range = (start: number, length: number): string => `${length === 0 ? start - 1 : start},${length}`;
  const body = hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
    `@@ -${range(oldStart, oldLines)} +${range(newStart, newLines)} @@`,
    ...lines,
  ]);
  const origin = before === null ? ['new file mode 100644', '--- /dev/null'] : [`--- a/${path}`];
  return {
    path,
    patch: `${[`diff --git a/${path} b/${path}`, ...origin, `+++ b/${path}`, ...body].join('\n')}\n`,
    added: body.filter((line) => line.startsWith('+')).length,
    removed: body.filter((line) => line.startsWith('-')).length,
    after: digest(after),
  };
}

/** The file's new text. Null when it has changed so that the patch no longer fits. */
async function applyChange(raw: string | null, { patch, after }: SpecChange): Promise<string | null> {
  const before = cleanText(raw ?? '');
  if (digest(before) === after) return raw;
  // A patch with no context fits anything.
  if (before !== '' && /^@@ -0,0 /m.test(patch)) return null;
  const changed = (await import('diff')).applyPatch(before, patch);
  return changed === false ? null : inStyleOf(raw, changed);
}

export async function commitProposal(step: Step, { onto, folder, proposal }: CommitProposalRequest): Promise<Added> {
  const { root } = step.project.paths;
  const edit = await FolderEdit.open(root, onto, `${folder}/spec`);
  const mask = await projectMask(root, step.run.settings.copy);
  const stale: string[] = [];
  for (const change of proposal.files) {
    const changed = await applyChange(await edit.read(change.path), change);
    if (changed === null) stale.push(change.path);
    else edit.set(change.path, changed);
  }
  const note = `The spec update that you accepted no longer fits ${someOf(stale)}, so that part is not on the branch.`;
  const subject = headline(`docs(spec): ${mask(proposal.summary) || 'record what the run taught'}`);
  return { commit: await commitEdit(step, edit, subject), notes: stale.length > 0 ? [note] : [] };
}

/** Writes nothing unless every file fits. */
export async function writeProposal(root: string, { files }: SpecProposal): Promise<void> {
  const written = new Map<string, string>();
  for (const change of files) {
    const changed = await applyChange(readRawInside(root, change.path), change);
    if (changed === null) {
      const message = `${change.path} has changed since this was proposed, so nothing was written. Undo that change, or drop the proposal.`;
      throw new UserError('bad_input', message);
    }
    written.set(change.path, changed);
  }
  for (const [path, changed] of written) writeInside(root, path, changed);
}
