// `implement.jsonl` and `check.jsonl`: the files that a task's worker and its reviewer are given, one on each line.
import { existsSync } from 'node:fs';
import { z } from 'zod';
import { errorMessage } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { cleanText, repositoryPath, resolveInside } from './folder.ts';

const MAX_ROWS = 500;
const EXAMPLE = '{"file": "path/from/the/root.md", "reason": "why"}';

export interface ManifestEntry {
  /** From the repository's root. */
  file: string;
  reason: string;
  type?: 'directory';
}

export interface Manifest {
  entries: (ManifestEntry & { line: number })[];
  problems: FileProblem[];
}

const rowSchema = z.object({
  file: z.string().trim().min(1),
  reason: z.string().catch(''),
  type: z.literal('directory').optional().catch(undefined),
});

/** `file` names the manifest in its problems. A bad line is reported, and the others still load. */
export function parseManifest(text: string, file: string): Manifest {
  const manifest: Manifest = { entries: [], problems: [] };
  for (const [index, source] of cleanText(text).split('\n').entries()) {
    if (source.trim() === '') continue;
    const line = index + 1;
    if (manifest.entries.length + manifest.problems.length >= MAX_ROWS) {
      manifest.problems.push({ file, line, message: `Only the first ${MAX_ROWS} rows are read. Remove some.` });
      break;
    }
    const row = parseRow(source.trim());
    if (typeof row === 'string') manifest.problems.push({ file, line, message: row });
    else if (row) manifest.entries.push({ ...row, line });
  }
  return manifest;
}

/** The entry, or what is wrong with it. Null for Trellis's placeholder row. */
function parseRow(source: string): ManifestEntry | string | null {
  let value: unknown;
  try {
    value = JSON.parse(source);
  } catch {
    return `This line is not JSON. Write it as ${EXAMPLE}.`;
  }
  const row = rowSchema.safeParse(value);
  if (!row.success) {
    return value instanceof Object && '_example' in value ? null : `This line names no file. Write it as ${EXAMPLE}.`;
  }
  const file = repositoryPath(row.data.file);
  if (file === null) return `${row.data.file} is outside the repository's files. Give a path from its root.`;
  return { file, reason: row.data.reason, ...(row.data.type && { type: row.data.type }) };
}

/** Also reports, and leaves out, each entry that is missing under `root` or is a link that leads outside it. */
export function checkManifest(root: string, text: string, file: string): Manifest {
  const { entries, problems } = parseManifest(text, file);
  const usable = entries.filter((entry) => {
    const message = entryProblem(root, entry.file);
    if (message) problems.push({ file, line: entry.line, message });
    return !message;
  });
  return { entries: usable, problems: problems.toSorted((one, other) => (one.line ?? 0) - (other.line ?? 0)) };
}

function entryProblem(root: string, path: string): string | null {
  try {
    return existsSync(resolveInside(root, path)) ? null : `There is no ${path}. Correct the path, or remove the line.`;
  } catch (error) {
    return errorMessage(error);
  }
}

export function formatManifest(entries: readonly ManifestEntry[]): string {
  return entries.map(({ file, type, reason }) => `${JSON.stringify({ file, type, reason })}\n`).join('');
}
