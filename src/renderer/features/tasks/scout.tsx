import { type ReactNode, useState } from 'react';
import type { KnowledgeListing } from '#shared/knowledge';
import { api } from '../../app/connection.ts';
import { Button } from '../../ui/button.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { TextField } from '../../ui/form.tsx';
import { showStarted } from '../runs/store.ts';

/** It is the page's primary button for as long as there is only the spec that setting up made. */
export function ScoutButton({ listing: { folder, files } }: { listing: KnowledgeListing }): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const [note, setNote] = useState('');
  const isBare = files.filter((path) => path.startsWith(`${folder}/spec/`)).length <= 1;
  return (
    <>
      <Button tone={isBare ? 'primary' : 'plain'} onClick={() => setOpen(true)}>
        Draft specs from the code…
      </Button>
      {isOpen && (
        <FormDialog
          title="Draft specs from the code"
          description="A read-only scout reads the committed code and drafts its rules. You see them as a diff, and nothing is written until you accept."
          action="Start the scout"
          onSubmit={() => api.startScout({ note }).then(showStarted)}
          onClose={() => setOpen(false)}
        >
          <TextField label="What to look at, or leave out (optional)" rows={3} value={note} onChange={setNote} />
        </FormDialog>
      )}
    </>
  );
}
