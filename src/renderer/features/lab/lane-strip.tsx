// The lanes side by side, in the order that they were added. Only those in sight exist, so only they are watched.
import { useVirtualizer } from '@tanstack/react-virtual';
import { type ReactNode, useEffect, useLayoutEffect, useRef, useState } from 'react';
import type { LabUnit } from '#shared/lab';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { changeLabView, isFollowing, type LabProps } from './store.ts';
import { UnitTile } from './unit-tile.tsx';

const MIN_TILE_WIDTH = 340;
const GAP = 8;
/** How much of the next lane shows, to say that there are more. */
const PEEK = 32;

export function LaneStrip({ detail, lab, selected }: LabProps & { selected?: string }): ReactNode {
  const { units } = lab;
  const scroller = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(([entry]) => setRoom(entry?.contentRect.width ?? 0));
    if (scroller.current) observer.observe(scroller.current);
    return () => observer.disconnect();
  }, []);

  const width = tileWidth(room, units.length);
  // oxlint-disable-next-line react/incompatible-library -- it concerns the React Compiler, which is not used
  const strip = useVirtualizer({
    horizontal: true,
    count: room > 0 ? units.length : 0,
    getScrollElement: () => scroller.current,
    estimateSize: () => width,
    gap: GAP,
    overscan: 0,
  });
  useLayoutEffect(() => strip.measure(), [strip, width]);
  const selectedIndex = units.findIndex(({ id }) => id === selected);
  useEffect(() => {
    // A lane that was selected by a click in it must not move from under the pointer.
    const isInUse = scroller.current?.contains(document.activeElement);
    if (room > 0 && !isInUse) strip.scrollToIndex(selectedIndex, { align: isFollowing() ? 'start' : 'auto' });
  }, [strip, selectedIndex, room]);

  // The strip follows the lab only until the user takes hold of it.
  const stopFollowing = (): void => changeLabView({ selected });
  return (
    <ScrollArea
      ref={scroller}
      label="Lanes"
      className="min-h-56 flex-1 overflow-y-hidden"
      onWheel={stopFollowing}
      onFocus={({ target, currentTarget }) => target === currentTarget && stopFollowing()}
    >
      <div className="absolute inset-y-0" style={{ width: strip.getTotalSize() }}>
        {strip.getVirtualItems().map(({ index, start }) => {
          const unit = units[index] as LabUnit;
          return (
            <div key={unit.id} className="absolute inset-y-0 flex" style={{ left: start, width }}>
              <UnitTile key={unit.attempt} detail={detail} lab={lab} unit={unit} isSelected={unit.id === selected} />
            </div>
          );
        })}
      </div>
    </ScrollArea>
  );
}

function tileWidth(room: number, lanes: number): number {
  const fitting = Math.max(1, Math.floor(room / MIN_TILE_WIDTH));
  const shown = Math.min(fitting, lanes);
  return Math.max(1, Math.floor((room + GAP - (lanes > fitting ? PEEK : 0)) / shown) - GAP);
}
