import { gitLine, gitRecords } from './run.ts';

export interface TreeEntry {
  path: string;
  object: string;
  kind: 'file' | 'link' | 'submodule';
}

const KINDS: Record<string, TreeEntry['kind']> = { '120000': 'link', '160000': 'submodule' };

export async function listTree(cwd: string, commit: string): Promise<TreeEntry[]> {
  return (await gitRecords(cwd, ['ls-tree', '-r', '-z', commit])).map((record) => {
    const [mode = '', , object = ''] = record.split(/[ \t]/, 3);
    return { path: record.slice(record.indexOf('\t') + 1), object, kind: KINDS[mode] ?? 'file' };
  });
}

export function readLink(cwd: string, object: string): Promise<string> {
  return gitLine(cwd, ['cat-file', 'blob', object]);
}
