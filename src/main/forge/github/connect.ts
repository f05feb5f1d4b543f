// The way in: a project's repository on GitHub, with a client that is signed in to it.
import { RemoteError } from '../../git/remote-error.ts';
import type { Remote } from '../../git/remote.ts';
import { followProxy } from '../proxy.ts';
import {
  type Address,
  type ForgeProject,
  isSameRepo,
  readRemotes,
  type Remotes,
  type Repo,
  repoName,
} from '../remotes.ts';
import type { Token } from '../token.ts';
import type { Client } from './client.ts';
import { findToken, type Server, serverAt } from './server.ts';

export interface GitHub {
  server: Server;
  /** The repository that issues and pull requests belong to. For a fork with an `upstream` remote, that one. */
  repo: Repo;
  remotes: Remotes;
  client: Client;
  token: Token;
}

export interface Author {
  /** A bot's ends in `[bot]`. A deleted account's is `ghost`. */
  login: string;
  isBot: boolean;
}

export interface Repository {
  /** As it is called now, which the remote's URL may not be. */
  repo: Repo;
  defaultBranch: string;
  canPush: boolean;
  /** Of a fork. */
  parent: Repo | null;
}

type Candidate = Pick<GitHub, 'server' | 'repo'>;

/** By API address. A client holds the ETags and the pause of its token. */
const sessions: Map<string, Pick<GitHub, 'client' | 'token'>> = new Map();

/** Asks the network nothing, so call it for each use. With no remote or token, it throws the fault `off`. */
export async function connectGitHub(project: ForgeProject): Promise<GitHub> {
  const { remotes, candidates } = await findServers(project);
  followProxy();
  const problems: string[] = [];
  for (const { server, repo } of candidates) {
    const session = await openSession(server, project.paths.home);
    if (typeof session !== 'string') return { server, repo, remotes, ...session };
    problems.push(session);
  }
  throw new RemoteError('off', problems[0] ?? '');
}

/** What the base remote's URL may mean, likeliest first. */
export async function findServers(
  project: ForgeProject,
): Promise<{ remotes: Remotes; candidates: [Candidate, ...Candidate[]] }> {
  const remotes = await readRemotes(project);
  const [first, ...others] = remotes.base.fetches.map(({ host, owner, repo }) => ({
    server: serverAt(host, process.env),
    repo: { owner, repo },
  }));
  if (first) return { remotes, candidates: [first, ...others] };
  throw new RemoteError('off', `The remote ${remotes.base.name} is not on GitHub. Branches can still be pushed to it.`);
}

/** After a sign-in or sign-out. */
export function forgetSessions(): void {
  sessions.clear();
}

/** How git reaches a repository on this server: by the user's remote for it, else by a URL in the style of theirs. */
export function remoteFor(github: GitHub, repo: Repo): Remote {
  const { server, remotes } = github;
  const names = (addresses: Address[]): boolean =>
    addresses.some((address) => isOnServer(server, address) && isSameRepo(address, repo));
  const own = remotes.all.find(({ fetches, pushes }) => names(fetches) && names(pushes));
  const ssh = remotes.push.pushes.find((address) => address.sshPrefix && isOnServer(server, address));
  const url = `${ssh?.sshPrefix ?? `${server.origin}/`}${repoName(repo)}.git`;
  return { name: own?.name ?? url, token: gitToken(github) };
}

export function gitToken({ server, token }: GitHub): Remote['token'] {
  return { origin: server.origin, value: token.value };
}

/** For what works with any remote. */
export function findGitToken(project: ForgeProject): Promise<Remote['token']> {
  return connectGitHub(project).then(gitToken, () => undefined);
}

export function isOnServer(server: Server, { host }: Address): boolean {
  return serverAt(host, process.env).host === server.host;
}

/** The login of the token's owner. */
export async function readViewer({ client }: Pick<GitHub, 'client'>): Promise<string> {
  return (await client.request('GET /user')).data.login;
}

export async function readRepository({ client, repo }: GitHub): Promise<Repository> {
  const { data } = await client.request('GET /repos/{owner}/{repo}', { ...repo });
  return {
    repo: { owner: data.owner.login, repo: data.name },
    defaultBranch: data.default_branch,
    canPush: data.permissions?.push ?? true,
    parent: data.parent ? { owner: data.parent.owner.login, repo: data.parent.name } : null,
  };
}

export function toAuthor(user: { login: string; type?: string } | null): Author {
  const isBot = user?.type === 'Bot';
  const login = user?.login ?? 'ghost';
  // GraphQL leaves the suffix out, and a person may have the bare name.
  return { login: isBot && !login.endsWith('[bot]') ? `${login}[bot]` : login, isBot };
}

async function openSession(server: Server, home: string): Promise<Pick<GitHub, 'client' | 'token'> | string> {
  const kept = sessions.get(server.api);
  // Asking gh starts a process, so its token is kept until it is refused.
  const token = kept?.token.source === 'gh' ? kept.token : await findToken(server, home, process.env);
  if (typeof token === 'string') return token;
  if (kept?.token.value === token.value) return kept;
  const { createClient } = await import('./client.ts');
  const session = { token, client: createClient(server, token, () => sessions.delete(server.api)) };
  sessions.set(server.api, session);
  return session;
}
