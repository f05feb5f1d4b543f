import type { ReactNode } from 'react';
import type { WaveProgress } from '#shared/progress';
import { hasEnded, type LaneView, type RunDetail } from '#shared/run';
import { useCommand } from '../../app/commands.ts';
import { Empty } from '../../ui/states.tsx';
import { useRunView } from '../run/store.ts';
import { LaneTile } from './lane-tile.tsx';
import { tasksOf } from './task-state.ts';
import { Waves } from './waves.tsx';

export function LanesTab({ detail }: { detail: RunDetail }): ReactNode {
  const { run, progress, lanes } = detail;
  const { wave: chosenWave, enlargedLane } = useRunView();
  useCommand('leaveTerminal', leaveTerminal);

  const waves = progress.kind === 'plan' ? progress.waves : [];
  const wave =
    waves.find(({ number }) => number === chosenWave) ?? waves.findLast(({ status }) => status !== 'pending');
  const enlarged = lanes.find(({ name }) => name === enlargedLane);
  const shown = enlarged ? [enlarged] : lanesToShow(detail, wave);
  const tasks = new Map(tasksOf(detail).map((task) => [task.lane, task]));
  const columns = `${shown.length > 1 ? '@2xl:grid-cols-2' : ''} ${shown.length > 4 ? '@5xl:grid-cols-3' : ''}`;

  return (
    <>
      {!enlarged && waves.length > 0 && <Waves detail={detail} waves={waves} shown={wave} />}
      {shown.length === 0 ? (
        <Empty>
          {hasEnded(run.status)
            ? 'No terminal was opened here.'
            : 'No terminal is open here yet. Each agent gets a lane: a worktree with a terminal that you can type into.'}
        </Empty>
      ) : (
        <div
          className={`grid min-h-0 flex-1 auto-rows-[minmax(12rem,1fr)] grid-cols-1 gap-2 overflow-y-auto ${columns}`}
        >
          {shown.map((lane) => (
            <LaneTile
              key={lane.name}
              detail={detail}
              lane={lane}
              task={tasks.get(lane.name)}
              isEnlarged={lane === enlarged}
            />
          ))}
        </div>
      )}
    </>
  );
}

/** A Wave's task lanes, then any other lane while it is busy or needs the user. Before the first Wave, every lane. */
function lanesToShow({ run, lanes }: RunDetail, wave: WaveProgress | undefined): LaneView[] {
  if (!wave) return lanes.filter(({ task, terminal, busy }) => !task && (terminal || busy));
  const byName = new Map(lanes.map((lane) => [lane.name, lane]));
  const own = wave.tasks.flatMap(({ lane }) => byName.get(lane ?? '') ?? []);
  const isActive = ({ name, busy }: LaneView): boolean => busy || run.dossiers.some(({ lane }) => lane === name);
  const isCurrent = wave.status === 'working' || wave.status === 'gating';
  const others = lanes.filter((lane) => !own.includes(lane) && (isCurrent || !lane.task) && isActive(lane));
  return [...own, ...others];
}

/** A terminal takes Tab and Escape, so the way out by keyboard is a command. */
export function leaveTerminal(): void {
  document.activeElement?.closest('section')?.querySelector<HTMLElement>('button')?.focus();
}
