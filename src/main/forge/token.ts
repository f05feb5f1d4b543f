// A token, and what a service says when it will not serve it.
import { RemoteError } from '../git/remote-error.ts';

export interface Token {
  value: string;
  /** A variable's name, `gh`, `saved`, or `typed` while it is being tried. */
  source: string;
}

export function describeRefusal(host: string, { source }: Token): string {
  const advice: Record<string, string> = {
    gh: `gh's token. Run \`gh auth login --hostname ${host}\``,
    saved: 'the saved token. Sign in again on the Issues page',
    typed: 'that token. Check that it is whole and has not expired',
  };
  return `${host} does not accept ${advice[source] ?? `the token in ${source}. Put a valid one there, and start Espalier again`}.`;
}

export function rateLimited(host: string, retryAt: number): RemoteError {
  const time = new Date(retryAt).toLocaleTimeString();
  return new RemoteError('rate_limited', `The rate limit of ${host} is used up. Try again at ${time}.`, retryAt);
}
