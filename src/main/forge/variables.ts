import { RemoteError } from '../git/remote-error.ts';

/** The variables that hold a forge's token. No agent, check or setup command inherits them. */
export const TOKEN_VARIABLES: RegExp = /^((GH|GITHUB)_(ENTERPRISE_)?TOKEN|LINEAR_API_KEY)$/;

export type Variables = Record<string, string | undefined>;

/** An address from the user's environment. A token goes there, so plain HTTP is only for this machine. */
export function serviceUrl(variables: Variables, name: string): URL | null {
  const value = variables[name]?.trim();
  if (!value) return null;
  const url = URL.parse(value.includes('://') ? value : `https://${value}`);
  const isLocal = url?.protocol === 'http:' && ['127.0.0.1', '[::1]', 'localhost'].includes(url.hostname);
  if (url && (url.protocol === 'https:' || isLocal) && !url.username && !url.password) return url;
  throw new RemoteError('off', `${name} must be an https address, with no password in it. Correct it, or unset it.`);
}
