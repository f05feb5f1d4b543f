import type { ReactNode } from 'react';
import { hasEnded } from '#shared/run';
import { describeStatus, type TaskList } from '#shared/tasks';
import { headline } from '#shared/text';
import { api, desktop } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Problem } from '../../ui/states.tsx';
import { Badge } from '../../ui/text.tsx';
import { showFile } from '../knowledge/store.ts';
import { showRun, showStarted, useRuns } from '../runs/store.ts';

const MAX_INDENTS = 6;
const TONES: Map<string, 'accent' | 'green' | 'red'> = new Map([
  ['in_progress', 'accent'],
  ['completed', 'green'],
  ['task_error', 'red'],
]);

export function TaskRow({ task, onFinish }: { task: TaskList['tasks'][number]; onFinish: () => void }): ReactNode {
  const { name, path, title, depth, next, run, branch, pullUrl, children, childrenDone } = task;
  const isUnderWay = useRuns(({ runs }) => runs.some(({ id, status }) => id === run && !hasEnded(status)));
  const { start, isPending, problem } = useAction();
  const facts = [
    task.priority,
    task.assignee,
    children.length > 0 && `${childrenDone} of ${children.length} children done`,
    branch,
  ].filter(Boolean);
  return (
    <article
      aria-label={title}
      className="flex flex-col gap-1.5 border-b py-2 pr-2"
      style={{ paddingLeft: 12 + Math.min(depth, MAX_INDENTS) * 20 }}
    >
      <div className="flex items-center gap-3">
        <div className="min-w-0 flex-1">
          <p className="flex items-center gap-2">
            <span title={title} className="truncate font-medium">
              {title}
            </span>
            <Badge tone={TONES.get(task.status)}>{headline(describeStatus(task), 30)}</Badge>
          </p>
          <p className="truncate text-xs text-dim">{[name, ...facts].join(' · ')}</p>
        </div>
        {path && <Link onClick={() => showFile(`${path}/task.json`)}>Files</Link>}
        {pullUrl && <Link onClick={() => attempt(() => desktop.openLink(pullUrl))}>Pull request</Link>}
        {run && <Link onClick={() => showRun(run)}>Run</Link>}
        {next === 'continue' && path && !isUnderWay && <Button onClick={onFinish}>Finish…</Button>}
        {next && !isUnderWay && (
          <Button disabled={isPending} onClick={() => start(() => api.startTask({ task: name }).then(showStarted))}>
            {next === 'start' ? 'Start' : 'Continue'}
          </Button>
        )}
      </div>
      <Problem message={problem} />
    </article>
  );
}

function Link({ onClick, children }: { onClick: () => void; children: string }): ReactNode {
  return (
    <button type="button" className="link shrink-0 text-xs" onClick={onClick}>
      {children}
    </button>
  );
}
