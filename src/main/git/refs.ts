import { errorMessage, UserError } from '#shared/errors';
import { git, gitLine } from './run.ts';

/** Null when the name is no commit. */
export async function resolveCommit(cwd: string, name: string): Promise<string | null> {
  const args = ['rev-parse', '--quiet', '--verify', '--end-of-options', `${name}^{commit}`];
  return (await gitLine(cwd, args, { expect: [0, 1, 128] })) || null;
}

/** Where these refs point, by their full names. One that does not exist is left out. */
export async function readRefs(cwd: string, refs: string[]): Promise<Map<string, string>> {
  const lines = await gitLine(cwd, ['for-each-ref', '--format=%(refname) %(objectname)', ...refs]);
  return new Map(
    lines
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split(' ') as [string, string]),
  );
}

/** Null on a detached HEAD. */
export async function currentBranch(cwd: string): Promise<string | null> {
  return (await gitLine(cwd, ['branch', '--show-current'])) || null;
}

/** The most recently committed to first. */
export async function listBranches(cwd: string): Promise<string[]> {
  const args = ['for-each-ref', '--sort=-committerdate', '--format=%(refname:lstrip=2)', 'refs/heads'];
  return (await gitLine(cwd, args)).split('\n').filter(Boolean);
}

/** With `expected`, fails unless the ref is there; null means that it must not exist. */
export async function updateRef(cwd: string, ref: string, commit: string, expected?: string | null): Promise<void> {
  await git(cwd, ['update-ref', ref, commit, ...(expected === undefined ? [] : [expected ?? ''])]);
}

/** Never moves a branch. One that is at the commit already is left as it is. */
export async function createBranch(cwd: string, branch: string, commit: string): Promise<void> {
  const ref = `refs/heads/${branch}`;
  const { exitCode } = await git(cwd, ['check-ref-format', ref], { expect: [0, 1] });
  if (exitCode !== 0 || /^(-|HEAD$|@$|refs\/)/.test(branch)) {
    throw new UserError('bad_input', `"${branch}" cannot be a branch's name. Use one such as faster-search.`);
  }
  const existing = await resolveCommit(cwd, ref);
  if (existing === commit) return;
  if (existing) throw new UserError('bad_input', `The branch ${branch} exists already. Choose another name.`);
  await updateRef(cwd, ref, commit, null).catch((error: unknown) => {
    throw new UserError(
      'bad_input',
      `The branch ${branch} could not be made. Choose another name. ${errorMessage(error)}`,
    );
  });
}

/** With `expected`, fails unless the ref is there. */
export async function deleteRef(cwd: string, ref: string, expected?: string): Promise<void> {
  await git(cwd, ['update-ref', '-d', ref, ...(expected ? [expected] : [])]);
}

/** All of them or none, with one process. */
export async function deleteRefs(cwd: string, refs: string[]): Promise<void> {
  if (refs.length === 0) return;
  await git(cwd, ['update-ref', '--stdin'], { input: refs.map((ref) => `delete ${ref}\n`).join('') });
}

/** Points HEAD at a branch. No file changes. */
export async function attachHead(cwd: string, ref: string): Promise<void> {
  await git(cwd, ['symbolic-ref', 'HEAD', ref]);
}

export async function isAncestor(cwd: string, ancestor: string, commit: string): Promise<boolean> {
  return (await git(cwd, ['merge-base', '--is-ancestor', ancestor, commit], { expect: [0, 1] })).exitCode === 0;
}
