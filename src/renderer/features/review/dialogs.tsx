import { type ReactNode, useEffect, useState } from 'react';
import { COMMANDS } from '#shared/commands';
import { describeDiscarded, type WorkName } from '#shared/review';
import { hasEnded, type RunDetail, type RunKindName, type RunSummary } from '#shared/run';
import { isChord, shortcut } from '../../app/commands.ts';
import { api } from '../../app/connection.ts';
import { notify } from '../../app/notices.tsx';
import { FormDialog, type FormDialogProps } from '../../ui/form-dialog.tsx';
import { TextField } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import { TerminalView } from '../lanes/terminal-view.tsx';
import { followRun } from '../run/store.ts';
import { showPage, showRun, showStarted, useRuns } from '../runs/store.ts';
import { closeReviewDialog } from './actions.ts';
import { CommentCard } from './comment-card.tsx';
import { useComments } from './comments.ts';

const WHAT_FOLLOWS: Record<RunKindName, string> = {
  plan: 'An agent makes them on the same branch, behind the same gates. You approve no new plan.',
  lab: 'Each hypothesis gets its own comments and the note, goes on from its commit, and is checked and measured again.',
  direct: 'An agent makes them on the same branch, and then the project’s checks run.',
  memory: 'Edit its files yourself instead.',
  pull: 'Ask in a review comment on the pull request instead.',
};

export function ChangesDialog({ detail, work }: { detail: RunDetail; work: WorkName }): ReactNode {
  const [note, setNote] = useState('');
  const comments = useComments(work.run);
  const send = (): Promise<void> => api.requestChanges({ ...work, note }).then(followRun);
  return (
    <ReviewDialog
      title={work.task ? `Ask for changes to ${work.task}` : 'Ask for changes'}
      description={WHAT_FOLLOWS[detail.run.kind]}
      action="Send"
      onSubmit={send}
    >
      <TextField
        rows={3}
        label="Note"
        required={comments.length === 0}
        hint={comments.length === 0 ? 'To comment on a line, click its number under Changes.' : undefined}
        value={note}
        onChange={setNote}
      />
      {comments.length > 0 && (
        <div className="flex min-h-0 flex-col gap-1.5 overflow-y-auto">
          {comments.map((comment) => (
            <CommentCard key={comment.id} isAlone run={work.run} comment={comment} />
          ))}
        </div>
      )}
    </ReviewDialog>
  );
}

export function TryDialog({ work, proposed }: { work: WorkName; proposed: string }): ReactNode {
  const [command, setCommand] = useState(proposed);
  return (
    <ReviewDialog
      title="How does the app start?"
      description="It runs in a lane of its own, after the project’s setup. Espalier keeps your answer."
      action="Start the app"
      onSubmit={() => api.tryRun({ ...work, command }).then(showStarted)}
    >
      <TextField
        isCode
        required
        label="Command"
        hint="Have it listen on $PORT, which no other lane has."
        value={command}
        onChange={setCommand}
      />
    </ReviewDialog>
  );
}

export function DiscardDialog({ run }: { run: RunSummary }): ReactNode {
  const discard = async (): Promise<void> => {
    notify(describeDiscarded(await api.discard({ run: run.id })));
    const other = useRuns.getState().runs.find(({ id }) => id !== run.id);
    if (other) showRun(other.id);
    else showPage({ kind: 'request' });
  };
  const branch =
    run.kind === 'lab'
      ? 'Branches that you kept stay.'
      : 'Its branch is deleted, unless you have it checked out or have added to it.';
  const fate = hasEnded(run.status) ? 'It leaves the list' : 'It is stopped and leaves the list';
  return (
    <ReviewDialog
      title="Discard this run?"
      description={`${fate}, and its work stays under a saved ref. ${branch}`}
      action="Discard the run"
      tone="danger"
      onSubmit={discard}
    />
  );
}

export function ShellDialog({ terminal, path }: { terminal: string; path: string }): ReactNode {
  // The terminal takes Tab and Escape, and a dialog is out of reach of the commands.
  useEffect(() => {
    const leave = (event: KeyboardEvent): unknown =>
      isChord(event, COMMANDS.leaveTerminal.key ?? '') && closeReviewDialog();
    window.addEventListener('keydown', leave, { capture: true });
    return () => window.removeEventListener('keydown', leave, { capture: true });
  }, []);
  return (
    <Modal
      isLarge
      title="Shell in the lane"
      description={`It is not sandboxed, and it ends when the lane is removed. ${shortcut('leaveTerminal')} closes this.`}
      onClose={closeReviewDialog}
    >
      <div title={path} className="flex min-h-0 flex-1 rounded-lg bg-terminal py-1.5 pl-2.5 scheme-dark">
        <TerminalView terminal={terminal} isCheck={false} showing="alone" />
      </div>
    </Modal>
  );
}

function ReviewDialog(props: Omit<FormDialogProps, 'onClose'>): ReactNode {
  return <FormDialog {...props} onClose={closeReviewDialog} />;
}
