import { useCallback } from 'react';
import type { ChangedFile } from '#shared/review';
import type { RunDetail } from '#shared/run';
import { api } from '../../app/connection.ts';
import { type Loaded, useLoaded } from '../../ui/async.ts';
import { tasksOf } from '../lanes/task-state.ts';

export function useChanges(detail: RunDetail, task: string | null): Loaded<ChangedFile[]> {
  const run = detail.run.id;
  const load = useCallback(() => api.changes({ run, task: task ?? undefined }), [run, task]);
  return useLoaded(load, versionOf(detail, task));
}

/** Differs whenever the changes may, so that git is asked only then. */
export function versionOf(detail: RunDetail, task: string | null): string {
  return `${detail.progress.tip} ${partsOf(detail).find(({ id }) => id === task)?.commit}`;
}

/** A run's tasks or hypotheses, each with its latest commit. */
export function partsOf(detail: RunDetail): { id: string; text: string; commit: string | null }[] {
  if (detail.progress.kind === 'lab') return detail.progress.units;
  return tasksOf(detail).map(({ task, attempt }) => ({ id: task.id, text: task.goal, commit: attempt }));
}
