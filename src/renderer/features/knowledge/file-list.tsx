import { type ReactNode, useCallback, useMemo } from 'react';
import type { KnowledgeListing, SearchHit } from '#shared/knowledge';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { TextField } from '../../ui/form.tsx';
import { Mark } from '../../ui/mark.tsx';
import { Problem } from '../../ui/states.tsx';
import { Badge } from '../../ui/text.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { showFile, useMemory } from './store.ts';

/** A folder's heading, or a file. */
type Row = string | SearchHit;

export function FileList({ listing, current }: { listing: KnowledgeListing; current: string }): ReactNode {
  const { query, revision, drafts } = useMemory();
  const wanted = query.trim();
  const search = useCallback(async () => (wanted ? api.searchKnowledge({ query: wanted }) : null), [wanted]);
  const { value: found, problem } = useLoaded(search, revision);
  const rows = useMemo(() => {
    // An unsaved edit stays in reach when its file is deleted.
    const paths = new Set([...listing.files, ...Object.keys(drafts).filter((path) => drafts[path])]);
    return rowsOf(found?.hits ?? [...paths].map((path) => ({ path, line: null, text: '' })));
  }, [found, listing, drafts]);
  const faulty = new Set(listing.problems.map(({ file }) => file));

  return (
    <div className="flex w-56 shrink-0 flex-col gap-2 xl:w-72">
      <TextField
        label="Search the memory"
        isLabelHidden
        placeholder="Search"
        value={query}
        onChange={(typed) => useMemory.setState({ query: typed })}
      />
      <Problem message={problem} />
      {faulty.size > 0 && <Faults listing={listing} />}
      {found?.hits.length === 0 && <p className="px-2 text-dim">Nothing matches.</p>}
      <VirtualList label="Files" className="min-h-0 flex-1" items={rows} rowHeight={28}>
        {(row) =>
          typeof row === 'string' ? (
            <p title={row} className="truncate px-2 pt-2.5 pb-0.5 text-xs font-semibold text-dim">
              {row}
            </p>
          ) : (
            <button
              type="button"
              title={row.path}
              aria-current={row.path === current}
              className="w-full rounded-md px-2 py-1 text-left hover:bg-raised aria-[current=true]:bg-raised"
              onClick={() => showFile(row.path)}
            >
              <span className="flex items-center gap-1.5">
                <span className="flex-1 truncate">{row.path.split('/').at(-1)}</span>
                {drafts[row.path] && <Badge tone="accent">unsaved</Badge>}
                {faulty.has(row.path) && <Mark state="failed" />}
              </span>
              {row.line !== null && (
                <span className="line-clamp-2 text-xs text-dim">
                  {row.line}: {row.text}
                </span>
              )}
            </button>
          )
        }
      </VirtualList>
      {found?.hasMore && <p className="px-2 text-xs text-dim">There are more. Search for a longer text.</p>}
    </div>
  );
}

/** Steps through the files that have a problem, which a long list would hide. */
function Faults({ listing }: { listing: KnowledgeListing }): ReactNode {
  const files = [...new Set(listing.problems.map(({ file }) => file))];
  const showNext = (): void => showFile(files[files.indexOf(useMemory.getState().path ?? '') + 1] ?? files[0] ?? '');
  return (
    <button type="button" className="flex gap-1.5 rounded-md px-2 py-1 text-red hover:bg-raised" onClick={showNext}>
      <Mark state="failed" />
      {files.length === 1 ? 'One file has a problem' : `${files.length} files have problems`}
    </button>
  );
}

/** The workflow comes first, and archived tasks last. */
function rowsOf(hits: SearchHit[]): Row[] {
  const folders = Map.groupBy(hits, ({ path }) => path.split('/').slice(1, -1).join('/'));
  const rank = (folder: string): number => (folder === '' ? 0 : folder.startsWith('tasks/archive/') ? 2 : 1);
  return [...folders]
    .toSorted(([one], [other]) => rank(one) - rank(other))
    .flatMap(([folder, files]): Row[] => (folder ? [folder, ...files] : files));
}
