import type { ReactNode } from 'react';
import { count } from '#shared/text';
import { CommandButton } from '../../app/command-button.tsx';
import { useCommand } from '../../app/commands.ts';
import { useComments } from '../review/comments.ts';
import { changeView, useRunView } from '../run/store.ts';
import { actionsOn, isApproved, type UnitAction } from './actions.ts';
import { HypothesisDialog, UnitDialog } from './dialogs.tsx';
import { changeLabView, type LabProps, useLabView, useSelected } from './store.ts';

/** A lab's commands, and their dialogs. Each dialog names the hypothesis that it acts on. */
export function LabCommands({ detail, lab }: LabProps): ReactNode {
  const isOpen = isApproved(lab);
  const selected = useSelected(lab);
  useCommand('addHypothesis', () => changeLabView({ dialog: { action: 'addHypothesis' } }), isOpen);
  useCommand('compareLanes', () => changeView({ tab: 'Compare' }), isOpen);
  useCommand('showFindings', () => changeView({ tab: 'Findings' }), isOpen);

  const dialog = useLabView((view) => view.dialog);
  const unit = dialog && 'id' in dialog && lab.units.find(({ id }) => id === dialog.id);
  return (
    <>
      <UnsentComments run={detail.run.id} />
      {isOpen &&
        selected &&
        actionsOn(selected).map((action) => <Offer key={action} action={action} id={selected.id} />)}
      {dialog?.action === 'addHypothesis' && <HypothesisDialog detail={detail} />}
      {unit && <UnitDialog action={dialog.action} detail={detail} unit={unit} />}
    </>
  );
}

/** A line can be commented on wherever a diff shows, but only Changes has a button of its own to send it. */
function UnsentComments({ run }: { run: string }): ReactNode {
  const unsent = useComments(run).length;
  const hasOwnButton = useRunView(({ tab }) => tab === 'Changes');
  if (unsent === 0 || hasOwnButton) return null;
  return (
    <div className="card flex items-center justify-between py-1.5 pr-1.5 pl-3">
      <p>{count(unsent, 'comment')} to send.</p>
      <CommandButton command="askForChanges" />
    </div>
  );
}

function Offer({ action, id }: { action: UnitAction; id: string }): ReactNode {
  useCommand(action, () => changeLabView({ dialog: { action, id } }));
  return null;
}
