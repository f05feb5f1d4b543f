import type { ReactNode } from 'react';
import type { RunDetail } from '#shared/run';
import { headline } from '#shared/text';
import { tasksOf } from '../lanes/task-state.ts';
import { ReviewBar } from '../review/review-bar.tsx';
import { showChanges, useRunView } from '../run/store.ts';
import { Changes } from './changes.tsx';

export function ChangesTab({ detail }: { detail: RunDetail }): ReactNode {
  const task = useRunView((state) => state.changesOf);
  const file = useRunView((state) => state.file);
  const tasks = tasksOf(detail);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-1.5">
        {tasks.length > 0 && (
          <select
            aria-label="Changes of"
            className="control mr-auto w-40 max-w-sm flex-1"
            value={task ?? ''}
            onChange={({ target }) => showChanges(target.value || null)}
          >
            <option value="">The whole run</option>
            {tasks.map(({ task: { id, goal } }) => (
              <option key={id} value={id}>
                {id}: {headline(goal)}
              </option>
            ))}
          </select>
        )}
        <ReviewBar run={detail.run.id} />
      </div>
      <Changes detail={detail} task={task} file={file} />
    </>
  );
}
