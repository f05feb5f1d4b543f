import type { ReactNode } from 'react';
import { appUrl, type WorkName } from '#shared/review';
import { hasEnded, type RunDetail } from '#shared/run';
import { count } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { runCommand, useCommand } from '../../app/commands.ts';
import { desktop } from '../../app/connection.ts';
import { attempt } from '../../app/notices.tsx';
import { Button } from '../../ui/button.tsx';
import { partsOf } from '../changes/use-changes.ts';
import { PublishBar } from '../forge/publish-bar.tsx';
import { useRunView } from '../run/store.ts';
import { showRun } from '../runs/store.ts';
import { copyCheckout, openInEditor, openShell, showReviewDialog, tryIt, useReviewDialog } from './actions.ts';
import { useComments } from './comments.ts';
import { ChangesDialog, DiscardDialog, ShellDialog, TryDialog } from './dialogs.tsx';

/** A run's review commands, their dialogs, and a line on what they have set going. */
export function Review({ detail }: { detail: RunDetail }): ReactNode {
  const { run, progress } = detail;
  const task = useRunView(({ tab, changesOf }) => (tab === 'Changes' ? changesOf : null));
  const work: WorkName = { run: run.id, task: task ?? undefined };
  const hasWork = run.listed && run.kind !== 'pull' && progress.tip !== run.base;
  const hasAttempt = run.listed && partsOf(detail).some(({ commit }) => commit !== null);
  const hasLane = hasWork || task !== null || (run.kind === 'direct' && !hasEnded(run.status));
  const hasCommit = task ? partsOf(detail).some(({ id, commit }) => id === task && commit) : hasWork;
  useCommand('tryIt', () => tryIt(work), hasCommit);
  useCommand(
    'askForChanges',
    () => showReviewDialog({ kind: 'changes', work }),
    run.kind !== 'memory' && (hasWork || hasAttempt),
  );
  useCommand('openInEditor', () => openInEditor(work), hasLane);
  useCommand('openShell', () => openShell(work), hasLane);
  useCommand('copyCheckout', () => copyCheckout(work), hasCommit);
  useCommand('discard', () => showReviewDialog({ kind: 'discard' }), run.listed);

  const { dialog } = useReviewDialog();
  const waiting = progress.kind === 'plan' ? progress.requests.sent - progress.requests.taken : 0;
  return (
    <>
      <VisitBanner detail={detail} />
      <PublishBar key={run.id} detail={detail} />
      {(hasWork || hasAttempt) && <UnsentBanner run={run.id} />}
      {waiting > 0 && !hasEnded(run.status) && (
        <p className="card px-3 py-2">
          {count(waiting, 'request')} for changes will be taken up when the Wave or the gate under way has ended.
        </p>
      )}
      {dialog?.kind === 'changes' && <ChangesDialog detail={detail} work={dialog.work} />}
      {dialog?.kind === 'try' && <TryDialog {...dialog} />}
      {dialog?.kind === 'shell' && <ShellDialog {...dialog} />}
      {dialog?.kind === 'discard' && <DiscardDialog run={run} />}
    </>
  );
}

/** Comments can be written wherever a diff shows, and only the Changes tab has a button of its own to send them. */
function UnsentBanner({ run }: { run: string }): ReactNode {
  const unsent = useComments(run).length;
  const isOnChanges = useRunView(({ tab }) => tab === 'Changes');
  if (unsent === 0 || isOnChanges) return null;
  return (
    <p className="card px-3 py-1.5">
      You have {count(unsent, 'unsent comment')}.{' '}
      <button type="button" className="link" onClick={() => runCommand('askForChanges')}>
        Ask for changes
      </button>
    </p>
  );
}

function VisitBanner({ detail: { run, lanes, progress } }: { detail: RunDetail }): ReactNode {
  const { visit } = run;
  if (!visit || progress.tip !== run.base) return null;
  const lane = lanes.find(({ open }) => open);
  const url = lane && appUrl(lane.port);
  const isOver = hasEnded(run.status);
  const work = { run: visit.run, task: visit.task ?? undefined };
  return (
    <div className="card flex items-center gap-1.5 py-1.5 pr-1.5 pl-3">
      <p className="min-w-0 flex-1">
        {visit.purpose !== 'try' &&
          'A lane at the run’s latest commit. When you finish, what you changed goes on a branch of its own.'}
        {visit.purpose === 'try' &&
          isOver &&
          (run.listed ? 'The app failed. Its output is below.' : 'The app has ended.')}
        {visit.purpose === 'try' && !isOver && url && (
          <>
            Once it has started, the app is at{' '}
            <button type="button" className="link" onClick={() => attempt(() => desktop.openLink(url))}>
              {url}
            </button>
          </>
        )}
      </p>
      {visit.purpose === 'try' && isOver && (
        <Button onClick={() => showReviewDialog({ kind: 'try', work, proposed: lanes[0]?.title ?? '' })}>
          Try again
        </Button>
      )}
      {isOver && <CommandButton command="discard" />}
      <Button onClick={() => showRun(visit.run)}>Back to the run</Button>
    </div>
  );
}
