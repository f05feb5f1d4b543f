// Loaded on first use, with the library that draws a diff. Colours are worked out off the main thread.
import { type CodeViewItem, type FileDiffMetadata, parsePatchFiles } from '@pierre/diffs';
import { CodeView, type CodeViewHandle, type CodeViewReactOptions, WorkerPoolContext } from '@pierre/diffs/react';
import { getOrCreateWorkerPoolSingleton } from '@pierre/diffs/worker';
// oxlint-disable-next-line import/default -- the bundler makes this export
import Highlighter from '@pierre/diffs/worker/worker.js?worker';
import { type ReactNode, useCallback, useEffect, useId, useMemo, useRef } from 'react';
import type { LineComment, WorkName } from '#shared/review';
import { CommentCard } from '../review/comment-card.tsx';
import type { Place } from '../review/comment-form.tsx';
import './diff-view.css';

const MAX_COLOURED_LINES = 10_000;
const THEMES = { dark: 'github-dark-high-contrast', light: 'github-light-high-contrast' } as const;
const SIDES = { old: 'deletions', new: 'additions' } as const;
// The library draws in a shadow root, with its theme's background and scrollbars of its own.
const OWN_COLOURS =
  ':host { --diffs-bg: var(--color-page); background-color: var(--color-page); scrollbar-color: auto; }';

const pool: ReturnType<typeof getOrCreateWorkerPoolSingleton> = getOrCreateWorkerPoolSingleton({
  poolOptions: { workerFactory: () => new Highlighter(), poolSize: 2, totalASTLRUCacheSize: 8 },
  highlighterOptions: { theme: THEMES },
});

interface Props {
  work: WorkName;
  path: string;
  patch: string;
  isSplit: boolean;
  comments: LineComment[];
  /** The line that a comment is being written on. */
  place: Place | null;
  onPlace: (place: Place) => void;
}

let lastVersion = 0;

export function DiffView({ work: { run, task }, path, patch, isSplit, comments, place, onPlace }: Props): ReactNode {
  const view = useRef<CodeViewHandle<LineComment, undefined>>(null);
  const id = useId();
  // A file that has become a link has two parts.
  const parts = useMemo(() => parsePatchFiles(patch).flatMap(({ files }) => files), [patch]);
  const written = JSON.stringify(comments);
  const items = useMemo(
    () => parts.map((part, index) => toItem(`${id}${index}`, part, JSON.parse(written))),
    [id, parts, written],
  );

  const options = useMemo<CodeViewReactOptions<LineComment, undefined>>(
    () => ({
      theme: THEMES,
      diffStyle: isSplit ? 'split' : 'unified',
      diffIndicators: 'classic',
      overflow: 'wrap',
      hunkSeparators: 'line-info-basic',
      disableFileHeader: true,
      tokenizeMaxLength: MAX_COLOURED_LINES,
      unsafeCSS: OWN_COLOURS,
      layout: { paddingTop: 0, paddingBottom: 8, gap: 8 },
      lineHoverHighlight: 'number',
      onLineNumberClick: (clicked) => {
        const side = 'annotationSide' in clicked && clicked.annotationSide === 'deletions' ? 'old' : 'new';
        onPlace({ path, side, line: clicked.lineNumber });
      },
    }),
    [isSplit, path, onPlace],
  );

  const [line, side] = [place?.line ?? 0, SIDES[place?.side ?? 'new']];
  const selected = useMemo(() => {
    const index = parts.findIndex((part) => lineAt(part, side, line) !== undefined);
    return index === -1 ? null : { id: `${id}${index}`, range: { start: line, end: line, side } };
  }, [id, parts, side, line]);
  useEffect(() => {
    if (selected) view.current?.scrollTo({ type: 'line', id: selected.id, lineNumber: line, side, align: 'nearest' });
  }, [selected, line, side]);

  const makeRegion = useCallback(
    (element: HTMLElement | null): void => {
      if (element)
        Object.assign(element, { role: 'region', ariaLabel: task ? `Diff of ${task}` : 'Diff', tabIndex: 0 });
    },
    [task],
  );

  return (
    <WorkerPoolContext value={pool}>
      <CodeView
        ref={view}
        containerRef={makeRegion}
        className="diff-view min-h-0 flex-1 overflow-auto"
        items={items}
        options={options}
        selectedLines={selected}
        renderAnnotation={(...[{ metadata }]) => <CommentCard run={run} comment={metadata} />}
      />
    </WorkerPoolContext>
  );
}

/** A comment shows under its line only while that line reads as it did. It is sent either way. */
function toItem(id: string, fileDiff: FileDiffMetadata, comments: LineComment[]): CodeViewItem<LineComment> {
  const annotations = comments
    .filter(({ side, line, quote }) => lineAt(fileDiff, SIDES[side], line)?.startsWith(quote))
    .map((metadata) => ({ side: SIDES[metadata.side], lineNumber: metadata.line, metadata }));
  return { id, type: 'diff', fileDiff, annotations, version: ++lastVersion };
}

function lineAt(diff: FileDiffMetadata, side: 'deletions' | 'additions', line: number): string | undefined {
  const kind = side === 'deletions' ? 'deletion' : 'addition';
  const hunk = diff.hunks.find(
    (each) => line >= each[`${kind}Start`] && line < each[`${kind}Start`] + each[`${kind}Count`],
  );
  return hunk && diff[`${kind}Lines`][hunk[`${kind}LineIndex`] + line - hunk[`${kind}Start`]];
}
