// The project's remotes, and the repository that each one names.
import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import type { ConfigEntry } from '../git/config.ts';
import { RemoteError } from '../git/remote-error.ts';
import { remoteUrl } from '../git/remote.ts';
import { adoptLoginShell } from '../support/login-shell.ts';
import type { ProjectPaths } from '../support/paths.ts';

export interface ForgeProject {
  paths: Pick<ProjectPaths, 'root' | 'home'>;
  gitConfig: () => Promise<ConfigEntry[]>;
}

export interface Repo {
  owner: string;
  repo: string;
}

export interface Address extends Repo {
  /** With the port of an https URL, and without that of an ssh one. */
  host: string;
  /** Of an ssh URL, all that comes before the owner: its user, its alias and its port. */
  sshPrefix: string | null;
}

export interface ProjectRemote {
  name: string;
  /** What its URL may mean, likeliest first: as git expands it, then as it is written. None for a path. */
  fetches: Address[];
  pushes: Address[];
}

export interface Remotes {
  all: ProjectRemote[];
  /** Where issues live and pull requests go: the one that `gh repo set-default` chose, `upstream`, or `origin`. */
  base: ProjectRemote;
  /** Where branches go: `remote.pushDefault`, or `origin`. */
  push: ProjectRemote;
}

export function repoName({ owner, repo }: Repo): string {
  return `${owner}/${repo}`;
}

export function isSameRepo(one: Repo, other: Repo): boolean {
  return repoName(one).toLowerCase() === repoName(other).toLowerCase();
}

export async function readRemotes(project: ForgeProject): Promise<Remotes> {
  const { root } = project.paths;
  // A window that was started from a dock lacks the user's tokens, their gh and their ssh agent.
  await adoptLoginShell();
  const config = await project.gitConfig();
  const setting = (key: string): string | undefined => config.findLast((entry) => entry.key === key)?.value;
  const describe = async (name: string): Promise<ProjectRemote> => {
    const written = setting(`remote.${name}.url`);
    return {
      name,
      fetches: await addresses(await remoteUrl(root, name, 'fetch'), written),
      pushes: await addresses(await remoteUrl(root, name, 'push'), setting(`remote.${name}.pushurl`) ?? written),
    };
  };
  const all = await Promise.all((await listRemoteNames(project)).map(describe));
  const [first] = all;
  if (!first)
    throw new RemoteError('off', 'This repository has no remote. Add one with `git remote add origin <url>`.');
  const named = (name: string | undefined): ProjectRemote | undefined => all.find((remote) => remote.name === name);
  const chosen = all.find(({ name }) => setting(`remote.${name}.gh-resolved`) === 'base');
  return { all, base: chosen ?? named('upstream') ?? named('origin') ?? first, push: first };
}

/** The one that branches go to comes first. */
export async function listRemoteNames({ gitConfig }: ForgeProject): Promise<string[]> {
  const config = await gitConfig();
  const names = config.flatMap(({ key }) => /^remote\.(.+)\.url$/.exec(key)?.[1] ?? []);
  const usual = [config.findLast(({ key }) => key === 'remote.pushdefault')?.value ?? '', 'origin'];
  return [...new Set([...usual.filter((name) => names.includes(name)), ...names])];
}

/** Null for a path, or a URL that is not `host/owner/repository`. */
export function parseRemoteUrl(text: string): Address | null {
  const scp = /^(?:[^@/]+@)?([^:/]+):(?!\/\/)\/?(.+)$/.exec(text);
  const url = URL.parse(scp ? `ssh://${scp[1]}/${scp[2]}` : text);
  const [, owner, repo] = /^\/([\w.-]+)\/([\w.-]+?)(?:\.git)?\/*$/.exec(url?.pathname ?? '') ?? [];
  if (!url || !owner || !repo || !/^\w[\w.-]*$/.test(url.hostname)) return null;
  const host = url.protocol.startsWith('http') ? url.host : url.hostname;
  const sshPrefix = url.protocol.includes('ssh') ? text.slice(0, text.lastIndexOf(`${owner}/${repo}`)) : null;
  return { host: host.toLowerCase(), owner, repo, sshPrefix };
}

async function addresses(expanded: string, written: string = expanded): Promise<Address[]> {
  const parsed = [...new Set([expanded, written])].flatMap((url) => parseRemoteUrl(url) ?? []);
  const resolved = await Promise.all(
    parsed.map(async (address) => {
      const host =
        address.sshPrefix && address.host !== 'github.com' ? await resolveSshAlias(address.host) : address.host;
      return host === address.host ? [address] : [{ ...address, host }, address];
    }),
  );
  return resolved.flat();
}

/** `ssh -G` prints the settings for a host, and does not connect to it. */
async function resolveSshAlias(alias: string): Promise<string> {
  const { stdout } = await promisify(execFile)('ssh', ['-G', alias], { timeout: 5000 }).catch(() => ({ stdout: '' }));
  return /^hostname ([\w.-]+)$/m.exec(stdout)?.[1]?.toLowerCase() ?? alias;
}
