import { type ReactNode, useState } from 'react';
import type { ListedTask } from '#shared/tasks';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { TextField } from '../../ui/form.tsx';
import { showStarted } from '../runs/store.ts';

export function FinishDialog({ task, onClose }: { task: ListedTask; onClose: () => void }): ReactNode {
  const [summary, setSummary] = useState('');
  return (
    <FormDialog
      title="Finish the task"
      description={`For work that you have committed yourself. ${task.name} is archived and journalled on a new branch, for you to merge.`}
      action="Finish"
      onSubmit={() => api.finishTask({ task: task.name, summary }).then(showStarted)}
      onClose={onClose}
    >
      <TextField label="Summary for the journal (optional)" rows={3} value={summary} onChange={setSummary} />
    </FormDialog>
  );
}
