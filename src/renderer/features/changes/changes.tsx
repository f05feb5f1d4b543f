import { type ReactNode, useMemo, useState } from 'react';
import type { RunDetail } from '#shared/run';
import { isBookkeeping } from '#shared/tasks';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { useComments } from '../review/comments.ts';
import { FilePane } from './file-pane.tsx';
import { fileRows } from './file-rows.ts';
import { FileTree } from './file-tree.tsx';
import { useChanges, versionOf } from './use-changes.ts';

interface Props {
  detail: RunDetail;
  /** A task's or a hypothesis's id. Null for the whole run. */
  task: string | null;
  /** The file to open on. */
  file?: string | null;
}

/** The files that a run or one of its tasks changed, and their diffs. It fills its parent, and several can be on screen. */
export function Changes(props: Props): ReactNode {
  const { detail, task, file } = props;
  return (
    <div className="@container flex min-h-0 min-w-0 flex-1">
      <Files key={`${detail.run.id} ${task} ${file}`} {...props} />
    </div>
  );
}

function Files({ detail, task, file = null }: Props): ReactNode {
  const { value: files, problem } = useChanges(detail, task);
  const owner = task ?? (detail.progress.kind === 'lab' ? detail.progress.leader : null);
  const comments = useComments(detail.run.id).filter((comment) => comment.task === owner);
  const [chosen, setChosen] = useState(file);
  const inOrder = useMemo(() => fileRows(files ?? [], new Set()).flatMap((row) => row.file ?? []), [files]);
  if (problem) return <Problem message={problem} />;
  if (!files) return <Loading what="the changes" />;
  const wanted = chosen ?? inOrder.find(({ path }) => !isBookkeeping(path))?.path;
  const index = Math.max(
    0,
    inOrder.findIndex(({ path }) => path === wanted),
  );
  const shown = inOrder[index];
  if (!shown) return <Empty>{whyEmpty(detail, task)}</Empty>;

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col gap-2 @2xl:flex-row">
      <FileTree
        task={task}
        files={files}
        shown={shown}
        commented={new Set(comments.map(({ path }) => path))}
        onChoose={setChosen}
      />
      <FilePane
        work={{ run: detail.run.id, task: task ?? undefined }}
        file={shown}
        version={versionOf(detail, task)}
        comments={comments.filter(({ path }) => path === shown.path)}
        onStep={(step) => setChosen(inOrder.at((index + step) % inOrder.length)?.path ?? null)}
      />
    </div>
  );
}

function whyEmpty({ run, progress }: RunDetail, task: string | null): string {
  if (task) return 'No change has been committed here.';
  if (progress.kind === 'lab') return 'No lane leads. Choose a hypothesis to see its changes.';
  if (run.visit?.purpose === 'try') return 'Trying the app commits nothing.';
  if (progress.outcome) return 'No file changed.';
  return progress.kind === 'plan'
    ? 'Nothing is on the run’s branch yet. Work lands there when its Wave passes the gate. Choose a task to see its latest attempt.'
    : 'Your changes are committed, and show here, when you finish.';
}
