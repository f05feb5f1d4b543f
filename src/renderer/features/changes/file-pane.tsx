import { ArrowDown, ArrowUp, Columns2, MessageSquarePlus, Rows2, SquarePen } from 'lucide-react';
import { type ReactNode, useCallback, useState } from 'react';
import { create } from 'zustand';
import { type ChangedFile, describeTooLarge, type LineComment, type WorkName } from '#shared/review';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { IconButton } from '../../ui/button.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { openInEditor } from '../review/actions.ts';
import { CommentForm, type Place } from '../review/comment-form.tsx';

export interface PaneProps {
  work: WorkName;
  file: ChangedFile;
  version: string;
  comments: LineComment[];
  onStep: (step: 1 | -1) => void;
}

const LAYOUT_KEY = 'diff-layout';
const useLayout = create<{ isSplit: boolean }>(() => ({ isSplit: localStorage.getItem(LAYOUT_KEY) === 'split' }));
useLayout.subscribe(({ isSplit }) => localStorage.setItem(LAYOUT_KEY, isSplit ? 'split' : 'unified'));

const loadViewer = (): Promise<typeof import('./diff-view.tsx')> => import('./diff-view.tsx');

export function FilePane(props: PaneProps): ReactNode {
  const { work, file, onStep } = props;
  const { isSplit } = useLayout();
  const [draft, setDraft] = useState<Place | null>(null);
  const place = draft?.path === file.path ? draft : null;
  const firstLine: Place = { path: file.path, side: file.status === 'deleted' ? 'old' : 'new', line: 0 };
  const name = file.oldPath ? `${file.oldPath} → ${file.path}` : file.path;
  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden rounded-lg border">
      <div className="flex items-center gap-0.5 border-b bg-panel py-1 pr-1 pl-3">
        <code title={name} className="flex-1 truncate">
          {name}
        </code>
        {!file.binary && (
          <IconButton label="Comment on a line" icon={MessageSquarePlus} onClick={() => setDraft(firstLine)} />
        )}
        {file.status !== 'deleted' && (
          <IconButton
            label="Open this file in your editor"
            icon={SquarePen}
            onClick={() => attempt(() => openInEditor(work, file.path))}
          />
        )}
        <IconButton
          label={isSplit ? 'Show unified' : 'Show split'}
          icon={isSplit ? Rows2 : Columns2}
          onClick={() => useLayout.setState({ isSplit: !isSplit })}
        />
        <IconButton label="Previous file" icon={ArrowUp} onClick={() => onStep(-1)} />
        <IconButton label="Next file" icon={ArrowDown} onClick={() => onStep(1)} />
      </div>
      <FileDiff key={file.path} {...props} isSplit={isSplit} place={place} onPlace={setDraft} />
      {place && <CommentForm key={place.path} work={work} file={file} place={place} onPlace={setDraft} />}
    </div>
  );
}

function FileDiff(
  props: PaneProps & { isSplit: boolean; place: Place | null; onPlace: (place: Place) => void },
): ReactNode {
  const { work, file, version, ...rest } = props;
  const { run, task } = work;
  const { path, oldPath } = file;
  const load = useCallback(
    () => Promise.all([api.patch({ run, task, path, oldPath: oldPath ?? undefined }), loadViewer()]),
    [run, task, path, oldPath],
  );
  const { value, problem } = useLoaded(load, version);
  if (problem) return <Problem message={problem} />;
  if (!value) return <Loading what="the diff" />;

  const [{ text, bytes }, { DiffView }] = value;
  if (file.binary)
    return (
      <Empty>
        A binary file of {bytes.toLocaleString('en')} bytes was {file.status}.
      </Empty>
    );
  if (text === null) return <Empty>{describeTooLarge(bytes)} Open it in your editor.</Empty>;
  if (file.added + file.removed === 0) return <Empty>{describeLineless(file, text)}</Empty>;
  return (
    <>
      <DiffView {...rest} work={work} path={path} patch={text} />
      {!rest.place && <p className="border-t px-3 py-1 text-xs text-dim">Click a line’s number to comment on it.</p>}
    </>
  );
}

function describeLineless({ status }: ChangedFile, patch: string): string {
  const modes = /^old mode (\d+)\nnew mode (\d+)$/m.exec(patch);
  const mode = modes ? ` Its mode changed from ${modes[1]} to ${modes[2]}.` : '';
  if (status === 'added' || status === 'deleted') return `An empty file was ${status}.`;
  return `${status === 'renamed' ? 'Renamed, with no line changed.' : 'No line changed.'}${mode}`;
}
