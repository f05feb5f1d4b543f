import { type ReactNode, useEffect, useRef } from 'react';
import type { WaveProgress } from '#shared/progress';
import type { GateEntry, RunDetail } from '#shared/run';
import { count, headline } from '#shared/text';
import { Mark } from '../../ui/mark.tsx';
import { gateState, latestEntries, sinceApproval } from '../gates/gate-state.ts';
import { changeView, showLane } from '../run/store.ts';
import { taskState } from './task-state.ts';

// A long plan has hundreds, of which only those in view are laid out.
const CARD =
  'card flex max-h-44 min-w-48 flex-1 flex-col p-1.5 [contain-intrinsic-size:auto_0px] [content-visibility:auto]';

export function Waves(props: { detail: RunDetail; waves: WaveProgress[]; shown?: WaveProgress }): ReactNode {
  const { detail, waves, shown } = props;
  const { progress } = detail;
  const isAtFinal = progress.kind === 'plan' && (progress.phase === 'final' || progress.phase === 'ended');
  const final = isAtFinal ? latestEntries(sinceApproval(detail), 'Final') : [];
  return (
    <div className="relative flex shrink-0 gap-2 overflow-x-auto">
      {waves.map((wave) => (
        <WaveCard key={wave.number} detail={detail} wave={wave} isShown={wave === shown} />
      ))}
      {final.length > 0 && (
        <section aria-label="Final gate" className={CARD}>
          <h2 className="px-1.5 py-0.5 text-xs text-dim">Final gate</h2>
          <GateChecks entries={final} />
        </section>
      )}
    </div>
  );
}

function WaveCard({ detail, wave, isShown }: { detail: RunDetail; wave: WaveProgress; isShown: boolean }): ReactNode {
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isShown) card.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [isShown]);
  const attempts = wave.tip === null ? sinceApproval(detail) : detail.gates;
  const entries = wave.status === 'pending' ? [] : latestEntries(attempts, wave.name);
  const unready = wave.tasks.filter(({ status }) => ['pending', 'working', 'waiting'].includes(status)).length;

  return (
    <section ref={card} aria-label={wave.name} className={`${CARD} ${isShown ? 'border-dim/60' : ''}`}>
      <button
        type="button"
        aria-pressed={isShown}
        title="Show its terminals"
        className="flex justify-between rounded-md px-1.5 py-0.5 text-xs text-dim hover:bg-raised aria-pressed:text-text"
        onClick={() => changeView({ wave: wave.number })}
      >
        <span className="font-medium">{wave.name}</span>
        <span className="text-dim">{describeWave(detail, wave, entries)}</span>
      </button>
      <div className="grid min-h-6 flex-1 grid-cols-[repeat(auto-fill,minmax(min(16rem,100%),1fr))] content-start overflow-y-auto">
        {wave.tasks.map((state) => (
          <button
            key={state.task.id}
            type="button"
            title={[state.task.id, state.activity].filter(Boolean).join(': ')}
            className="flex w-full gap-2 rounded-md px-1.5 py-0.5 hover:bg-raised"
            onClick={() => (state.lane ? showLane(state.lane) : changeView({ tab: 'Plan' }))}
          >
            <Mark state={taskState(detail, state)} />
            <span className="truncate">{headline(state.task.goal)}</span>
          </button>
        ))}
      </div>
      <div className="mt-1 border-t pt-1">
        {entries.length > 0 ? (
          <GateChecks entries={entries} />
        ) : (
          <p className="px-1.5 py-0.5 text-xs text-dim">
            {unready > 0 ? `Gate waits for ${count(unready, 'task')}` : 'No check has run'}
          </p>
        )}
      </div>
    </section>
  );
}

function describeWave({ run }: RunDetail, { status }: WaveProgress, entries: GateEntry[]): string {
  if (status === 'passed' && entries.some(({ outcome }) => outcome === 'warned')) return 'warned';
  if (status !== 'working' && status !== 'gating') return status;
  if (run.status !== 'running') return run.status;
  return status === 'gating' ? 'at its gate' : status;
}

function GateChecks({ entries }: { entries: GateEntry[] }): ReactNode {
  return (
    <div className="flex max-h-12 flex-wrap overflow-y-auto text-xs text-dim">
      {entries.map((entry) => {
        const { gate, name, terminal } = entry;
        return (
          <button
            key={name}
            type="button"
            className="flex max-w-full gap-1 rounded-md px-1.5 py-0.5 hover:bg-raised"
            onClick={() => changeView(terminal ? { log: { terminal, title: `${gate}: ${name}` } } : { tab: 'Gates' })}
          >
            <Mark state={gateState(entry)} />
            <span className="truncate">{name}</span>
          </button>
        );
      })}
    </div>
  );
}
