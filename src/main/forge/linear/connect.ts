// Linear, which is only ever read.
import type { LinearError } from '@linear/sdk';
import { errorMessage } from '#shared/errors';
import { headline } from '#shared/text';
import { RemoteError } from '../../git/remote-error.ts';
import { adoptLoginShell } from '../../support/login-shell.ts';
import { followProxy } from '../proxy.ts';
import { describeRefusal, rateLimited, type Token } from '../token.ts';
import { serviceUrl } from '../variables.ts';
import { readSavedToken } from '../vault.ts';

export interface Linear {
  api: URL;
  token: Token;
}

const TIMEOUT_MS = 60_000;
const DEFAULT_PAUSE_SECONDS = 60;

export async function linearApi(): Promise<URL> {
  await adoptLoginShell();
  followProxy();
  return serviceUrl(process.env, 'LINEAR_API_URL') ?? new URL('https://api.linear.app/graphql');
}

/** Asks the network nothing. With no key, it throws the fault `off`. */
export async function connectLinear(home: string): Promise<Linear> {
  const api = await linearApi();
  const value = process.env.LINEAR_API_KEY?.trim();
  if (value) return { api, token: { value, source: 'LINEAR_API_KEY' } };
  const saved = readSavedToken(home, api.host);
  if (saved && 'token' in saved) return { api, token: { value: saved.token, source: 'saved' } };
  const none = 'There is no Linear API key. Set LINEAR_API_KEY, or sign in on the Issues page.';
  throw new RemoteError('off', saved ? `${saved.unreadable} Otherwise set LINEAR_API_KEY.` : none);
}

export async function readLinearViewer(linear: Linear): Promise<string> {
  const { viewer } = await askLinear<{ viewer: { displayName: string } }>(linear, 'query { viewer { displayName } }');
  return viewer.displayName;
}

/** The SDK's models would make a request for each issue's labels, assignee and state, so the queries are our own. */
export async function askLinear<Data>(
  linear: Linear,
  query: `query ${string}`,
  variables: Record<string, unknown> = {},
): Promise<Data> {
  const { LinearClient } = await import('@linear/sdk');
  const { api, token } = linear;
  try {
    const credentials = token.value.startsWith('lin_oauth_') ? { accessToken: token.value } : { apiKey: token.value };
    const { client } = new LinearClient({
      ...credentials,
      apiUrl: api.href,
      redirect: 'error',
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    return (await client.rawRequest<Data, typeof variables>(query, variables)).data as Data;
  } catch (error) {
    throw explain(linear, error as LinearError & { retryAfter?: number; requestsResetAt?: number });
  }
}

function explain(
  { api: { host }, token }: Linear,
  error: LinearError & { retryAfter?: number; requestsResetAt?: number },
): RemoteError {
  const { status, retryAfter, requestsResetAt = 0 } = error;
  const type: string | undefined = error.type;
  const said = headline(errorMessage(error.cause ?? error).replaceAll(token.value, '[secret]'), 400);
  if (!status)
    return new RemoteError('network', `${host} could not be reached (${said}). Check the connection, and try again.`);
  if (type === 'Ratelimited') {
    const afterPause = Date.now() + (retryAfter ?? DEFAULT_PAUSE_SECONDS) * 1000;
    return rateLimited(host, !retryAfter && requestsResetAt > Date.now() ? requestsResetAt : afterPause);
  }
  if (status === 401 || /^Authentication required/i.test(said))
    return new RemoteError('unauthorized', describeRefusal(host, token));
  if (type === 'Forbidden')
    return new RemoteError('forbidden', `${host} does not allow that. Check the key's access. It said: ${said}`);
  if (status === 404 || /not found|could not find/i.test(said)) {
    return new RemoteError('not_found', `${host} has no such issue, or the key cannot see it. Check both.`);
  }
  if (status >= 500) return new RemoteError('server', `${host} is failing (HTTP ${status}). Try again later.`);
  return new RemoteError('refused', `${host} declined the request: ${said}`);
}
