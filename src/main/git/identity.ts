import { userInfo } from 'node:os';
import { git, gitLine } from './run.ts';

/** Config for commands that commit: nothing when the user has a git identity, ours when not. */
export type Identity = Record<string, string>;

export async function readIdentity(cwd: string): Promise<Identity> {
  const config = { 'user.useConfigOnly': 'true' };
  const { exitCode } = await git(cwd, ['var', 'GIT_AUTHOR_IDENT'], { config, expect: [0, 128] });
  return exitCode === 0 ? {} : { 'user.name': 'Espalier', 'user.email': 'espalier@localhost' };
}

/** The name to record for the user's decisions. */
export async function readUserName(cwd: string): Promise<string> {
  return (await gitLine(cwd, ['config', '--get', 'user.name'], { expect: [0, 1] })) || userInfo().username;
}
