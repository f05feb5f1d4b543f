import { MAX_TEXT } from '#shared/api/inputs';
import type { taskInputs } from '#shared/api/tasks';
import { UserError } from '#shared/errors';
import { hasEnded } from '#shared/run';
import type { ListedTask } from '#shared/tasks';
import { count, headline, someOf } from '#shared/text';
import { assembleTeam } from '../../agents/roles.ts';
import { proveSandboxOnce } from '../../doctor/examine.ts';
import { isAncestor, resolveCommit } from '../../git/refs.ts';
import { readStatus } from '../../git/status.ts';
import type { KnowledgeFolder } from '../../knowledge/folder.ts';
import { libraryOf } from '../../knowledge/library.ts';
import { readTaskFile } from '../../knowledge/tasks/list.ts';
import { requireTaskJson, type TaskJson } from '../../knowledge/tasks/task-json.ts';
import type { Project } from '../../lanes/lane.ts';
import { tipRef } from '../../runs/branch.ts';
import { createRun } from '../../runs/create.ts';
import { answerProposal } from '../../runs/memory/additions.ts';
import type { MemoryRunInput } from '../../runs/memory/next.ts';
import { shorten, startMemory } from '../../runs/memory/start.ts';
import { findTask, listTasks, requireKnowledge } from '../../runs/memory/task-list.ts';
import { scopeMatcher, scopeProblem } from '../../runs/scope.ts';
import { loadSettings } from '../../settings/load.ts';
import { findRunTask } from '../../store/run-tasks.ts';
import { getRun } from '../../store/runs.ts';
import type { Handlers } from './context.ts';
import { startPlanRun } from './plans.ts';
import { trustedSettings } from './project.ts';
import { after, userName } from './runs.ts';

export const taskHandlers: Handlers<keyof typeof taskInputs> = {
  listTasks: ({ project }) => listTasks(project),

  startTask: async (context, { task: name, ...options }) => {
    const { project, runner } = context;
    const task = findTask(project, name);
    const { json, prd } = readTask(project, task);
    if (task.next === null) throw alreadyCompleted(task);
    if (task.run && getRun(project.store, task.run).status !== 'partial') {
      return after(context, task.run, runner.resume(task.run));
    }

    const base = options.base ?? (options.snapshot ? undefined : await findEarlierWork(project, task));
    const request = [
      task.title,
      task.next === 'continue' && 'This task was begun earlier. Find what is already done, and plan only the rest.',
      json.description,
      shorten(prd, MAX_TEXT),
    ];
    const adopted = { name: task.name, title: headline(task.title, 300), prd };
    const start = { ...options, base, request: request.filter(Boolean).join('\n\n').trim() };
    return startPlanRun(context, start, adopted);
  },

  finishTask: async (context, { task: name, summary }) => {
    const { project, runner } = context;
    const folder = requireKnowledge(project);
    const task = findTask(project, name);
    const { json, prd } = readTask(project, task);
    const run = task.run ? getRun(project.store, task.run) : null;
    if (task.isArchived || run?.status === 'done') throw alreadyCompleted(task);
    if (run && !hasEnded(run.status)) {
      throw new UserError('bad_input', `Run ${run.id} is at work on ${task.name}, and finishes it. Or stop that run.`);
    }
    if (!task.path) {
      throw new UserError('bad_input', `${task.name} is not in your checkout. Merge its branch, or continue it.`);
    }

    const notes = await refuseUncommittedWork(folder, json);
    const adopted = { name: task.name, title: headline(task.title, 300), prd };
    const memory = await startMemory(project.store, folder, { adopted });
    const input: MemoryRunInput = { memory, summary: summary || json.description || task.title, notes };
    // It starts no process, so the settings need no trust.
    const { settings } = await loadSettings(project.store, folder.root);
    const id = await createRun(project, { kind: 'memory', title: `Finish ${adopted.title}`, input, settings });
    return after(context, id, runner.attend(id));
  },

  startScout: async (context, { note = '' }) => {
    const { project, runner } = context;
    const folder = requireKnowledge(project);
    const trusted = await trustedSettings(project);
    const { scout } = await assembleTeam(trusted, folder.root);
    const settings = { ...trusted, roles: { scout } };
    await proveSandboxOnce(project, settings);
    const input: MemoryRunInput = { memory: await startMemory(project.store, folder), scout, note };
    const id = await createRun(project, { kind: 'memory', title: 'Draft the specs', input, settings });
    return after(context, id, runner.attend(id));
  },

  answerProposal: async (context, answer) => {
    const { project, runner } = context;
    const answering = answerProposal(project, runner, answer, await userName(context));
    return after(
      context,
      answer.run,
      answering.then(() => libraryOf(project).changed()),
    );
  },
};

/** Refuses a task that cannot be read. One that only a run has is read from that run. */
function readTask({ paths: { root }, store }: Project, { path, run }: ListedTask): { json: TaskJson; prd: string } {
  if (path === null) return { json: {}, prd: findRunTask(store, run ?? '')?.prd ?? '' };
  const file = `${path}/task.json`;
  const source = readTaskFile(root, file);
  if (source === null) throw new UserError('bad_input', `${file} is missing. Restore it.`);
  return { json: requireTaskJson(source, file), prd: readTaskFile(root, `${path}/prd.md`) ?? '' };
}

function alreadyCompleted({ name, run, isArchived }: ListedTask): UserError {
  const remedy =
    run && !isArchived ? `Merge the branch of run ${run}, or ask that run for changes.` : 'Start a run for new work.';
  return new UserError('bad_input', `${name} is completed. ${remedy}`);
}

/** The ref of the task's unmerged work, if it has any. */
async function findEarlierWork({ paths: { root } }: Project, task: ListedTask): Promise<string | undefined> {
  if (task.next !== 'continue') return undefined;
  const branch = task.branch ? await resolveCommit(root, `refs/heads/${task.branch}`) : null;
  const tip = task.run ? await resolveCommit(root, tipRef(task.run)) : null;
  // The user may have added to the run's branch, or kept it from following the run.
  const isOnBranch = branch !== null && (tip === null || (await isAncestor(root, tip, branch)));
  const [name, commit] = isOnBranch ? [task.branch, branch] : [task.run && tipRef(task.run), tip];
  return name && commit && !(await isAncestor(root, commit, 'HEAD')) ? name : undefined;
}

/** Returns a note on what is uncommitted and is not the task's. A task that names no files may own any. */
async function refuseUncommittedWork({ root, name }: KnowledgeFolder, { relatedFiles }: TaskJson): Promise<string[]> {
  const { changed, untracked } = await readStatus(root);
  const dirty = [...changed, ...untracked].filter((path) => !path.startsWith(`${name}/`));
  const globs = (relatedFiles ?? []).filter((glob) => !scopeProblem(glob));
  const own = globs.length > 0 ? dirty.filter(scopeMatcher(globs)) : dirty;
  if (own.length > 0) {
    const otherwise =
      globs.length > 0 ? '' : ' If these are not its work, list its files in relatedFiles of its task.json.';
    throw new UserError('bad_input', `The task’s work is uncommitted: ${someOf(own)}. Commit it first.${otherwise}`);
  }
  return dirty.length > 0
    ? [`It leaves out ${count(dirty.length, 'uncommitted file')} of other work: ${someOf(dirty)}.`]
    : [];
}
