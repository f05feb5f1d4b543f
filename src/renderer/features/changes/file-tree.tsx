import { ChevronDown, ChevronRight, MessageSquare } from 'lucide-react';
import { type ReactNode, useMemo, useState } from 'react';
import { type ChangedFile, STATUS_LETTERS } from '#shared/review';
import { count } from '#shared/text';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { FileCounts } from './file-counts.tsx';
import { type FileRow, fileRows } from './file-rows.ts';

const MAX_INDENTS = 8;
const ROW = 'flex h-6.5 w-full items-center gap-1.5 rounded-md pr-2 text-left hover:bg-raised';
const TONES: Record<ChangedFile['status'], string> = {
  added: 'text-green',
  deleted: 'text-red',
  modified: 'text-dim',
  renamed: 'text-accent',
};

interface Props {
  task: string | null;
  files: ChangedFile[];
  shown: ChangedFile;
  commented: Set<string>;
  onChoose: (path: string) => void;
}

export function FileTree({ task, files, shown, commented, onChoose }: Props): ReactNode {
  const [filter, setFilter] = useState('');
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const rows = useMemo(() => {
    const wanted = filter.trim().toLowerCase();
    const matching = files.filter(({ path }) => path.toLowerCase().includes(wanted));
    return fileRows(matching, wanted ? new Set() : closed);
  }, [files, filter, closed]);

  const showRow = ({ path, name, depth, file }: FileRow): ReactNode => {
    const style = { paddingLeft: 6 + Math.min(depth, MAX_INDENTS) * 12 };
    if (!file) {
      const Chevron = closed.has(path) ? ChevronRight : ChevronDown;
      const toggle = (): void => setClosed(closed.symmetricDifference(new Set([path])));
      return (
        <button
          type="button"
          title={path}
          aria-expanded={!closed.has(path)}
          className={`${ROW} text-dim`}
          style={style}
          onClick={toggle}
        >
          <Chevron aria-hidden size={12} className="shrink-0" />
          <span className="truncate">{name}</span>
        </button>
      );
    }
    return (
      <button
        type="button"
        title={`${path} (${file.status})`}
        aria-current={file === shown}
        className={`${ROW} aria-[current=true]:bg-raised`}
        style={style}
        onClick={() => onChoose(path)}
      >
        <code aria-hidden className={`w-3 shrink-0 text-center font-semibold ${TONES[file.status]}`}>
          {STATUS_LETTERS[file.status]}
        </code>
        <span className="flex-1 truncate">{name}</span>
        <span className="sr-only">{file.status}</span>
        {commented.has(path) && <MessageSquare aria-label="has comments" size={12} className="shrink-0 text-accent" />}
        <FileCounts file={file} />
      </button>
    );
  };

  return (
    <div
      className={`card max-h-36 shrink-0 flex-col gap-1 p-1 @2xl:flex @2xl:max-h-none @2xl:w-56 @5xl:w-64 ${files.length > 1 ? 'flex' : 'hidden'}`}
    >
      <input
        type="search"
        aria-label="Filter the files"
        placeholder={`Filter ${count(files.length, 'file')}`}
        className="control py-1"
        value={filter}
        onChange={({ target }) => setFilter(target.value)}
      />
      {rows.length === 0 && <p className="p-2 text-dim">No file matches.</p>}
      <VirtualList
        label={`${count(files.length, 'changed file')}${task ? ` of ${task}` : ''}`}
        className="min-h-0 flex-1"
        items={rows}
        rowHeight={26}
      >
        {showRow}
      </VirtualList>
    </div>
  );
}
