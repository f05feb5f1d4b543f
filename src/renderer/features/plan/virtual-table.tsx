import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { ScrollArea } from '../../ui/scroll-area.tsx';

/** A longer table scrolls by itself. */
const MAX_UNSCROLLED_ROWS = 20;

interface Props<Item> {
  label: string;
  /** `th` elements. */
  headings: ReactNode;
  items: Item[];
  /** A first guess, in pixels. Rows are measured once they show. */
  rowHeight: number;
  /** A row's `td` elements. */
  children: (item: Item) => ReactNode;
}

export function VirtualTable<Item>({ label, headings, items, rowHeight, children }: Props<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React Compiler, which is not used
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    overscan: 6,
  });
  const rows = list.getVirtualItems();
  const height = items.length > MAX_UNSCROLLED_ROWS ? 'max-h-[60vh]' : '';
  return (
    <ScrollArea ref={scroller} label={`Table of ${label.toLowerCase()}`} className={`card shrink-0 ${height}`}>
      <table aria-label={label} aria-rowcount={items.length + 1} className="data-table">
        <thead className="sticky top-0 bg-panel">
          <tr aria-rowindex={1}>{headings}</tr>
        </thead>
        <tbody>
          <Gap height={rows[0]?.start ?? 0} />
          {rows.map(({ key, index }) => (
            <tr key={key} ref={list.measureElement} data-index={index} aria-rowindex={index + 2}>
              {children(items[index] as Item)}
            </tr>
          ))}
          <Gap height={list.getTotalSize() - (rows.at(-1)?.end ?? 0)} />
        </tbody>
      </table>
    </ScrollArea>
  );
}

function Gap({ height }: { height: number }): ReactNode {
  return height > 0 && <tr aria-hidden style={{ height }} />;
}
