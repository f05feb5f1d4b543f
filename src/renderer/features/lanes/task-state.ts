import type { TaskProgress, TaskStatus } from '#shared/progress';
import { hasEnded, type LaneView, type RunDetail } from '#shared/run';
import type { State } from '../../ui/mark.tsx';

const SETTLED: Partial<Record<TaskStatus, State>> = {
  pending: 'queued',
  ready: 'passed',
  done: 'passed',
  skipped: 'not finished',
  blocked: 'not finished',
};

export function tasksOf({ progress }: RunDetail): TaskProgress[] {
  return progress.kind === 'plan' ? progress.waves.flatMap(({ tasks }) => tasks) : [];
}

export function taskState({ run, lanes }: RunDetail, { task, status, lane }: TaskProgress): State {
  if (run.dossiers.some((dossier) => dossier.task === task.id)) return 'needs you';
  const settled = SETTLED[status];
  if (settled) return settled;
  if (hasEnded(run.status)) return 'not finished';
  return lanes.some(({ name, task: owner, busy }) => busy && (name === lane || owner === task.id))
    ? 'working'
    : 'queued';
}

export function laneState(detail: RunDetail, lane: LaneView, task: TaskProgress | undefined): State {
  if (detail.run.dossiers.some((dossier) => dossier.lane === lane.name)) return 'needs you';
  if (lane.wait) return 'paused';
  if (task) return taskState(detail, task);
  return lane.busy ? 'working' : 'idle';
}
