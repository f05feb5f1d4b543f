import { type Edge, Handle, type Node, type NodeProps, Position, ReactFlow } from '@xyflow/react';
import '@xyflow/react/dist/base.css';
import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import type { WaveProgress } from '#shared/progress';
import type { RunDetail } from '#shared/run';
import { headline } from '#shared/text';
import { Mark, type State } from '../../ui/mark.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { taskState } from '../lanes/task-state.ts';

const BOX = { minWidth: 168, maxWidth: 300, height: 34 };
const GAP = { x: 52, y: 10 };
const MARGIN = 12;
const HEADING_HEIGHT = 24;

/** A box without a state is a Wave's heading. */
type Box = Node<{ label: string; state?: State }>;

const NODE_TYPES = { box: BoxNode };

/** One column for each Wave. A large plan scrolls instead of shrinking, so that it stays readable. */
export function PlanGraph({ detail, waves }: { detail: RunDetail; waves: WaveProgress[] }): ReactNode {
  const area = useRef<HTMLElement>(null);
  const [room, setRoom] = useState(0);
  useLayoutEffect(() => {
    const observer = new ResizeObserver(() => setRoom(area.current?.clientWidth ?? 0));
    if (area.current) observer.observe(area.current);
    return () => observer.disconnect();
  }, []);
  const fitting = Math.floor((room - 2 * MARGIN + GAP.x) / waves.length) - GAP.x;
  const width = Math.max(BOX.minWidth, Math.min(BOX.maxWidth, fitting));

  const nodes = waves.flatMap((wave, column): Box[] => {
    const x = MARGIN + column * (width + GAP.x);
    const tasks = wave.tasks.map((state, row) => ({
      id: state.task.id,
      position: { x, y: MARGIN + HEADING_HEIGHT + row * (BOX.height + GAP.y) },
      data: { label: headline(state.task.goal), state: taskState(detail, state) },
    }));
    const heading = { id: wave.name, position: { x, y: MARGIN }, data: { label: wave.name } };
    return [heading, ...tasks].map((node) => ({ ...node, width, height: BOX.height, type: 'box' }));
  });
  const edges = waves
    .flatMap(({ tasks }) => tasks)
    .flatMap(({ task: { id, after } }): Edge[] =>
      after.map((source) => ({ id: `${source} ${id}`, source, target: id })),
    );
  const size = {
    width: Math.max(...nodes.map(({ position }) => position.x)) + width + MARGIN,
    height: Math.max(...nodes.map(({ position }) => position.y)) + BOX.height + MARGIN,
  };

  return (
    <ScrollArea ref={area} label="Graph of the plan" className="card max-h-80 shrink-0">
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
