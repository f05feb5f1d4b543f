import { RemoteError } from '../git/remote-error.ts';

let inForce: { proxy: string; restore: () => void } | undefined;

/** Node's fetch ignores HTTPS_PROXY until it is told. Plain HTTP is only ever to this machine, and stays direct. */
export function followProxy(): void {
  const written = process.env.https_proxy || process.env.HTTPS_PROXY;
  const proxy = written && (written.includes('://') ? written : `http://${written}`);
  if (proxy === inForce?.proxy) return;
  inForce?.restore();
  inForce = undefined;
  if (!proxy) return;
  // Loaded here, because every command would otherwise pay for it.
  const http = process.getBuiltinModule('node:http');
  try {
    const { no_proxy, NO_PROXY } = process.env;
    inForce = { proxy, restore: http.setGlobalProxyFromEnv({ HTTPS_PROXY: proxy, NO_PROXY: no_proxy || NO_PROXY }) };
  } catch {
    throw new RemoteError('off', 'HTTPS_PROXY must be an http or https address. Correct it, or unset it.');
  }
}
