import { type ReactNode, useState } from 'react';
import { UserError } from '#shared/errors';
import { api } from '../../app/connection.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { linesOf, TextField } from '../../ui/form.tsx';
import { refreshMemory, setDraft, showFile } from './store.ts';

export function NewSpecDialog({ onClose }: { onClose: () => void }): ReactNode {
  const [name, setName] = useState('');
  const [paths, setPaths] = useState('');

  const create = async (): Promise<void> => {
    const inner = name.trim().replace(/\/$/, '');
    if (!inner) throw new UserError('bad_input', 'Give it a name.');
    const isIndex = !inner.endsWith('.md');
    const path = `spec/${inner}${isIndex ? '/index.md' : ''}`;
    const globs = linesOf(paths);
    const text = [
      globs.length > 0 ? `---\npaths: ${JSON.stringify(globs)}\n---\n` : '',
      `# ${inner.replace(/\.md$/, '')}\n`,
      isIndex ? '\n## Pre-Development Checklist\n\n## Quality Check\n' : '',
    ].join('');
    const file = await api.saveKnowledge({ path, text, version: null });
    setDraft(file.path, { text, base: file });
    showFile(file.path);
    refreshMemory();
  };

  return (
    <FormDialog
      title="New spec"
      description="Rules that an agent is given whenever its task touches these files."
      action="Create"
      onSubmit={create}
      onClose={onClose}
    >
      <TextField
        label="Name"
        hint="A layer, such as api or web/forms. Or one more file in a layer, such as api/errors.md."
        required
        isCode
        value={name}
        onChange={setName}
      />
      <TextField
        label="Files that it covers"
        hint="One path or glob on each line. With none, it covers the folders that have the layer’s name."
        placeholder="src/api/**"
        rows={2}
        isCode
        value={paths}
        onChange={setPaths}
      />
    </FormDialog>
  );
}
