import type { ReactNode } from 'react';
import { useCommand } from '../../app/commands.ts';
import { changeView } from '../run/store.ts';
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
      {isOpen &&
        selected &&
        actionsOn(selected).map((action) => <Offer key={action} action={action} id={selected.id} />)}
      {dialog?.action === 'addHypothesis' && <HypothesisDialog detail={detail} />}
      {unit && <UnitDialog action={dialog.action} detail={detail} unit={unit} />}
    </>
  );
}

function Offer({ action, id }: { action: UnitAction; id: string }): ReactNode {
  useCommand(action, () => changeLabView({ dialog: { action, id } }));
  return null;
}
