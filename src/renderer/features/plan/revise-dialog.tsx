import { type ReactNode, useState } from 'react';
import type { PlanProgress } from '#shared/progress';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Form, TextField } from '../../ui/form.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Problem } from '../../ui/states.tsx';
import { closeDialog, followRun } from '../run/store.ts';
import { KeepField } from './keep-field.tsx';

export function ReviseDialog({ run, progress }: { run: string; progress: PlanProgress }): ReactNode {
  const [note, setNote] = useState('');
  const [keepWaves, setKeepWaves] = useState<number>();
  const revising = useAction();
  return (
    <Modal
      title="Revise the plan"
      description="Work under way is saved and ended. The lead plans the rest again, and the new plan returns to G1."
      onClose={closeDialog}
    >
      <Form
        className="flex flex-col gap-3"
        onSubmit={() => revising.start(() => api.revise({ run, note, keepWaves }).then(followRun))}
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
        <Problem message={revising.problem} />
        <div className="flex justify-end gap-2">
          <Button onClick={closeDialog}>Cancel</Button>
          <Button type="submit" tone="primary" disabled={revising.isPending}>
            Revise
          </Button>
        </div>
      </Form>
    </Modal>
  );
}
