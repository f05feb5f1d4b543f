// What is added to a run's memory after Finish. The run's own loop commits it, so it survives a crash.
import { UserError } from '#shared/errors';
import type { Progress } from '#shared/progress';
import { proposalOf, type RunMemory } from '#shared/tasks';
import { count } from '#shared/text';
import { resolveCommit } from '../../git/refs.ts';
import type { Project } from '../../lanes/lane.ts';
import { findRunTask, updateRunTask } from '../../store/run-tasks.ts';
import type { RunRow } from '../../store/schema.ts';
import { tipRef } from '../branch.ts';
import { refuseIfDiscarded, type Runner } from '../runner.ts';
import { type Addition, memoryOf, withAddition } from './input.ts';
import { writeProposal } from './proposal.ts';

interface Answer {
  run: string;
  accept: boolean;
  proposal?: string;
}

export async function answerProposal(project: Project, runner: Runner, answer: Answer, who: string): Promise<void> {
  const { run: id, accept } = answer;
  const seen = runner.inspect(id);
  refuseIfDiscarded(seen.run);
  const { status: _status, ...proposal } = requireWaiting(seen.progress, answer);
  if (accept && proposal.destination === 'checkout') await writeProposal(project.paths.root, proposal);

  await runner.attend(id, ({ run, progress }) => {
    requireWaiting(progress, { ...answer, proposal: proposal.id });
    const subject = `The proposed change to ${count(proposal.files.length, 'spec')}`;
    const option = accept ? 'accept' : 'drop';
    runner.recordUserDecision(id, { gate: 'specs', subject, option, who, why: proposal.summary || subject });
    return add(run, { proposal, isAccepted: accept }, accept && proposal.destination === 'branch');
  });
}

/**
 * Puts a pull request's URL in the run's task, in a commit on top of its branch. Returns the run's tip, to push.
 * A run that has not finished gets that commit at Finish, and a run with no task is left as it is.
 */
export async function recordPullRequest(project: Project, runner: Runner, id: string, url: string): Promise<string> {
  const { run } = runner.inspect(id);
  const isNew = (input: unknown): boolean =>
    memoryOf(input)?.additions.findLast((addition) => 'pullUrl' in addition)?.pullUrl !== url;
  if (findRunTask(project.store, id) && isNew(run.input)) {
    const hasFinished = isFinished(run);
    updateRunTask(project.store, id, { pullUrl: url });
    await runner.attend(id, (active) => add(active.run, { pullUrl: url }, true));
    if (hasFinished) await runner.rested(id);
  }
  return (await resolveCommit(project.paths.root, tipRef(id))) ?? run.base;
}

function add(run: RunRow, addition: Addition, commits: boolean): Partial<RunRow> {
  return { input: withAddition(run.input, addition), status: commits && isFinished(run) ? 'running' : run.status };
}

function isFinished({ status }: RunRow): boolean {
  return status === 'done' || status === 'partial';
}

function requireWaiting(progress: Progress, { run, proposal: id }: Answer): NonNullable<RunMemory['proposal']> {
  const proposal = proposalOf(progress);
  if (!proposal) throw new UserError('not_found', `Run ${run} has no spec proposal.`);
  if (id !== undefined && id !== proposal.id) {
    throw new UserError('bad_input', `Run ${run} has made another proposal since. Read that one first.`);
  }
  if (proposal.status !== 'waiting') throw new UserError('bad_input', `This proposal was already ${proposal.status}.`);
  return proposal;
}
