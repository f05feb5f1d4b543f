// The HTTP request that a command would send.
import { hasOption, type Invocation, operands, valuesOf } from './words.ts';

export interface HttpRequest {
  method: string;
  /** A whole address, or a forge CLI's endpoint. */
  target: string;
  isLocal: boolean;
  isSignedIn: boolean;
  /** All the arguments, which hold any GraphQL query. */
  text: string;
}

export const FORGE_VALUED: readonly string[] = ['-R', '--repo', '--hostname'];

const LOCAL_HOST = /^(localhost|127(\.\d+){3}|0\.0\.0\.0|\[?::1\]?|[\w.-]+\.(localhost|test))$/i;
const API_VALUED = ['-X', '--method', '-H', '--header', '-f', '--raw-field', '-F', '--field', '--input', '-q', '--jq'];
const CURL_BODY = ['-d', '--data', '--data-raw', '--data-binary', '--data-urlencode', '--json', '-F', '--form'];

/** Takes a host, `host:port` or a URL. */
export function isLocalAddress(address: string): boolean {
  const authority =
    address
      .replaceAll(/\$\{[^}]*\}/g, '$variable')
      .replace(/^[\w+]+:\/\//, '')
      .split(/[/?]/, 1)[0] ?? '';
  const host = authority.slice(authority.lastIndexOf('@') + 1).replace(/(?<!:):[^:\]]*$/, '');
  return host === '' || LOCAL_HOST.test(host);
}

export function requestOf({ program, args }: Invocation): HttpRequest | null {
  const text = args.join(' ');
  if (program === 'gh' || program === 'glab' || program === 'hub') {
    const [verb, target = ''] = operands(args, [...FORGE_VALUED, ...API_VALUED]);
    if (verb !== 'api') return null;
    const hasBody = hasOption(args, '-f', '--raw-field', '-F', '--field', '--input');
    const method = valuesOf(args, '-X', '--method').at(-1) ?? (hasBody ? 'POST' : 'GET');
    return { method: method.toUpperCase(), target, isLocal: false, isSignedIn: true, text };
  }

  const candidates = [
    ...valuesOf(args, '--url'),
    ...operands(args, [...CURL_BODY, '-H', '--header', '-X', '--request', '-u', '-o', '-T', '-e']),
  ];
  const target = candidates.find((arg) => /^(https?:\/\/|localhost\b|[\w-]+\.[\w.-]+[:/]|\$\S+\/)/i.test(arg));
  const method = methodOf(program, args);
  if (!target || !method) return null;
  const isSignedIn = /authorization:|[-_]token:|api-?key:/i.test(text) || hasOption(args, '-u', '--user', '--auth');
  return { method: method.toUpperCase(), target, isLocal: isLocalAddress(target), isSignedIn, text };
}

function methodOf(program: string, args: string[]): string | null {
  if (program === 'curl') {
    // Short options run together, as in `-sX PUT`.
    const spread = args.map((arg) => arg.replace(/^-[a-zA-Z]*?X/, '-X'));
    const implied = hasOption(args, '-T', '--upload-file') ? 'PUT' : hasOption(args, ...CURL_BODY) ? 'POST' : 'GET';
    return valuesOf(spread, '-X', '--request').at(-1) ?? implied;
  }
  if (program === 'wget')
    return valuesOf(args, '--method').at(-1) ?? (hasOption(args, '--post-data', '--post-file') ? 'POST' : 'GET');
  return ['http', 'https', 'xh'].includes(program)
    ? (args.find((arg) => /^(put|post|patch|delete)$/i.test(arg)) ?? 'GET')
    : null;
}
