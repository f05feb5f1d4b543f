import { mkdir } from 'node:fs/promises';
import { join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorMessage, UserError } from '#shared/errors';
import { reportSchema } from '#shared/report';
import type { RunDetail } from '#shared/run';
import { listChanges } from '../../git/diff.ts';
import type { Project } from '../../lanes/lane.ts';
import { toMarkdown } from './markdown.ts';
import { buildReport } from './model.ts';

export async function exportReport(
  { paths, terminals }: Project,
  detail: RunDetail,
  folder: string,
): Promise<{ json: string; markdown: string }> {
  const changes = await listChanges(paths.root, detail.run.base, detail.progress.tip);
  const report = reportSchema.parse(buildReport(detail, changes, (terminal) => terminals.files(terminal).log));
  const markdown = toMarkdown(report);
  const files = { json: join(folder, 'report.json'), markdown: join(folder, 'report.md') };
  try {
    await mkdir(folder, { recursive: true });
    await writeFileAtomic(files.json, `${JSON.stringify(report, null, 2)}\n`);
    await writeFileAtomic(files.markdown, markdown);
  } catch (error) {
    throw new UserError(
      'bad_input',
      `The report could not be written to ${folder}. Choose another folder. ${errorMessage(error)}`,
    );
  }
  return files;
}
