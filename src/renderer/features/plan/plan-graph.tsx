import { type Edge, Handle, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { TaskProgress, WaveProgress } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import { headline } from '#shared/text';
import { Mark, type State } from '../../ui/mark.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { taskState } from '../lanes/task-state.ts';

const BOX = { minWidth: 168, maxWidth: 300, height: 34 };
const GAP = { x: 52, y: 10 };
const MARGIN = 12;
const HEADING_HEIGHT = 24;
const MAX_HEIGHT = 320;
/** What is drawn changes each time the graph has scrolled this far. */
const STEP = 200;
const MAX_EDGES = 200;

/** A box without a state is a Wave's heading. */
type Box = Node<{ label: string; state?: State }>;

interface Place {
  id: string;
  x: number;
  y: number;
  state?: TaskProgress;
}

type View = Record<'left' | 'top' | 'width', number>;

const NODE_TYPES = { box: BoxNode };

/** One column for each Wave. A large plan scrolls instead of shrinking, and only what is in view is drawn. */
export function PlanGraph({ detail, waves }: { detail: RunDetail; waves: WaveProgress[] }): ReactNode {
  const area = useRef<HTMLElement>(null);
  const [view, setView] = useState({ left: 0, top: 0, width: 0 });
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => look(area.current, setView));
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, []);
  const fitting = Math.floor((view.width - 2 * MARGIN + GAP.x) / waves.length) - GAP.x;
  const width = Math.max(BOX.minWidth, Math.min(BOX.maxWidth, fitting));

  const places = waves.flatMap((wave, column): Place[] => {
    const x = MARGIN + column * (width + GAP.x);
    const tasks = wave.tasks.map((state, row) => ({
      id: state.task.id,
      x,
      y: MARGIN + HEADING_HEIGHT + row * (BOX.height + GAP.y),
      state,
    }));
    return [{ id: wave.name, x, y: MARGIN }, ...tasks];
  });
  const size = {
    width: Math.max(...places.map(({ x }) => x)) + width + MARGIN,
    height: Math.max(...places.map(({ y }) => y)) + BOX.height + MARGIN,
  };

  const isNear = ({ x, y }: Place): boolean =>
    x + width > view.left &&
    x < view.left + view.width + STEP &&
    y + BOX.height > view.top &&
    y < view.top + MAX_HEIGHT + STEP;
  const near = new Set(places.filter(isNear).map(({ id }) => id));
  const edges = edgesOf(places, near);
  const drawn = near.union(new Set(edges.flatMap(({ source, target }) => [source, target])));
  const nodes = places
    .filter(({ id }) => drawn.has(id))
    .map(({ id, x, y, state }): Box => ({
      id,
      type: 'box',
      position: { x, y },
      width,
      height: BOX.height,
      data: state ? { label: headline(state.task.goal), state: taskState(detail, state) } : { label: id },
    }));

  return (
    <ScrollArea
      ref={area}
      label="Graph of the plan"
      className="card shrink-0"
      style={{ maxHeight: MAX_HEIGHT }}
      onScroll={() => look(area.current, setView)}
    >
      <div
        style={size}
        className="pointer-events-none [--xy-background-color:transparent] [--xy-edge-stroke:var(--color-dim)]"
      >
        <ReactFlow
          nodes={nodes}
          edges={edges}
          nodeTypes={NODE_TYPES}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
          elementsSelectable={false}
          panOnDrag={false}
          zoomOnScroll={false}
          zoomOnPinch={false}
          zoomOnDoubleClick={false}
          preventScrolling={false}
          panActivationKeyCode={null}
          deleteKeyCode={null}
          proOptions={{ hideAttribution: true }}
        />
      </div>
    </ScrollArea>
  );
}

function look(area: HTMLElement | null, setView: (change: (view: View) => View) => void): void {
  if (!area) return;
  const [left, top] = [area.scrollLeft - (area.scrollLeft % STEP), area.scrollTop - (area.scrollTop % STEP)];
  const width = area.clientWidth;
  setView((view) => (view.left === left && view.top === top && view.width === width ? view : { left, top, width }));
}

/** Those that have an end in view, and first those that have both. */
function edgesOf(places: Place[], near: Set<string>): Edge[] {
  const [inside, leaving]: [Edge[], Edge[]] = [[], []];
  for (const { id: target, state } of places) {
    for (const source of new Set(state?.task.after)) {
      if (!near.has(source) && !near.has(target)) continue;
      const edges = near.has(source) && near.has(target) ? inside : leaving;
      if (edges.length < MAX_EDGES) edges.push({ id: `${source} ${target}`, source, target });
    }
  }
  return [...inside, ...leaving].slice(0, MAX_EDGES);
}

function BoxNode({ data: { label, state } }: NodeProps<Box>): ReactNode {
  if (!state) return <p className="text-xs text-dim">{label}</p>;
  return (
    <div className="flex h-full items-center gap-2 rounded-md border bg-raised px-2.5">
      <Handle type="target" position={Position.Left} className="invisible" />
      <Mark state={state} />
      <span className="truncate">{label}</span>
      <Handle type="source" position={Position.Right} className="invisible" />
    </div>
  );
}
