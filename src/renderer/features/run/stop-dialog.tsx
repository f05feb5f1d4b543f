import type { ReactNode } from 'react';
import type { RunSummary } from '#shared/run';
import { api } from '../../app/connection.ts';
import { useAction } from '../../ui/async.ts';
import { Button } from '../../ui/button.tsx';
import { Modal } from '../../ui/modal.tsx';
import { Problem } from '../../ui/states.tsx';
import { closeDialog } from './store.ts';

export function StopDialog({ run }: { run: RunSummary }): ReactNode {
  const stopping = useAction();
  return (
    <Modal
      title="Stop this run?"
      description="Its agents and checks end now. Their work is saved, and you can resume it later."
      onClose={closeDialog}
    >
      <Problem message={stopping.problem} />
      <div className="flex justify-end gap-2">
        <Button onClick={closeDialog}>Cancel</Button>
        <Button
          tone="danger"
          disabled={stopping.isPending}
          onClick={() => stopping.start(() => api.stop({ run: run.id }).then(closeDialog))}
        >
          Stop the run
        </Button>
      </div>
    </Modal>
  );
}
