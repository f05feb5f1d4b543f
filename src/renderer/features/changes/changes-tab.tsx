import type { ReactNode } from 'react';
import type { RunDetail } from '#shared/run';
import { headline } from '#shared/text';
import { ReviewBar } from '../review/review-bar.tsx';
import { showChanges, useRunView } from '../run/store.ts';
import { Changes } from './changes.tsx';
import { partsOf } from './use-changes.ts';

export function ChangesTab({ detail }: { detail: RunDetail }): ReactNode {
  const task = useRunView((state) => state.changesOf);
  const file = useRunView((state) => state.file);
  const tasks = partsOf(detail);
  return (
    <>
      <div className="flex shrink-0 flex-wrap items-center justify-end gap-1.5">
        {tasks.length > 0 && (
          <select
            aria-label="Changes of"
            className="control mr-auto w-24 max-w-sm flex-1 basis-24 truncate"
            value={task ?? ''}
            onChange={({ target }) => showChanges(target.value || null)}
          >
            <option value="">{detail.run.kind === 'lab' ? 'The leader' : 'The whole run'}</option>
            {tasks.map(({ id, text }) => (
              <option key={id} value={id}>
                {id}: {headline(text)}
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
