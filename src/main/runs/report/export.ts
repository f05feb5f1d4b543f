import { isUtf8 } from 'node:buffer';
import { mkdir, readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import writeFileAtomic from 'write-file-atomic';
import { errorMessage, UserError } from '#shared/errors';
import type { KeptFindings } from '#shared/lab';
import { type Report, reportSchema } from '#shared/report';
import type { RunDetail } from '#shared/run';
import { listChanges } from '../../git/diff.ts';
import type { Project } from '../../lanes/lane.ts';
import { readKeptFindings } from '../kept.ts';
import { findingsPath } from './lab-model.ts';
import { markdownProblems, toMarkdown } from './markdown.ts';
import { buildReport } from './model.ts';
import { type Mask, maskJson, projectMask } from './secrets.ts';

export async function exportReport(
  project: Project,
  detail: RunDetail,
  folder: string,
): Promise<{ json: string; markdown: string }> {
  const { report, kept, mask } = await readReport(project, detail);
  const markdown = toMarkdown(report);
  const problems = markdownProblems(markdown);
  if (problems.length > 0) throw new Error(`No report was written, because report.md ${problems.join(' and ')}.`);

  const files = { json: join(folder, 'report.json'), markdown: join(folder, 'report.md') };
  try {
    // An earlier export to this folder may have left findings that are no longer a lane's.
    for (const { hypothesis_id: id } of report.units ?? []) {
      for (const name of ['findings.json', 'findings.md'])
        await rm(join(folder, findingsPath(id, name)), { force: true });
    }
    for (const [id, findings] of kept) await writeFindings(folder, id, findings, mask);
    await write(files.json, toJson(report));
    await write(files.markdown, markdown);
  } catch (error) {
    throw new UserError(
      'bad_input',
      `The report could not be written to ${folder}. Choose another folder. ${errorMessage(error)}`,
    );
  }
  return files;
}

/** With its secrets masked. */
export async function readReport(
  project: Project,
  detail: RunDetail,
): Promise<{ report: Report; kept: Map<string, KeptFindings>; mask: Mask }> {
  const { paths, terminals } = project;
  const from = detail.progress.kind === 'pull' ? detail.progress.forkPoint : detail.run.base;
  const changes = await listChanges(paths.root, from, detail.progress.tip);
  const kept = await readAllFindings(project, detail);
  const mask = await projectMask(paths.root, detail.settings.copy);
  const model = buildReport(detail, { changes, kept, logOf: (terminal) => terminals.files(terminal).log });
  return { report: reportSchema.parse(maskJson(model, mask)), kept, mask };
}

async function readAllFindings(project: Project, { run, progress }: RunDetail): Promise<Map<string, KeptFindings>> {
  const kept = new Map<string, KeptFindings>();
  for (const unit of progress.kind === 'lab' ? progress.units : []) {
    for (const { attempt, lane, findings } of [...unit.earlier, unit]) {
      const name = attempt === unit.attempt ? unit.id : `${unit.id}/attempt-${attempt}`;
      if (lane && findings) kept.set(name, await readKeptFindings(project, run.id, lane));
    }
  }
  return kept;
}

async function writeFindings(folder: string, id: string, kept: KeptFindings, mask: Mask): Promise<void> {
  const target = (...names: string[]): string => join(folder, mask(findingsPath(id, ...names)));
  await write(target('findings.json'), toJson(maskJson(kept.findings, mask)));
  await write(target('findings.md'), mask(kept.markdown));
  for (const { name, path } of kept.artifacts) {
    const bytes = path && (await readFile(path));
    if (bytes) await write(target('artifacts', name), isUtf8(bytes) ? mask(bytes.toString()) : bytes);
  }
}

async function write(path: string, content: string | Buffer): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  await writeFileAtomic(path, content);
}

function toJson(value: unknown): string {
  return `${JSON.stringify(value, null, 2)}\n`;
}
