import { Command } from 'commander';
import { UserError } from '#shared/errors';
import { type ChangedFile, describeTooLarge, STATUS_LETTERS } from '#shared/review';
import { withProject } from '../action.ts';
import { taskOption } from '../task-option.ts';

const NO_CHANGES = 'No file has changed.';

export const diff: Command = new Command('diff')
  .description('show what a run changed')
  .argument('<run>')
  .argument('[file]', 'a path from the repository’s root (default: every file)')
  .addOption(taskOption())
  .option('--stat', 'list the files only')
  .action(
    (run: string, path: string | undefined, { task, stat }: { task?: string; stat?: boolean }, command: Command) =>
      withProject(command, async ({ session }) => {
        const all = await session.use((api) => api.changes({ run, task }));
        const file = path === undefined ? undefined : findFile(all, path);
        const files = file ? [file] : all;
        if (stat) return { data: { files }, text: files.map(formatFile).join('\n') || NO_CHANGES };

        const { text, bytes } = await session.use((api) =>
          api.patch({ run, task, path: file?.path, oldPath: file?.oldPath ?? undefined }),
        );
        if (text === null) throw new UserError('bad_input', `${describeTooLarge(bytes)} Read it with git.`);
        return { data: { files, patch: text }, text: text.replaceAll('\r\n', '\n').replace(/\n$/, '') || NO_CHANGES };
      }),
  );

function findFile(files: ChangedFile[], wanted: string): ChangedFile {
  const file = files.find(({ path }) => path === wanted) ?? files.find(({ oldPath }) => oldPath === wanted);
  if (file) return file;
  throw new UserError('not_found', `${wanted} is not among the changed files. --stat, with no file, lists them.`);
}

function formatFile({ status, path, oldPath, binary, added, removed }: ChangedFile): string {
  return `${STATUS_LETTERS[status]} ${oldPath ? `${oldPath} → ` : ''}${path}  ${binary ? 'binary' : `+${added} -${removed}`}`;
}
