import { UserError } from '#shared/errors';
import { MAX_FILE_BYTES, type Patch } from '#shared/review';
import { countLines } from '#shared/run';
import { fileSize, readFilesPatch } from '../../git/diff.ts';
import { exportReport } from '../../runs/report/export.ts';
import { detail } from '../../runs/views.ts';
import type { Handlers } from './context.ts';
import { findWork, listFiles, type Work } from './work.ts';

const MAX_PATCH_LINES = 500_000;

export const changeHandlers: Handlers<'changes' | 'patch' | 'exportReport'> = {
  changes: (context, name) => listFiles(context.project.paths.root, findWork(context, name)),

  patch: async (context, { path, oldPath, ...name }) => {
    const { root } = context.project.paths;
    const work = findWork(context, name);
    if (path === undefined) return wholePatch(root, work);
    const { from, to } = work;
    const bytes = Math.max(...(await Promise.all([fileSize(root, from, oldPath ?? path), fileSize(root, to, path)])));
    const paths = oldPath ? [oldPath, path] : [path];
    return { bytes, text: bytes > MAX_FILE_BYTES ? null : await readFilesPatch(root, from, to, paths) };
  },

  exportReport: ({ project, runner }, { run, folder }) => exportReport(project, detail(project, runner, run), folder),
};

async function wholePatch(root: string, work: Work): Promise<Patch> {
  const files = await listFiles(root, work);
  const { added, removed } = countLines(files);
  if (added + removed > MAX_PATCH_LINES) {
    const message = `The diff has over ${MAX_PATCH_LINES} lines. Name one file, or run: git diff ${work.from} ${work.to}`;
    throw new UserError('bad_input', message);
  }
  const paths = work.commits ? files.flatMap(({ path, oldPath }) => (oldPath ? [oldPath, path] : path)) : null;
  const text = files.length > 0 ? await readFilesPatch(root, work.from, work.to, paths) : '';
  return { text, bytes: Buffer.byteLength(text) };
}
