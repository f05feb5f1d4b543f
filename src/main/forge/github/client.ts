import { Octokit } from '@octokit/core';
import { paginateRest, type PaginateInterface } from '@octokit/plugin-paginate-rest';
import { RequestError } from '@octokit/request-error';
import { errorMessage } from '#shared/errors';
import { headline } from '#shared/text';
import { RemoteError } from '../../git/remote-error.ts';
import { describeRefusal, type Token } from '../token.ts';
import type { Server } from './server.ts';
import { createTransport } from './transport.ts';

export type Client = Octokit & { paginate: PaginateInterface };

/**
 * Whatever it throws is a RemoteError. It repeats nothing itself: a write that seemed to fail may have happened, and a
 * wait for a rate limit has to outlive the process.
 */
export function createClient(server: Server, token: Token, onUnauthorized: () => void): Client {
  const client = new (Octokit.plugin(paginateRest))({
    auth: token.value,
    baseUrl: server.api,
    userAgent: 'espalier',
    request: { fetch: createTransport(server.api) },
  });
  client.hook.wrap('request', async (request, options) => {
    try {
      const response = await request(options);
      if (options.url.endsWith('/graphql')) checkGraphql(server, response.data);
      return response;
    } catch (error) {
      const explained = explain(server, token, error);
      if (explained.fault === 'unauthorized') onUnauthorized();
      throw explained;
    }
  });
  return client;
}

function checkGraphql({ host }: Server, { errors }: { errors?: { type?: string; message: string }[] }): void {
  const [first] = errors ?? [];
  if (!first) return;
  const said = `${host} said: ${headline(first.message, 300)}`;
  if (first.type === 'NOT_FOUND') throw new RemoteError('not_found', said);
  if (first.type === 'FORBIDDEN' || first.type === 'INSUFFICIENT_SCOPES') throw new RemoteError('forbidden', said);
  throw new RemoteError(/something went wrong|timeout|timed out/i.test(said) ? 'server' : 'refused', said);
}

function explain({ host }: Server, token: Token, error: unknown): RemoteError {
  if (error instanceof RemoteError) return error;
  if (error instanceof Error && error.cause instanceof RemoteError) return error.cause;
  const said = headline(errorMessage(error).replaceAll(token.value, '[secret]'), 400);
  if (!(error instanceof RequestError) || !error.response) {
    return new RemoteError('network', `${host} could not be reached (${said}). Check the connection, and try again.`);
  }
  const { status, request } = error;
  if (status === 401) return new RemoteError('unauthorized', describeRefusal(host, token));
  if (status === 403) {
    return new RemoteError('forbidden', `${host} does not allow that. Check the token's permissions. It said: ${said}`);
  }
  if (status === 404 || status === 410) {
    const path = new URL(request.url).pathname.replace(/^.*?\/repos\//, '');
    return new RemoteError('not_found', `${host} has no ${path}, or the token cannot see it. Check both.`);
  }
  if (status >= 500) return new RemoteError('server', `${host} is failing (HTTP ${status}). Try again later.`);
  return new RemoteError('refused', `${host} declined the request: ${said}`);
}
