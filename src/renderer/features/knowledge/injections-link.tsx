import { type ReactNode, useCallback, useState } from 'react';
import { MOMENT_NAMES } from '#shared/knowledge';
import type { LaneView, RunDetail } from '#shared/run';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { Modal } from '../../ui/modal.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Empty, Loading, Problem } from '../../ui/states.tsx';
import { VirtualList } from '../../ui/virtual-list.tsx';
import { InjectedView } from './injected-view.tsx';

export function InjectionsLink({ detail, lane }: { detail: RunDetail; lane?: LaneView }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  if (!lane?.agent) return null;
  return (
    <>
      <button
        type="button"
        aria-label={`Context of ${lane.title}`}
        className="link shrink-0"
        onClick={() => setOpen(true)}
      >
        context
      </button>
      {isOpen && (
        <Modal
          title={`Context: ${lane.title}`}
          description="What its agent was given besides its prompt, when and why."
          isLarge
          onClose={() => setOpen(false)}
        >
          <Injections detail={detail} lane={lane.name} />
        </Modal>
      )}
    </>
  );
}

function Injections({ detail, lane }: { detail: RunDetail; lane: string }): ReactNode {
  const run = detail.run.id;
  const list = useCallback(() => api.listInjections({ run, lane }), [run, lane]);
  const { value: entries, problem } = useLoaded(list, detail);
  const [chosen, choose] = useState<number | null>(null);
  if (!entries) return problem ? <Problem message={problem} /> : <Loading what="its context" />;
  const shown = chosen ?? entries[0]?.id;
  if (shown === undefined) return <Empty>Nothing so far. Agents are given specs once Project memory is set up.</Empty>;
  return (
    <div className="flex min-h-0 flex-1 gap-3">
      <VirtualList label="Injections" className="w-52 shrink-0" items={entries} rowHeight={48}>
        {({ id, moment, at, characters, via }) => (
          <button
            type="button"
            aria-current={id === shown}
            className="grid w-full grid-cols-[1fr_auto] items-baseline rounded-md px-2.5 py-1.5 text-left hover:bg-raised aria-[current=true]:bg-raised"
            onClick={() => choose(id)}
          >
            {MOMENT_NAMES[moment]}
            <time title={new Date(at).toLocaleString()} className="text-xs text-dim">
              {new Date(at).toLocaleTimeString()}
            </time>
            <span className="col-span-2 text-xs text-dim">
              {characters.toLocaleString('en')} characters, by {via}
            </span>
          </button>
        )}
      </VirtualList>
      <Injection run={run} id={shown} />
    </div>
  );
}

function Injection({ run, id }: { run: string; id: number }): ReactNode {
  const read = useCallback(() => api.readInjection({ run, id }), [run, id]);
  const { value: injected, problem } = useLoaded(read);
  return (
    <ScrollArea label="What was injected" className="flex min-w-0 flex-1 flex-col gap-2">
      <Problem message={problem} />
      {injected && <InjectedView injected={injected} />}
    </ScrollArea>
  );
}
