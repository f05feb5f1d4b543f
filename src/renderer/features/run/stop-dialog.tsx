import type { ReactNode } from 'react';
import type { RunSummary } from '#shared/run';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { closeDialog } from './store.ts';

export function StopDialog({ run }: { run: RunSummary }): ReactNode {
  return (
    <FormDialog
      title="Stop this run?"
      description="Its agents and checks end now. Their work is saved, and you can resume it later."
      action="Stop the run"
      tone="danger"
      onSubmit={() => api.stop({ run: run.id })}
      onClose={closeDialog}
    />
  );
}
