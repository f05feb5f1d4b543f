import { type ReactNode, useState } from 'react';
import type { ListedIssue } from '#shared/forge';
import { someOf } from '#shared/text';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Switch, TextField } from '../../ui/form.tsx';
import { useProject } from '../project/store.ts';
import { BaseField } from '../request/base-field.tsx';
import { editDraft, useDraft } from '../request/store.ts';
import { showPage, showStarted } from '../runs/store.ts';
import { useIssues } from './store.ts';

const KINDS: { value: 'plan' | 'lab'; label: string }[] = [
  { value: 'plan', label: 'Plan and run' },
  { value: 'lab', label: 'Race hypotheses' },
];

export function StartDialog({ issues, onClose }: { issues: ListedIssue[]; onClose: () => void }): ReactNode {
  const [kind, setKind] = useState<'plan' | 'lab'>('plan');
  const [note, setNote] = useState('');
  const { checkout, settings } = useProject();
  const ids = issues.map(({ id }) => id);
  const title = `Start from ${someOf(ids, 3)}`;
  if (!settings.value?.trusted || settings.value.source === 'proposed') {
    return (
      <FormDialog
        title={title}
        description="First confirm the project’s setup and checks, which every run uses. Your choice of issues is kept."
        action="Show them"
        onSubmit={async () => showPage({ kind: 'settings' })}
        onClose={onClose}
      />
    );
  }

  const start = async (): Promise<void> => {
    const { base, snapshot } = useDraft.getState();
    showStarted(await api.startFromIssues({ issues: ids, kind, note, ...(base ? { base } : { snapshot }) }));
    useIssues.setState({ chosen: [] });
    editDraft({ snapshot: false });
  };
  return (
    <FormDialog
      title={title}
      description="Agents read the text and the comments as data, and your note as your own words. The tracker is not changed."
      action={kind === 'plan' ? 'Plan it' : 'Start the lab'}
      onSubmit={start}
      onClose={onClose}
    >
      <Switch label="Kind of run" options={KINDS} value={kind} onChange={setKind} />
      <TextField rows={2} label="Note" placeholder="Optional: what to keep in mind" value={note} onChange={setNote} />
      {checkout.value && <BaseField checkout={checkout.value} />}
    </FormDialog>
  );
}
