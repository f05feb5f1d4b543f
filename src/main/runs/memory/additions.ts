// What is added to a run's memory after Finish. The run's own loop commits it, so it survives a crash.
import { UserError } from '#shared/errors';
import type { Progress } from '#shared/progress';
import { proposalOf, type RunMemory } from '#shared/tasks';
import { count } from '#shared/text';
import { resolveCommit } from '../../git/refs.ts';
import { isCheckedOut } from '../../git/worktree.ts';
import type { Project } from '../../lanes/lane.ts';
import { updateRunTask } from '../../store/run-tasks.ts';
import type { RunRow } from '../../store/schema.ts';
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
 * Puts a pull request's URL in a finished run's task, in a commit on top of its branch. Returns the run's tip.
 * A link is not worth parting the run from a branch that the user has checked out or added to.
 */
export async function recordPullRequest(project: Project, runner: Runner, id: string, url: string): Promise<string> {
  const { root } = project.paths;
  const { run, progress } = runner.inspect(id);
  const additions = memoryOf(run.input)?.additions;
  if (!additions || additions.findLast((addition) => 'pullUrl' in addition)?.pullUrl === url) return progress.tip;
  updateRunTask(project.store, id, { pullUrl: url });
  const branchTip = await resolveCommit(root, `refs/heads/${run.branch}`);
  if (!isFinished(run) || branchTip !== progress.tip || (await isCheckedOut(root, run.branch))) return progress.tip;

  await runner.attend(id, (active) => add(active.run, { pullUrl: url }, true));
  await runner.rested(id);
  const after = runner.inspect(id);
  return (isFinished(after.run) ? after.progress : progress).tip;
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
