import { type ReactNode, useState } from 'react';
import { describeProblem, type FileProblem } from '#shared/knowledge';
import type { TaskList } from '#shared/tasks';
import { count } from '#shared/text';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { showFile, useMemory } from '../knowledge/store.ts';
import { useRuns } from '../runs/store.ts';
import { FinishDialog } from './finish-dialog.tsx';
import { TaskRow } from './task-row.tsx';

const MAX_PROBLEMS = 50;

const load = (): Promise<TaskList> => api.listTasks();

export function TasksTab(): ReactNode {
  const revision = useMemory((state) => state.revision);
  // A run's task changes only where its status or its headline does.
  const runs = useRuns((state) => state.runs.map(({ status, headline }) => status + headline).join());
  const { value: list, problem } = useLoaded(load, `${revision} ${runs}`);
  const [showsArchived, setShowsArchived] = useState(false);
  const [finishing, setFinishing] = useState<TaskList['tasks'][number] | null>(null);
  if (!list) return problem ? <Problem message={problem} /> : <Loading what="the tasks" />;

  const open = list.tasks.filter(({ isArchived }) => !isArchived);
  const shown = showsArchived ? list.tasks : open;
  const archived = list.tasks.length - open.length;
  return (
    <div className="flex min-w-0 flex-1 flex-col gap-2">
      <Problems problems={list.problems} />
      {archived > 0 && (
        <label className="flex items-center gap-1.5 self-end text-dim">
          <input type="checkbox" checked={showsArchived} onChange={({ target }) => setShowsArchived(target.checked)} />
          Show {count(archived, 'archived task')}
        </label>
      )}
      {shown.length === 0 ? (
        <Empty>There is no open task. Each plan run makes one, and those that Trellis made show here too.</Empty>
      ) : (
        <VirtualList
          label="Tasks"
          className="card min-h-0 flex-1"
          items={shown}
          rowHeight={54}
          keyOf={({ name }) => name}
        >
          {(task) => <TaskRow task={task} onFinish={() => setFinishing(task)} />}
        </VirtualList>
      )}
      {finishing && <FinishDialog task={finishing} onClose={() => setFinishing(null)} />}
    </div>
  );
}

function Problems({ problems }: { problems: FileProblem[] }): ReactNode {
  if (problems.length === 0) return null;
  return (
    <ScrollArea
      label="Problems in the tasks’ files"
      className="max-h-32 shrink-0 rounded-lg border border-red/60 bg-red/5 px-3 py-2"
    >
      {problems.slice(0, MAX_PROBLEMS).map((problem) => (
        <p key={describeProblem(problem)}>
          <button type="button" className="link font-mono text-xs" onClick={() => showFile(problem.file)}>
            {problem.file}
            {problem.line !== null && `:${problem.line}`}
          </button>{' '}
          {problem.message}
        </p>
      ))}
      {problems.length > MAX_PROBLEMS && <p>And {problems.length - MAX_PROBLEMS} more.</p>}
    </ScrollArea>
  );
}
