// One task in its lane: the worker works, and the engine commits and verifies, until the work holds or is skipped.
import { describeAssignment } from '#shared/config';
import { workSchema } from '#shared/job-results';
import { headline } from '#shared/text';
import type { Job, JobResult } from '../runs/actions.ts';
import { workAboveFloor } from '../runs/floor.ts';
import { parseWorkResult } from '../runs/perform.ts';
import { implementBrief } from './briefs.ts';
import { noteFields, takeNotes } from './handoff.ts';
import { checkAssertions, isRefactoring, renameFields, takeRenames } from './keep-assertions.ts';
import { commitWithinScope } from './keep-scope.ts';
import { analysedWorkSchema, recordAnalysis } from './loop.ts';
import { type Move, respond, type Turn } from './respond.ts';
import { checkFailure, type Failure, performFor, show, Skipped, type Work } from './work.ts';

// Made once, because a run is replayed often.
const SCHEMAS = { plain: workSchema.extend(noteFields), analysed: analysedWorkSchema.extend(noteFields) };
const REFACTORING_SCHEMAS = {
  plain: SCHEMAS.plain.extend(renameFields),
  analysed: SCHEMAS.analysed.extend(renameFields),
};

/** `overruled`: the user set the reviewer's finding aside, and nothing was changed. */
export type WorkOutcome = 'ready' | 'overruled' | 'skipped';

/** Does the task from the start, on the run's tip. */
export function implement(work: Work, note: string = ''): WorkOutcome {
  return pursue(work, work.run.progress.tip, () => ({ job: 'implement', prompt: () => implementBrief(work, note) }));
}

/** Answers a failure of the Wave gate, on the candidate that failed it. */
export function repairCandidate(work: Work, candidate: string, failure: Failure): WorkOutcome {
  return pursue(work, candidate, () => respond(work, failure));
}

function pursue(work: Work, at: string, firstMove: () => Move): WorkOutcome {
  const { task } = work.state;
  try {
    show(work, 'working', 'Preparing its lane');
    performFor(work, 'lane', { name: work.lane, title: headline(task.goal), task: task.id, at });
    work.state.lane = work.lane;
    work.start = at;
    work.files = [];

    for (let move = firstMove(); move !== 'overruled';) {
      if (move !== 'handed-back') takeTurn(work, move);
      commitWithinScope(work, (turn) => takeTurn(work, turn));
      const failure = verify(work);
      if (!failure || failure === 'warned') {
        show(
          work,
          'ready',
          failure === 'warned' ? 'Its verify command failed, and was only warned about' : 'Verified in its lane',
        );
        return 'ready';
      }
      move = respond(work, failure);
    }
    show(work, 'ready', 'You overruled the reviewer');
    return 'overruled';
  } catch (error) {
    if (!(error instanceof Skipped)) throw error;
    show(work, 'skipped', error.message);
    return 'skipped';
  }
}

function takeTurn(work: Work, turn: Turn): void {
  const { state, lane, run } = work;
  const { job, prompt } = turn;
  const assignment = run.input.team.worker;
  const runJob = (request: Job): JobResult => {
    show(work, 'working', turn.activity ?? 'Implementing');
    const result = performFor(work, 'job', request);
    state.authors = [...(state.authors ?? []), result.standIn ?? assignment];
    return result;
  };
  const { id: task, scope } = state.task;
  const schema = resultSchema(work, turn);
  const request: Job = { lane, role: 'worker', job, task, scope, assignment, prompt, schema, repairs: state.repairs };
  const { output } = workAboveFloor(work.flow, request, runJob, (about) => show(work, 'waiting', about));
  recordAnalysis(work, output, describeAssignment(state.authors?.at(-1) ?? assignment));
  const result = parseWorkResult(output);
  state.summary = result?.summary ?? state.summary;
  work.justifications.push(...(result?.outside_scope ?? []));
  takeNotes(state, output);
  if (isRefactoring(work)) takeRenames(work, output);
}

function resultSchema(work: Work, { analyses }: Turn): Job['schema'] {
  const schemas = isRefactoring(work) ? REFACTORING_SCHEMAS : SCHEMAS;
  return analyses ? schemas.analysed : schemas.plain;
}

function verify(work: Work): Failure | 'warned' | null {
  const { id, verify: command } = work.state.task;
  show(work, 'working', 'Verifying');
  const commit = work.files.length > 0 ? (work.state.attempt ?? work.start) : work.start;
  const changedTests = isRefactoring(work) ? checkAssertions(work, commit) : null;
  if (changedTests || !command) return changedTests;
  const result = performFor(work, 'check', {
    lane: work.lane,
    gate: `Task ${id}`,
    name: 'verify',
    task: id,
    command,
    commit,
  });
  if (result.remark === 'warned') return 'warned';
  return result.outcome === 'failed' ? checkFailure('verify', command, result) : null;
}
