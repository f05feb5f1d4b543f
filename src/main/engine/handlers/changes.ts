import type { FileChange } from '#shared/run';
import { listChanges, readPatch } from '../../git/diff.ts';
import { exportReport } from '../../runs/report/export.ts';
import { detail } from '../../runs/views.ts';
import type { HandlerContext, Handlers } from './context.ts';

const MAX_PATCH_LENGTH = 1024 * 1024;

export const changeHandlers: Handlers<'changes' | 'patch' | 'exportReport'> = {
  changes: async (context, { run, task }) => {
    const { root } = context.project.paths;
    const lists = await Promise.all(rangesOf(context, run, task).map(([from, to]) => listChanges(root, from, to)));
    const byPath = Map.groupBy(lists.flat(), ({ path }) => path);
    return [...byPath.values()].map((changes) => changes.reduce(addChanges));
  },

  patch: async (context, { run, task, path }) => {
    const { root } = context.project.paths;
    const patches = await Promise.all(
      rangesOf(context, run, task).map(([from, to]) => readPatch(root, from, to, path)),
    );
    const text = patches.join('');
    return { text: text.slice(0, MAX_PATCH_LENGTH), truncated: text.length > MAX_PATCH_LENGTH };
  },

  exportReport: ({ project, runner }, { run, folder }) => exportReport(project, detail(project, runner, run), folder),
};

/** The whole run is one range. A task is one for each of its commits, or its latest attempt until it has landed. */
function rangesOf({ runner }: HandlerContext, id: string, taskId: string | undefined): [from: string, to: string][] {
  const { run, progress } = runner.inspect(id);
  if (taskId === undefined || progress.kind !== 'plan') return [[run.base, progress.tip]];
  const state = progress.waves.flatMap(({ tasks }) => tasks).find(({ task }) => task.id === taskId);
  const commits = state?.status === 'done' ? state.commits : [state?.attempt ?? []].flat();
  return commits.map((commit) => [`${commit}^`, commit]);
}

function addChanges(sum: FileChange, change: FileChange): FileChange {
  return { path: sum.path, added: sum.added + change.added, removed: sum.removed + change.removed };
}
