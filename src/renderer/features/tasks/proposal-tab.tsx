import { type ReactNode, useState } from 'react';
import type { RunSummary } from '#shared/run';
import { describeDestination, type RunMemory } from '#shared/tasks';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { ScrollArea } from '../../ui/scroll-area.tsx';
import { Problem } from '../../ui/states.tsx';
import { Badge, LineCounts, Prose } from '../../ui/text.tsx';
import { DiffView } from '../changes/diff-view.tsx';
import { changeView } from '../run/store.ts';

const ignore = (): void => {};

interface Props {
  run: RunSummary;
  proposal: NonNullable<RunMemory['proposal']>;
}

export default function ProposalTab({ run, proposal }: Props): ReactNode {
  const { id, by, summary, status, files } = proposal;
  const [chosen, choose] = useState<string | null>(null);
  const shown = files.find(({ path }) => path === chosen) ?? files[0];
  const { start, isPending, problem } = useAction();
  // The outcome says where it went, and why the branch could not follow if it could not.
  const answer = (accept: boolean): void =>
    start(() => api.answerProposal({ run: run.id, accept, proposal: id }).then(() => changeView({ tab: null })));
  return (
    <>
      <div className="flex items-center gap-1.5">
        <div className="min-w-0 flex-1">
          <p className="font-medium">{summary || 'A change to the specs'}</p>
          <p className="text-xs text-dim">
            Proposed by {by}. {status === 'waiting' && `Accepting ${describeDestination(proposal, run.branch)}.`}
          </p>
        </div>
        {status !== 'waiting' && <Badge tone={status === 'accepted' ? 'green' : 'plain'}>{status}</Badge>}
        {status === 'waiting' && run.listed && (
          <>
            <Button disabled={isPending} onClick={() => answer(false)}>
              Drop
            </Button>
            <Button tone="primary" disabled={isPending} onClick={() => answer(true)}>
              Accept
            </Button>
          </>
        )}
      </div>
      <Problem message={problem} />
      <div className="flex min-h-0 flex-1 flex-col gap-3 @2xl:flex-row">
        {files.length > 1 && (
          <ScrollArea label="Proposed specs" className="card max-h-36 shrink-0 p-1 @2xl:max-h-none @2xl:w-56">
            {files.map((file) => (
              <button
                key={file.path}
                type="button"
                title={file.path}
                aria-current={file === shown}
                className="flex w-full items-center gap-2 rounded-md px-2 py-1 text-left hover:bg-raised aria-[current=true]:bg-raised"
                onClick={() => choose(file.path)}
              >
                <span className="flex-1 truncate">{file.path.replace(/^.*?\/spec\//, '')}</span>
                <LineCounts added={file.added} removed={file.removed} />
              </button>
            ))}
          </ScrollArea>
        )}
        {shown && (
          <div className="flex min-h-0 min-w-0 flex-1 flex-col overflow-hidden rounded-lg border">
            <div className="flex flex-col border-b bg-panel px-3 py-1.5">
              <code>{shown.path}</code>
              <span className="text-dim">
                <Prose text={shown.reason} />
              </span>
            </div>
            <DiffView
              key={shown.path}
              work={{ run: run.id }}
              path={shown.path}
              patch={shown.patch}
              isSplit={false}
              comments={[]}
              place={null}
              onPlace={ignore}
            />
          </div>
        )}
      </div>
    </>
  );
}
