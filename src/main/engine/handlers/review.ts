import type { Assignment } from '#shared/config';
import { UserError } from '#shared/errors';
import type { LabProgress } from '#shared/lab';
import {
  type ChangeRequest,
  type LineComment,
  MAX_COMMENTS,
  MAX_FILE_BYTES,
  type NewComment,
  type WorkName,
} from '#shared/review';
import { hasEnded } from '#shared/run';
import { count } from '#shared/text';
import { assembleTeam } from '../../agents/roles.ts';
import type { DirectInput } from '../../direct/context.ts';
import { proveSandboxOnce } from '../../doctor/examine.ts';
import { fileSize, readFileAt } from '../../git/diff.ts';
import { followedUp } from '../../lab/follow-up.ts';
import type { LabInput } from '../../lab/input.ts';
import { type PlanInput, withRequest } from '../../plan/revision.ts';
import type { ActiveRun } from '../../runs/active-run.ts';
import { subjectOf } from '../../runs/change-requests.ts';
import { loadSettings } from '../../settings/load.ts';
import { deleteComments, insertComment, listComments } from '../../store/comments.ts';
import type { RunRow } from '../../store/schema.ts';
import { newId } from '../../support/ids.ts';
import type { HandlerContext, Handlers } from './context.ts';
import { after, userName } from './runs.ts';
import { findWork, listFiles } from './work.ts';

const MAX_QUOTE_LENGTH = 300;

/** Gives a run's input with one more request in it, or refuses. */
type Amend = (active: ActiveRun, request: ChangeRequest) => unknown;

export const reviewHandlers: Handlers<'comments' | 'addComment' | 'removeComment' | 'requestChanges'> = {
  comments: ({ project }, { run }) => listComments(project.store, run),

  addComment: async (context, { run, task, ...written }) => {
    const { store } = context.project;
    const comment = await anchor(context, { run, task }, written);
    if (listComments(store, run).length >= MAX_COMMENTS) {
      throw new UserError('bad_input', `${MAX_COMMENTS} comments wait to be sent. Send or remove some first.`);
    }
    insertComment(store, run, comment);
    return listComments(store, run);
  },

  removeComment: ({ project }, { run, id }) => {
    deleteComments(project.store, run, [id]);
    return listComments(project.store, run);
  },

  requestChanges: async (context, { note = '', comments: written = [], ...name }) => {
    const { project, runner } = context;
    const { run } = name;
    findWork(context, name);
    const added: LineComment[] = [];
    for (const comment of written) added.push(await anchor(context, name, comment));
    const [who, amend] = await Promise.all([userName(context), amendmentOf(context, name)]);

    const sending = runner.attend(run, (active) => {
      const comments = [...listComments(project.store, run), ...added];
      if (!note && comments.length === 0) {
        throw new UserError('bad_input', 'Say what is to change, in a note or in a comment on a line.');
      }
      const request = { note, comments };
      const input = amend(active, request);
      const subject = comments.length > 0 ? `The work, with ${count(comments.length, 'comment')}` : 'The work';
      project.store.transaction(() => {
        deleteComments(
          project.store,
          run,
          comments.map(({ id }) => id),
        );
        runner.recordUserDecision(run, {
          gate: 'review',
          subject,
          option: 'changes',
          who,
          why: note || subjectOf([request]),
        });
        active.change({ input, progress: null, status: active.run.status === 'paused' ? 'paused' : 'running' });
      });
      return {};
    });
    return after(context, run, sending);
  },
};

async function amendmentOf(context: HandlerContext, { run: id, task }: WorkName): Promise<Amend> {
  const { run } = context.runner.inspect(id);
  if (run.kind === 'plan') return amendPlan;
  if (run.kind === 'pull') throw new UserError('bad_input', 'Ask in a review comment on the pull request instead.');
  if (run.kind === 'memory') throw new UserError('bad_input', 'This run changes only the memory. Edit those files.');
  if (run.kind === 'lab') {
    return (active, request) => followedUp(active.run.input as LabInput, active.progress as LabProgress, request, task);
  }

  const agent = await workerOf(context, run);
  return (active, request): DirectInput => {
    if (active.progress.tip === run.base) {
      throw new UserError('bad_input', 'This run has committed nothing to change. Finish its session first.');
    }
    const input = active.run.input as DirectInput;
    return { ...input, requests: [...input.requests, { ...request, agent }] };
  };
}

/** Of a plan or a direct run. A shell has no agent of its own, so the project's worker stands in. */
export async function workerOf({ project }: HandlerContext, run: RunRow): Promise<Assignment> {
  if (run.kind === 'plan') return (run.input as PlanInput).team.worker;
  const { root } = project.paths;
  const findWorker = async (): Promise<Assignment> => {
    const { roles } = (await loadSettings(project.store, root)).settings;
    return (await assembleTeam({ ...run.settings, roles }, root)).worker;
  };
  const agent = (run.input as DirectInput).agent ?? (await findWorker());
  await proveSandboxOnce(project, { ...run.settings, roles: { worker: agent } });
  return agent;
}

function amendPlan({ run, progress }: ActiveRun, request: ChangeRequest): PlanInput {
  const tasks = progress.kind === 'plan' ? progress.waves.flatMap((wave) => wave.tasks) : [];
  const isOver = hasEnded(run.status) && progress.outcome !== null;
  if (!tasks.some(({ status }) => (isOver ? status === 'done' : status !== 'pending'))) {
    throw new UserError('bad_input', 'This run has no work to change. Revise its plan instead.');
  }
  return withRequest(run.input as PlanInput, request);
}

async function anchor(context: HandlerContext, name: WorkName, comment: NewComment): Promise<LineComment> {
  const { root } = context.project.paths;
  const { path, side, line } = comment;
  const work = findWork(context, name);
  const renamed = side === 'old' ? (await listFiles(root, work)).find((file) => file.path === path) : undefined;
  const [commit, file] = side === 'old' ? [work.from, renamed?.oldPath ?? path] : [work.to, path];
  if ((await fileSize(root, commit, file)) > MAX_FILE_BYTES) {
    throw new UserError('bad_input', `${path} is too large for a comment on a line. Say it in a note.`);
  }

  const text = /(^|\/)\.{0,2}\//.test(path) ? null : await readFileAt(root, commit, file);
  if (text === null) {
    throw new UserError('bad_input', `This work has no file ${path}. Give its path from the repository’s root.`);
  }
  const lines = text.replace(/\r?\n$/, '').split(/\r?\n/);
  const quote = lines[line - 1]?.slice(0, MAX_QUOTE_LENGTH);
  if (quote === undefined) {
    throw new UserError('bad_input', `${path} has ${count(lines.length, 'line')}, so there is no line ${line}.`);
  }
  // A lab's own changes are its leader's, and another may lead by the time that this is sent.
  const { progress } = context.runner.inspect(name.run);
  const task = name.task ?? (progress.kind === 'lab' ? progress.leader : null);
  return { ...comment, id: newId('c', 6), task, quote };
}
