import { type ReactNode, useCallback } from 'react';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Loading, Problem } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { type DiffLine, diffLines } from './diff-lines.ts';

const TONES: Record<DiffLine['kind'], string> = {
  added: 'bg-green/10',
  removed: 'bg-red/10',
  same: '',
  note: 'bg-panel text-dim',
};

export function Diff(props: { run: string; task: string | null; path: string; version: string }): ReactNode {
  const { run, task, path, version } = props;
  const load = useCallback(async () => {
    const { text, truncated } = await api.patch({ run, task: task ?? undefined, path });
    return { lines: diffLines(text), truncated };
  }, [run, task, path]);
  const { value: patch, problem } = useLoaded(load, version);

  return (
    <div className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden rounded-lg border">
      <code className="border-b bg-panel px-3 py-2">{path}</code>
      <Problem message={problem} />
      {!patch && !problem && <Loading what="the diff" />}
      {patch && (
        <VirtualList label="Diff" className="flex-1 font-mono text-xs/5" items={patch.lines} rowHeight={20}>
          {({ kind, text, before, after }) => (
            <div className={`grid grid-cols-[2.75rem_2.75rem_1fr] ${TONES[kind]}`}>
              <span className="pr-2 text-right text-dim select-none">{before}</span>
              <span className="pr-2 text-right text-dim select-none">{after}</span>
              <span className="px-1 whitespace-pre-wrap">{text}</span>
            </div>
          )}
        </VirtualList>
      )}
      {patch?.truncated && (
        <p className="border-t px-3 py-2 text-dim">This diff is too long to show whole. Read the rest with git.</p>
      )}
    </div>
  );
}
