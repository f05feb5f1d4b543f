// A job's folder: the prompt and attachments that go in, and the outbox that its result comes out of.
import { lstat, mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { writePatch } from '../../git/diff.ts';
import type { Lane, Project } from '../../lanes/lane.ts';
import type { Job } from '../actions.ts';
import { renderPrompt } from '../prompts.ts';

const MAX_RESULT_BYTES = 2 * 1024 * 1024;

export interface JobFolder {
  outbox: string;
  promptFile: string;
  diffFile: string;
}

export function exchangeFolder({ paths }: Project, lane: Lane): string {
  return join(paths.jobs, lane.id);
}

export function jobFolder(project: Project, lane: Lane, attempt: string): JobFolder {
  const folder = join(exchangeFolder(project, lane), attempt);
  return {
    outbox: join(folder, 'outbox'),
    promptFile: join(folder, 'prompt.md'),
    diffFile: join(folder, 'changes.diff'),
  };
}

export async function fillJobFolder(folder: JobFolder, lane: Lane, job: Job): Promise<void> {
  await mkdir(folder.outbox, { recursive: true });
  const schema = z.toJSONSchema(job.schema, { io: 'output', unrepresentable: 'any' });
  const prompt = renderPrompt('job', {
    job: job.prompt(),
    lane: lane.path,
    port: String(lane.port),
    outbox: folder.outbox,
    diff: job.diff ? `- The changes to judge, as a diff: ${folder.diffFile}` : '',
  });
  await Promise.all([
    writeFile(join(folder.outbox, 'schema.json'), JSON.stringify(schema, null, 2)),
    writeFile(folder.promptFile, `${prompt.trim()}\n`),
    job.diff && writePatch(lane.path, job.diff.from, job.diff.to, folder.diffFile),
  ]);
}

/** Null unless `result.json` is a plain file within the size limit. */
export async function readResult({ outbox }: JobFolder): Promise<string | null> {
  const file = join(outbox, 'result.json');
  const stats = await lstat(file).catch(() => null);
  if (!stats?.isFile() || stats.size > MAX_RESULT_BYTES) return null;
  return new TextDecoder().decode(await readFile(file));
}
