import { type ReactNode, useCallback, useState } from 'react';
import { api } from '../../app/connection.ts';
import { useLoaded } from '../../ui/async.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Switch } from '../../ui/form.tsx';
import { Problem } from '../../ui/states.tsx';
import { Badge, Prose } from '../../ui/text.tsx';

const EDITED = [
  { value: 'keep', label: 'Keep' },
  { value: 'replace', label: 'Back up and replace' },
];

export function UpdateDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [edited, setEdited] = useState('keep');
  const force = edited === 'replace';
  const preview = useCallback(() => api.updateTemplates({ dryRun: true, force }), [force]);
  const { value: update, problem } = useLoaded(preview);
  const migrate = update?.isBreaking;
  return (
    <FormDialog
      title="Update templates"
      description="This is what an update would do. It never touches specs, tasks, the journal or Trellis’s files."
      action={migrate ? 'Migrate' : 'Update'}
      onSubmit={() => api.updateTemplates({ force, migrate })}
      onClose={onClose}
    >
      <Problem
        message={migrate ? 'This is a breaking change, so edited templates are backed up and replaced.' : problem}
      />
      <ul className="flex flex-col gap-2">
        {update?.changes.map(({ path, action, why, backup }) => (
          <li key={path} className="grid grid-cols-[5rem_1fr] items-baseline justify-items-start">
            <Badge tone={action === 'kept' || action === 'current' ? 'plain' : 'accent'}>{action}</Badge>
            <Prose text={`\`${path}\`\n${why}${backup ? ' It goes to a `.backup-` folder in `.espalier/`.' : ''}`} />
          </li>
        ))}
      </ul>
      <Switch label="Templates that you have edited" options={EDITED} value={edited} onChange={setEdited} />
    </FormDialog>
  );
}
