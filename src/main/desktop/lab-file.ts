import { type BrowserWindow, dialog } from 'electron';
import { UserError } from '#shared/errors';
import type { LabFile } from '#shared/lab';

export async function chooseLabFile(window: BrowserWindow, folder?: string): Promise<LabFile | null> {
  const { canceled, filePaths } = await dialog.showOpenDialog(window, {
    title: 'Open a lab file',
    defaultPath: folder,
    filters: [{ name: 'YAML or JSON', extensions: ['yaml', 'yml', 'json'] }],
    properties: ['openFile'],
  });
  const [path] = filePaths;
  if (canceled || !path) return null;

  // Imported late, so that the window shows first.
  const { listProblems, readTypedFile } = await import('../support/typed-file.ts');
  const { validateLab } = await import('../lab/validate.ts');
  const checked = validateLab((await readTypedFile(path, 'bad_input')) ?? {});
  if (!checked.ok) throw new UserError('bad_input', `${path} cannot be used:\n${listProblems(checked.problems)}`);
  return checked.value;
}
