// Which GitHub a host is, and which token belongs to it. Only the user's environment and logins say so: a repository can
// name any host, and that host then gets no token but one that was made for it.
import { execFile } from 'node:child_process';
import { delimiter, isAbsolute } from 'node:path';
import { promisify } from 'node:util';
import type { Token } from '../token.ts';
import { serviceUrl, TOKEN_VARIABLES, type Variables } from '../variables.ts';
import { readSavedToken } from '../vault.ts';

export interface Server {
  /** The name that its token is kept under, such as github.com. */
  host: string;
  /** Of its pages and its git repositories. */
  origin: string;
  api: string;
  /** The variables whose token belongs to it, in order. */
  variables: string[];
}

const DOT_COM = 'github.com';
const GH_TIMEOUT_MS = 15_000;

/** `host` is a remote's, with the port of an https one. */
export function serverAt(host: string, variables: Variables): Server {
  const hostname = host.replace(/:\d+$/, '').replace(/^(www|ssh)\.github\.com$/, DOT_COM);
  const api = serviceUrl(variables, 'GITHUB_API_URL');
  const apiSite = api && (serviceUrl(variables, 'GITHUB_SERVER_URL') ?? new URL(api.origin.replace('//api.', '//')));
  const ghSite = serviceUrl(variables, 'GH_HOST');
  const named = [apiSite, ghSite].find((url) => url?.hostname === hostname);
  const site = named ?? new URL(`https://${hostname === DOT_COM ? DOT_COM : host}`);
  const isCloud = hostname === DOT_COM || hostname.endsWith('.ghe.com');
  const isApiSite = apiSite?.hostname === hostname;

  // GITHUB_TOKEN goes with GITHUB_API_URL, as in Actions. Otherwise both go with gh's cloud host.
  const ghCloud = ghSite?.hostname.endsWith('.ghe.com') ? ghSite.hostname : DOT_COM;
  const owned = [
    ...(named && !isCloud ? ['GH_ENTERPRISE_TOKEN', 'GITHUB_ENTERPRISE_TOKEN'] : []),
    ...(hostname === ghCloud ? ['GH_TOKEN'] : []),
    ...((apiSite ? isApiSite : hostname === ghCloud) ? ['GITHUB_TOKEN'] : []),
  ];
  const usualApi = isCloud ? `https://api.${hostname}` : `${site.origin}/api/v3`;
  return {
    host: site.host,
    origin: site.origin,
    api: api && isApiSite ? api.href.replace(/\/$/, '') : usualApi,
    variables: owned,
  };
}

/** From the environment, else the one saved in the window, else gh's. Without one, a sentence that says why. */
export async function findToken(server: Server, home: string, variables: Variables): Promise<Token | string> {
  for (const source of server.variables) {
    const value = variables[source]?.trim();
    if (value) return { value, source };
  }
  const saved = readSavedToken(home, server.host);
  if (saved && 'token' in saved) return { value: saved.token, source: 'saved' };
  const value = await askGh(server.host, home, variables);
  if (value) return { value, source: 'gh' };

  const [variable] = server.variables;
  const set = variable ? `set ${variable}` : `set GH_HOST=${server.host} and GH_ENTERPRISE_TOKEN`;
  const login = `\`gh auth login --hostname ${server.host}\``;
  if (saved) return `${saved.unreadable} Otherwise run ${login}, or ${set}.`;
  const doubt = variable ? '' : ' If it is a GitHub Enterprise server:';
  return `There is no GitHub token for ${server.host}.${doubt} Run ${login}, ${set}, or sign in on the Issues page.`;
}

async function askGh(host: string, cwd: string, variables: Variables): Promise<string | null> {
  // gh would answer with GH_ENTERPRISE_TOKEN for any host at all.
  const env = Object.fromEntries(Object.entries(variables).filter(([name]) => !TOKEN_VARIABLES.test(name)));
  env.PATH = (env.PATH ?? '').split(delimiter).filter(isAbsolute).join(delimiter);
  const asked = promisify(execFile)('gh', ['auth', 'token', '--hostname', host], { cwd, env, timeout: GH_TIMEOUT_MS });
  return asked.then(
    ({ stdout }) => stdout.trim() || null,
    () => null,
  );
}
