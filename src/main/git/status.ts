import { isDistrusted } from './distrust.ts';
import { gitRecords } from './run.ts';

export interface Status {
  /** Null before the first commit. */
  head: string | null;
  /** Null on a detached HEAD. */
  branch: string | null;
  changed: string[];
  /** A folder ends with a slash. */
  untracked: string[];
}

/** How many fields come before the path, by the record's first character. */
const FIELDS_BEFORE_PATH: Record<string, number> = { '1': 8, u: 10 };

/** `untracked: 'normal'` lists a new folder as one entry. */
export async function readStatus(cwd: string, untracked: 'all' | 'normal' = 'all'): Promise<Status> {
  const flags = ['--porcelain=v2', '-z', '--branch', '--no-ahead-behind', '--no-renames'];
  if (isDistrusted(cwd)) flags.push('--ignore-submodules=all');
  const records = await gitRecords(cwd, ['status', ...flags, `--untracked-files=${untracked}`]);
  const status: Status = { head: null, branch: null, changed: [], untracked: [] };
  for (const record of records) {
    const [type = '', ...fields] = record.split(' ');
    const pathAt = FIELDS_BEFORE_PATH[type];
    if (type === '#') {
      const [name, value = ''] = fields;
      if (name === 'branch.oid' && value !== '(initial)') status.head = value;
      if (name === 'branch.head' && value !== '(detached)') status.branch = value;
    } else if (type === '?') {
      status.untracked.push(record.slice(2));
    } else if (pathAt) {
      status.changed.push(fields.slice(pathAt - 1).join(' '));
    }
  }
  return status;
}
