import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { RunDetail } from '#shared/run';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Problem } from '../../ui/states.tsx';
import { changeView } from '../run/store.ts';

const REFRESH_MS = 500;

export function LogDialog(props: { detail: RunDetail; terminal: string; title: string }): ReactNode {
  const { detail, terminal, title } = props;
  /** Where each page that the user has turned back to ends. */
  const [trail, setTrail] = useState<number[]>([]);
  const [tick, setTick] = useState(0);
  const before = trail.at(-1);
  const isRunning =
    detail.gates.some((entry) => entry.terminal === terminal && entry.outcome === 'running') ||
    detail.lanes.some((lane) => lane.terminal === terminal && lane.busy);
  const isLive = isRunning && before === undefined;

  const load = useCallback(() => api.readLog({ terminal, before }), [terminal, before]);
  const { value: page, problem } = useLoaded(load, isLive && tick);
  useEffect(() => {
    const timer = isLive ? setInterval(() => setTick((count) => count + 1), REFRESH_MS) : undefined;
    return () => clearInterval(timer);
  }, [isLive]);

  return (
    <Modal
      isLarge
      title={title}
      description={isRunning ? 'Still running. New output appears at the end.' : 'Its output, as it was recorded.'}
      onClose={() => changeView({ log: null })}
    >
      <Problem message={problem} />
      {/* A reversed column starts at its end, and stays there as it grows. */}
      <ScrollArea key={before} label="Log" className="flex flex-1 flex-col-reverse rounded-md border bg-page p-3">
        <pre className="mb-auto whitespace-pre-wrap">{page && (page.text.trim() ? page.text : 'No output.')}</pre>
      </ScrollArea>
      <div className="flex items-center gap-2">
        <code className="flex-1 text-dim">{page?.path}</code>
        {page && (page.start > 0 || trail.length > 0) && (
          <>
            <Button
              disabled={page.start === 0 || page.start === before}
              onClick={() => setTrail([...trail, page.start])}
            >
              Earlier
            </Button>
            <Button disabled={trail.length === 0} onClick={() => setTrail(trail.slice(0, -1))}>
              Later
            </Button>
          </>
        )}
      </div>
    </Modal>
  );
}
