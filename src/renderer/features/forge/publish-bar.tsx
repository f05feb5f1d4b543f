import { type ReactNode, useCallback, useState } from 'react';
import type { PullRef } from '#shared/forge';
import { hasEnded, type RunDetail } from '#shared/run';
import { CommandButton } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { useLoaded } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { showRun, showStarted, useRuns } from '../runs/store.ts';
import { WebLink } from './parts.tsx';
import { PullDialog, PushDialog } from './publish-dialogs.tsx';

const readBoard = (): ReturnType<typeof api.pullBoard> => api.pullBoard();

/** Where a run came from and where its branch has gone, with the commands that take it further. */
export function PublishBar({ detail: { run, progress } }: { detail: RunDetail }): ReactNode {
  const [dialog, setDialog] = useState<'push' | 'pull' | null>(null);
  const kept = progress.kind === 'lab' ? progress.units.flatMap(({ keptAs }) => keptAs).join() : '';
  // A run that has ended changes seldom, and a push from the command line shows as one such change.
  const version = hasEnded(run.status) ? run : kept;
  const { value: publication } = useLoaded(
    useCallback(() => api.publication({ run: run.id }), [run.id]),
    version,
  );
  const { issues = [], remotes = [], branches = [] } = publication ?? {};
  useCommand('pushBranch', () => setDialog('push'), branches.length > 0);
  useCommand('openPull', () => setDialog('pull'), branches.length > 0);
  if (!publication) return null;

  const props = { run: run.id, publication, onClose: () => setDialog(null) };
  // A lab may have other hypotheses to publish.
  const isToPublish = remotes.length > 0 && (!run.drift?.isMerged || run.kind === 'lab');
  const pushed = branches.filter(({ pushedTo }) => pushedTo);
  return (
    <>
      {(issues.length > 0 || pushed.length > 0 || isToPublish) && (
        <section
          aria-label="Publishing"
          className="card flex min-h-11 flex-wrap items-center gap-1.5 py-1.5 pr-1.5 pl-3"
        >
          <p className="flex min-w-0 flex-1 basis-56 flex-wrap items-baseline gap-x-3">
            {issues.map(({ id, url }) => (
              <WebLink key={id} url={url}>
                {id}
              </WebLink>
            ))}
            {isToPublish && branches.length > 0 && pushed.length === 0 && (
              <span className="text-dim">Not pushed yet</span>
            )}
            {pushed.map(({ task, branch, pushedTo, pull }) =>
              pull ? (
                <WebLink key={branch} url={pull.url}>
                  Pull request #{pull.number}
                </WebLink>
              ) : (
                <span key={branch} className="text-dim">
                  {task ? `${task} is pushed` : 'Pushed'} to {pushedTo}
                </span>
              ),
            )}
          </p>
          {isToPublish && <CommandButton command="pushBranch" />}
          {isToPublish && branches.some(({ pull }) => !pull) && <CommandButton command="openPull" />}
          {branches.map(({ branch, pull }) => pull && <BabysitButton key={branch} pull={pull} />)}
        </section>
      )}
      {dialog === 'push' && <PushDialog {...props} />}
      {dialog === 'pull' && <PullDialog {...props} />}
    </>
  );
}

function BabysitButton({ pull: { number } }: { pull: PullRef }): ReactNode {
  const { value: board } = useLoaded(
    readBoard,
    useRuns(({ runs }) => runs.length),
  );
  const cycle = board?.find((row) => row.number === number)?.run.id;
  if (cycle) return <Button onClick={() => showRun(cycle)}>Status of #{number}</Button>;
  return (
    <Button onClick={() => attempt(() => api.startBabysit({ pull: number }).then(showStarted))}>
      Babysit #{number}
    </Button>
  );
}
