// A job's folder: the prompt and attachments that go in, and the outbox that its result comes out of.
// An agent can change these folders at any moment, so the engine writes nothing into them and reads through no link.
import { constants } from 'node:fs';
import { lstat, mkdir, open, realpath, rename, rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { writePatch } from '../../git/diff.ts';
import type { Lane, Project } from '../../lanes/lane.ts';
import type { Job } from '../actions.ts';
import { testChangesBrief } from '../gates/test-changes-brief.ts';
import { renderPrompt } from '../prompts.ts';

const MAX_RESULT_BYTES = 2 * 1024 * 1024;
const MAX_HANDOFF_LENGTH = 16_000;
const MAX_PROMPT_BYTES = 32 * 1024 * 1024;

export const HANDOFF_FILE = 'handoff.md';

export interface JobFolder {
  path: string;
  outbox: string;
  promptFile: string;
  diffFile: string;
}

export function exchangeFolder({ paths }: Project, lane: Lane): string {
  return join(paths.jobs, lane.id);
}

export function jobFolder(project: Project, lane: Lane, attempt: string): JobFolder {
  return layOut(join(exchangeFolder(project, lane), attempt));
}

/**
 * Fills a folder that no sandbox shows, and moves it into place whole. Diffs are made in the user's checkout, `root`,
 * because a `.gitattributes` that an agent has written could hide a file's changes as binary.
 */
export async function fillJobFolder(
  root: string,
  folder: JobFolder,
  lane: Lane,
  job: Job,
  context: string,
): Promise<void> {
  const draft = layOut(`${dirname(folder.path)}.${basename(folder.path)}`);
  const schema = z.toJSONSchema(job.schema, { io: 'output', unrepresentable: 'any' });
  const prompt = renderPrompt('job', {
    job: job.prompt() + (job.diff ? await testChangesBrief(root, job.diff) : ''),
    lane: lane.path,
    port: String(lane.port),
    outbox: folder.outbox,
    result: job.resultFiles?.[0] ?? 'result.json',
    diff: job.diff ? `- The changes to judge, as a diff: ${folder.diffFile}` : '',
  });
  await Promise.all([mkdir(draft.outbox, { recursive: true }), mkdir(dirname(folder.path), { recursive: true })]);
  await Promise.all([
    writeFile(join(draft.outbox, 'schema.json'), JSON.stringify(schema, null, 2)),
    writeFile(draft.promptFile, `${`${context}\n\n${prompt}`.trim()}\n`),
    job.diff && writePatch(root, job.diff.from, job.diff.to, draft.diffFile),
    rm(folder.path, { recursive: true, force: true }),
  ]);
  await rename(draft.path, folder.path);
}

export async function readPrompt({ promptFile }: JobFolder): Promise<string> {
  const prompt = await readPlainFile(promptFile, MAX_PROMPT_BYTES);
  if (prompt === null) throw new Error(`The prompt at ${promptFile} has been removed or replaced.`);
  return prompt;
}

export function readResult({ outbox }: JobFolder): Promise<string | null> {
  return readPlainFile(join(outbox, 'result.json'), MAX_RESULT_BYTES);
}

export async function readHandoff({ outbox }: JobFolder): Promise<string | null> {
  const text = await readPlainFile(join(outbox, HANDOFF_FILE), MAX_RESULT_BYTES);
  return text && text.trim().slice(0, MAX_HANDOFF_LENGTH);
}

/** Each is looked for in the outbox, and then at the lane's root. */
export async function readResultFiles(
  { outbox }: JobFolder,
  lane: Lane,
  names: string[],
): Promise<Record<string, string>> {
  const files: Record<string, string> = {};
  for (const name of names) {
    const text =
      (await readPlainFile(join(outbox, name), MAX_RESULT_BYTES)) ??
      (await readPlainFile(join(lane.path, name), MAX_RESULT_BYTES));
    if (text !== null) files[name] = text;
  }
  return files;
}

/** What the lane's root holds under these names before its first agent starts is not that agent's result. */
export async function clearResultFiles(lane: Lane, names: string[]): Promise<void> {
  await Promise.all(names.map((name) => rm(join(lane.path, name), { recursive: true, force: true })));
}

async function readPlainFile(path: string, limit: number): Promise<string | null> {
  const bytes = await readPlainBytes(path, limit);
  return bytes && new TextDecoder().decode(bytes);
}

/** Null unless it is a plain file within the limit, with no link anywhere in its path. */
export async function readPlainBytes(path: string, limit: number): Promise<Buffer | null> {
  // Without waiting, because it could be a pipe.
  await using file = await open(path, constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK).catch(
    () => null,
  );
  const opened = await file?.stat();
  if (!file || !opened?.isFile() || opened.size > limit) return null;
  // Asked of the open file where the system can, since a link could have been there only while it was opened.
  const real = await realpath(process.platform === 'linux' ? `/proc/self/fd/${file.fd}` : path).catch(() => null);
  if (real !== path || (await lstat(path)).ino !== opened.ino) return null;
  const { buffer, bytesRead } = await file.read(Buffer.alloc(opened.size), 0, opened.size, 0);
  return buffer.subarray(0, bytesRead);
}

function layOut(path: string): JobFolder {
  return {
    path,
    outbox: join(path, 'outbox'),
    promptFile: join(path, 'prompt.md'),
    diffFile: join(path, 'changes.diff'),
  };
}
