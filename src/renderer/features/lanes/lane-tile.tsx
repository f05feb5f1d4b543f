import { Maximize2, Minimize2 } from 'lucide-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { TaskProgress } from '#shared/progress';
import type { LaneView, RunDetail } from '#shared/run';
import { count } from '#shared/text';
import { describeWait } from '#shared/usage';
import { shortcut } from '../../app/commands.ts';
import { IconButton } from '../../ui/button.tsx';
import { Mark } from '../../ui/mark.tsx';
import { LogLink } from '../gates/log-link.tsx';
import { InjectionsLink } from '../knowledge/injections-link.tsx';
import { changeView, showChanges, showLane } from '../run/store.ts';
import { LaneUsage } from '../usage/lane-usage.tsx';
import { laneState } from './task-state.ts';
import { TerminalView } from './terminal-view.tsx';

interface Props {
  detail: RunDetail;
  lane: LaneView;
  task?: TaskProgress;
  isEnlarged: boolean;
}

export function LaneTile({ detail, lane, task, isEnlarged }: Props): ReactNode {
  const { name, title, terminal, agent } = lane;
  const tile = useRef<HTMLElement>(null);
  const [isVisible, setVisible] = useState(false);
  useEffect(() => {
    const observer = new IntersectionObserver((changes) => setVisible(changes.at(-1)?.isIntersecting ?? false));
    if (tile.current) observer.observe(tile.current);
    return () => observer.disconnect();
  }, []);

  const state = laneState(detail, lane, task);
  const isCheck = detail.gates.some((entry) => entry.terminal === terminal && entry.command !== null);
  const stopped = detail.denials.filter((denial) => denial.lane === name);
  const unenlarged = detail.run.kind === 'direct' ? 'alone' : 'tile';
  const border = state === 'needs you' ? 'border-beacon' : 'has-[textarea:focus]:border-accent';
  return (
    <section ref={tile} aria-label={`Lane: ${title}`} className={`card group flex flex-col overflow-hidden ${border}`}>
      <div className="flex items-center gap-2 py-1 pr-1 pl-2.5">
        <Mark state={state} />
        <h2 title={title} className="flex-1 truncate font-medium">
          {title}
        </h2>
        <span className="max-w-1/3 truncate text-xs text-dim">{agent}</span>
        <IconButton
          label={isEnlarged ? 'Back to all lanes' : 'Enlarge'}
          icon={isEnlarged ? Minimize2 : Maximize2}
          onClick={() => (isEnlarged ? changeView({ enlargedLane: null }) : showLane(name))}
        />
      </div>
      <div className="flex min-h-0 flex-1 bg-terminal py-1.5 pl-2.5 scheme-dark">
        {!terminal && (
          <p className="m-auto text-dim">
            {lane.wait ? 'Waiting for a quota' : lane.busy ? 'Getting the lane ready…' : 'Nothing runs here yet'}
          </p>
        )}

        {terminal && isVisible && (
          <TerminalView
            key={terminal}
            terminal={terminal}
            isCheck={isCheck}
            showing={isEnlarged ? 'enlarged' : unenlarged}
          />
        )}
      </div>
      <div className="flex gap-3 px-2.5 py-1 text-xs text-dim">
        <span className="flex-1 truncate">{describeLane(lane, task)}</span>
        <LaneUsage lane={lane} />
        <span className="hidden shrink-0 group-has-[textarea:focus]:inline">{shortcut('leaveTerminal')} leaves</span>
        {stopped.length > 0 && (
          <button
            type="button"
            className="link shrink-0"
            title={stopped.map(({ command }) => command).join('\n')}
            onClick={() => changeView({ tab: 'Gates' })}
          >
            {count(stopped.length, 'command')} stopped
          </button>
        )}
        {task?.attempt && (
          <button type="button" className="link shrink-0" onClick={() => showChanges(task.task.id)}>
            diff
          </button>
        )}
        <InjectionsLink detail={detail} lane={lane} />
        <LogLink terminal={terminal} title={title} />
      </div>
    </section>
  );
}

function describeLane({ open, busy, wait }: LaneView, task: TaskProgress | undefined): string {
  if (wait) return describeWait(wait);
  if (!task && !open) return 'Closed';
  if (!task) return busy ? 'In use' : 'Idle';
  return [task.task.id, task.repairs > 0 && count(task.repairs, 'repair'), task.activity.replaceAll('`', '')]
    .filter(Boolean)
    .join(' · ');
}
