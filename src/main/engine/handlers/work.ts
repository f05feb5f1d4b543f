// Which commits hold the work of a run, or of one of its tasks.
import { UserError } from '#shared/errors';
import type { ChangedFile, WorkName } from '#shared/review';
import { isBookkeeping } from '#shared/tasks';
import { someOf } from '#shared/text';
import { listChangedFiles, listChanges } from '../../git/diff.ts';
import type { HandlerContext } from './context.ts';

export interface Work {
  from: string;
  /** The same as `from` until there is any. */
  to: string;
  /** Set where other tasks' commits lie in between: the task's own. */
  commits?: string[];
}

/** A task's work is its commits on the run's branch, or its latest attempt until it has landed. */
export function findWork({ runner }: HandlerContext, { run: id, task }: WorkName): Work {
  const { run, progress } = runner.inspect(id);
  if (task === undefined) return { from: progress.kind === 'pull' ? progress.forkPoint : run.base, to: progress.tip };
  if (progress.kind === 'lab') {
    return { from: run.base, to: findNamed(progress.units, task, (unit) => unit.id).commit ?? run.base };
  }
  const tasks = progress.kind === 'plan' ? progress.waves.flatMap((wave) => wave.tasks) : [];
  const state = findNamed(tasks, task, (each) => each.task.id);
  const commits = state.status === 'done' ? state.commits : [state.attempt ?? []].flat();
  const last = commits.at(-1);
  if (!last) return { from: progress.tip, to: progress.tip };
  return { from: `${commits[0]}^`, to: last, commits: commits.length > 1 ? commits : undefined };
}

export async function listFiles(root: string, { from, to, commits }: Work): Promise<ChangedFile[]> {
  const files = await listChangedFiles(root, from, to);
  if (!commits)
    return files.toSorted((one, other) => Number(isBookkeeping(one.path)) - Number(isBookkeeping(other.path)));
  const own = await Promise.all(commits.map((commit) => listChanges(root, `${commit}^`, commit)));
  const paths = new Set(own.flat().map(({ path }) => path));
  return files.filter(({ path, oldPath }) => paths.has(path) || paths.has(oldPath ?? path));
}

function findNamed<Item>(items: Item[], wanted: string, idOf: (item: Item) => string): Item {
  const found = items.find((item) => idOf(item) === wanted);
  if (found) return found;
  const remedy = items.length > 0 ? `Name one of ${someOf(items.map(idOf), 20)}.` : 'Leave the task out.';
  throw new UserError('not_found', `This run has no task or hypothesis "${wanted}". ${remedy}`);
}
