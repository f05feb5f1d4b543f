import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useRef } from 'react';
import { ScrollArea } from './scroll-area.tsx';

interface Props<Item> {
  label: string;
  items: Item[];
  /** A first guess, in pixels. Rows are measured once they show. */
  rowHeight: number;
  keyOf?: (item: Item) => string;
  className?: string;
  children: (item: Item) => ReactNode;
}

export function VirtualList<Item>({ label, items, rowHeight, keyOf, className, children }: Props<Item>): ReactNode {
  const scroller = useRef<HTMLElement>(null);
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React Compiler, which is not used
  const list = useVirtualizer({
    count: items.length,
    getScrollElement: () => scroller.current,
    estimateSize: () => rowHeight,
    getItemKey: (index) => keyOf?.(items[index] as Item) ?? index,
    overscan: 12,
  });
  return (
    <ScrollArea ref={scroller} label={label} className={className}>
      <div className="relative" style={{ height: list.getTotalSize() }}>
        {list.getVirtualItems().map(({ key, index, start }) => (
          <div
            key={key}
            ref={list.measureElement}
            data-index={index}
            className="absolute w-full"
            style={{ top: start }}
          >
            {children(items[index] as Item)}
          </div>
        ))}
      </div>
    </ScrollArea>
  );
}
