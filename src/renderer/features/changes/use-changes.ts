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
  return `${detail.progress.tip} ${tasksOf(detail).find((state) => state.task.id === task)?.attempt}`;
}
