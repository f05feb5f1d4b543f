import type { ReactNode } from 'react';
import type { RunDetail } from '#shared/run';
import { count, headline } from '#shared/text';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { LineCounts } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { tasksOf } from '../lanes/task-state.ts';
import { changeView, showChanges, useRunView } from '../run/store.ts';
import { Diff } from './diff.tsx';
import { useChanges, versionOf } from './use-changes.ts';

export function ChangesTab({ detail }: { detail: RunDetail }): ReactNode {
  const task = useRunView((state) => state.changesOf);
  const tasks = tasksOf(detail);
  return (
    <>
      {tasks.length > 0 && (
        <select
          aria-label="Changes of"
          className="control max-w-sm shrink-0"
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
      <Files key={task} detail={detail} task={task} />
    </>
  );
}

function Files({ detail, task }: { detail: RunDetail; task: string | null }): ReactNode {
  const { value: files, problem } = useChanges(detail, task);
  const chosen = useRunView((state) => state.file);
  if (problem) return <Problem message={problem} />;
  if (!files) return <Loading what="the changes" />;
  const shown = files.find(({ path }) => path === chosen) ?? files[0];
  if (!shown) return <Empty>{whyEmpty(detail, task)}</Empty>;

  return (
    <div className="flex min-h-0 flex-1 flex-col gap-2 @3xl:flex-row">
      <VirtualList
        label={count(files.length, 'changed file')}
        className="card max-h-32 shrink-0 p-1 @3xl:max-h-none @3xl:w-64"
        items={files}
        rowHeight={26}
      >
        {(file) => (
          <button
            type="button"
            title={file.path}
            aria-current={file === shown}
            className="flex w-full justify-between gap-2 rounded-md px-2 py-1 hover:bg-raised aria-[current=true]:bg-raised"
            onClick={() => changeView({ file: file.path })}
          >
            <code className="truncate">{file.path}</code>
            <LineCounts {...file} />
          </button>
        )}
      </VirtualList>
      <Diff key={shown.path} run={detail.run.id} task={task} path={shown.path} version={versionOf(detail, task)} />
    </div>
  );
}

function whyEmpty({ progress }: RunDetail, task: string | null): string {
  if (task) return 'This task has committed no change.';
  if (progress.outcome) return 'No file changed.';
  return progress.kind === 'plan'
    ? 'Nothing is on the run’s branch yet. Work lands there when its Wave passes the gate. Choose a task to see its latest attempt.'
    : 'Your changes are committed, and show here, when you finish.';
}
