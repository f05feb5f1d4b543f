import { createHash } from 'node:crypto';
import { lstat, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { isDistrusted } from './distrust.ts';
import { gitRecords } from './run.ts';

export interface Status {
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached HEAD. */
  branch: string | null;
  changed: string[];
  /** Those of `changed` that are no longer there as files. */
  deleted: string[];
  /** A folder ends with a slash. */
  untracked: string[];
  /** Listed only with `folders`. */
  ignored: string[];
}

/** How many fields come before the path, by the record's first character. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10 };
const MAX_COMPARED_BYTES = 8 * 1024 * 1024;

/** `folders` lists a new folder as one entry, and what is ignored too. */
export async function readStatus(cwd: string, detail: 'files' | 'folders' = 'files'): Promise<Status> {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  flags.push(...(detail === 'files' ? ['--untracked-files=all'] : ['--untracked-files=normal', '--ignored=matching']));
  if (isDistrusted(cwd)) flags.push('--ignore-submodules=all');

  const status: Status = { head: null, branch: null, changed: [], deleted: [], untracked: [], ignored: [] };
  for (const record of await gitRecords(cwd, ['status', ...flags])) {
    const [type = '', ...fields] = record.split(' ');
    const pathAt = FIELDS_BEFORE_PATH[type];
    if (type === '#') {
      const [name, value = ''] = fields;
      if (name === 'branch.oid' && value !== '(initial)') status.head = value;
      if (name === 'branch.head' && value !== '(detached)') status.branch = value;
    } else if (!pathAt) {
      status[type === '?' ? 'untracked' : 'ignored'].push(record.slice(2));
    } else {
      const path = fields.slice(pathAt - 1).join(' ');
      if (type === '1' && (await isAsCommitted(join(cwd, path), fields))) continue;
      status.changed.push(path);
      if (fields[type === '1' ? 4 : 5] === '000000') status.deleted.push(path);
    }
  }
  return status;
}

/** Git calls a file modified when it was committed with line endings that its attributes now forbid. Nobody changed it. */
async function isAsCommitted(
  file: string,
  [state, , , indexMode, fileMode, , object = '']: string[],
): Promise<boolean> {
  const stats = state === '.M' && indexMode === fileMode ? await lstat(file).catch(() => null) : null;
  if (!stats?.isFile() || stats.size > MAX_COMPARED_BYTES) return false;
  const bytes = await readFile(file);
  const hash = createHash(object.length === 40 ? 'sha1' : 'sha256');
  return hash.update(`blob ${bytes.length}\0`).update(bytes).digest('hex') === object;
}
