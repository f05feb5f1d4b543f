// The changes that the user asks for are one more Wave, of one task. Asking is the approval, so there is no G1.
import type { Task } from '#shared/plan';
import type { ChangeRequest } from '#shared/review';
import { describeRequests } from '../runs/change-requests.ts';
import type { Flow } from '../runs/flow.ts';
import { allTasks, finishedScope, newWave, type PlannedRun } from './context.ts';
import { saveTask } from './memory.ts';
import { runWave } from './wave.ts';

/** Runs a Wave for the requests that wait, at this place among the Waves. False when none waits. */
export function answerRequests(flow: Flow, run: PlannedRun, index: number): boolean {
  const { waves, requests } = run.progress;
  if (!hasWork(run)) return false;
  // Remembered, so that a request which comes later does not change what was done here.
  const sent = flow.remember('requests', () => requests.sent);
  if (sent === requests.answered) return false;

  const number = (waves[index - 1]?.number ?? 0) + 1;
  const wave = newWave(number, [requestTask(run, number, run.input.revision.requests.slice(requests.answered, sent))]);
  const later = waves.splice(index).map(({ tasks }) => tasks.map(({ task }) => task));
  waves.push(wave, ...later.map((tasks, offset) => newWave(number + offset + 1, tasks)));
  requests.taken = sent;
  saveTask(flow, run, 'in_progress');
  runWave(flow, run, wave);
  requests.answered = sent;
  return true;
}

export function hasWaitingRequests(run: PlannedRun): boolean {
  return hasWork(run) && run.progress.requests.answered < run.progress.requests.sent;
}

function hasWork(run: PlannedRun): boolean {
  return allTasks(run).some(({ status }) => status === 'done');
}

function requestTask(run: PlannedRun, number: number, requests: ChangeRequest[]): Task {
  const commented = requests.flatMap(({ comments }) => comments.map(({ path }) => path));
  return {
    // No id in a plan can hold a plus sign.
    id: `changes+${number}`,
    goal: describeRequests(requests),
    after: [],
    scope: finishedScope(run, commented),
    verify: '',
    criteria: [],
  };
}
