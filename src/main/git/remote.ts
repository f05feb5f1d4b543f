// Git's commands that use the network. They never prompt, and they end when the other side falls silent.
import { errorMessage } from '#shared/errors';
import { hasFault, RemoteError } from './remote-error.ts';
import { git, gitLine, type GitOptions, type GitResult } from './run.ts';

export interface Remote {
  /** A remote's name, or a URL. */
  name: string;
  /** Tried when the user's own credentials fail, and offered to this origin alone. */
  token?: { origin: string; value: string };
}

const SILENCE_MS = 180_000;
const CONNECTION_VARIABLES = /^GIT_(SSH(_COMMAND|_VARIANT)?|SSL_\w+|PROXY_\w+)$/;
const UNATTENDED = {
  GIT_ASKPASS: 'false',
  SSH_ASKPASS: 'false',
  // Without this, ssh asks on the terminal.
  SSH_ASKPASS_REQUIRE: 'force',
  GCM_INTERACTIVE: 'never',
  // Or a long upload would be taken for silence.
  GIT_LFS_FORCE_PROGRESS: '1',
  // Failures are told apart by their words.
  LC_ALL: 'C',
};
const TOKEN_HELPER = `!f() { test "$1" != get || printf 'username=x-access-token\\npassword=%s\\n' "$ESPALIER_GIT_TOKEN"; }; f`;

const PROGRESS = /(remote: )?(\w+ (objects|deltas):|Delta compression|Total \d)[^\r\n]*[\r\n]*/g;
const SIGN_IN_FAILED =
  /could not read (Username|Password)|Authentication failed|credentials for .* not found|Permission denied \(|Host key verification failed|returned error: 401/i;
const NOT_ALLOWED = /Permission to .* denied|returned error: 403|access .*not granted/i;
const MISSING = /repository .*not found|does not appear to be a git repository|couldn't find remote ref/i;
const SERVER_FAILED = /(returned error:|HTTP) (5\d\d|429)/;
const UNREACHABLE =
  /could not resolve|connect|timed out|timeout|hung up|early EOF|empty reply|RPC failed|unreachable|recv (failure|error)|SSL_read|TLS.*terminated/i;

/** With `insteadOf` applied. */
export async function remoteUrl(cwd: string, name: string, use: 'fetch' | 'push'): Promise<string> {
  const args = ['remote', 'get-url', ...(use === 'push' ? ['--push'] : []), '--', name];
  return (await gitLine(cwd, args, { expect: [0, 2] })) || name;
}

export function withoutCredentials(text: string): string {
  return text.replaceAll(/(?<=https?:\/\/)[^\s/]*@/g, '');
}

export async function gitRemote(cwd: string, remote: Remote, args: string[]): Promise<GitResult> {
  const { token } = remote;
  const inherited = Object.entries(process.env).filter(([name]) => CONNECTION_VARIABLES.test(name));
  const attempt = (options: GitOptions): Promise<GitResult> =>
    git(cwd, args, {
      silenceMs: SILENCE_MS,
      config: options.config,
      env: { ...(Object.fromEntries(inherited) as Record<string, string>), ...UNATTENDED, ...options.env },
    }).catch((error: unknown) => {
      throw explain(remote, error);
    });

  try {
    return await attempt({});
  } catch (error) {
    if (!token || !hasFault(error, 'unauthorized', 'forbidden')) throw error;
    return attempt({
      // The empty value turns the user's helpers off. Git would hand them the token to store.
      config: { 'credential.helper': '', [`credential.${token.origin}.helper`]: TOKEN_HELPER },
      env: { ESPALIER_GIT_TOKEN: token.value },
    });
  }
}

function explain(remote: Remote, error: unknown): RemoteError {
  const name = withoutCredentials(remote.name);
  const said = withoutCredentials(errorMessage(error)).replaceAll(PROGRESS, '').trim();
  // The server's own words follow, and may be any.
  if (said.includes('rejected]')) return new RemoteError('refused', `${name} declined the push.\n${said}`);
  if (SIGN_IN_FAILED.test(said)) {
    const remedy = 'Make `git fetch` work there without a question: load your key into ssh-agent, or sign in.';
    return new RemoteError('unauthorized', `Git could not sign in to ${name}. ${remedy}\n${said}`);
  }
  if (NOT_ALLOWED.test(said)) {
    return new RemoteError(
      'forbidden',
      `Your account may not do that on ${name}. Ask for access, or fork it.\n${said}`,
    );
  }
  if (MISSING.test(said)) {
    return new RemoteError('not_found', `Git did not find it on ${name}. Check the URL and the branch.\n${said}`);
  }
  if (SERVER_FAILED.test(said)) return new RemoteError('server', `${name} is failing. Try again later.\n${said}`);
  if (UNREACHABLE.test(said)) {
    return new RemoteError('network', `Git could not reach ${name}. Check the connection, and try again.\n${said}`);
  }
  return new RemoteError('refused', said);
}
