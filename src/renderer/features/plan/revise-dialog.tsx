import { type ReactNode, useState } from 'react';
import type { PlanProgress } from '#shared/progress';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { TextField } from '../../ui/form.tsx';
import { closeDialog, followRun } from '../run/store.ts';
import { KeepField } from './keep-field.tsx';

export function ReviseDialog({ run, progress }: { run: string; progress: PlanProgress }): ReactNode {
  const [note, setNote] = useState('');
  const [keepWaves, setKeepWaves] = useState<number>();
  return (
    <FormDialog
      title="Revise the plan"
      description="Work under way is saved and ended. The lead plans the rest again, and the new plan returns to G1."
      action="Revise"
      onSubmit={() => api.revise({ run, note, keepWaves }).then(followRun)}
      onClose={closeDialog}
    >
      <TextField
        rows={4}
        required={keepWaves === undefined}
        label="What should change?"
        hint={keepWaves === undefined ? undefined : 'With no note, the same plan runs again from there.'}
        value={note}
        onChange={setNote}
      />
      <KeepField progress={progress} value={keepWaves} onChange={setKeepWaves} />
    </FormDialog>
  );
}
