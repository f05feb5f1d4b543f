import { gitLine } from './run.ts';

export interface BranchTip {
  commit: string;
  /** What a local branch tracks: its name here, such as `origin/main`, its remote, and its name there. */
  upstream: { name: string; remote: string; branch: string } | null;
}

const FORMAT = ['refname:lstrip=2', 'objectname', 'upstream:lstrip=2', 'upstream:remotename', 'upstream:remoteref'];

/** Local and remote-tracking branches, by the names that people use. A local one wins a name. */
export async function readBranchTips(cwd: string): Promise<Map<string, BranchTip>> {
  const format = `--format=${FORMAT.map((field) => `%(${field})`).join('%00')}`;
  const lines = await gitLine(cwd, ['for-each-ref', format, '--sort=-refname', 'refs/heads', 'refs/remotes']);
  return new Map(
    lines.split('\n').map((line) => {
      const [branch = '', commit = '', name, remote = '', there = ''] = line.split('\0');
      return [branch, { commit, upstream: name ? { name, remote, branch: there.replace('refs/heads/', '') } : null }];
    }),
  );
}
