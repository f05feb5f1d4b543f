// Keeps known secrets out of a report, which is written to be passed on.
import { glob, readFile } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { parseEnv } from 'node:util';
import { looksSecret } from '../../guard/sandbox/environment.ts';

const MASK = '[secret]';
/** Anything shorter would be found by chance. */
const MIN_LENGTH = 6;
const MIN_CUT_LENGTH = 8;

const TOKEN_SHAPES: RegExp[] = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[^]*?(-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(gh[pousr]_|github_pat_|lin_(api|oauth)_|glpat-|npm_|pypi-|hf_|xox[abeprs]-|[rs]k_(live|test)_|sk-)(?=[\w-]{0,200}\d)[\w-]{20,}/g,
  /\b(AKIA|ASIA)[A-Z\d]{16}\b|\bAIza[\w-]{35}/g,
  /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]{8,}/g,
  /(?<=\bBearer )[\w.~+/-]{20,}=*/gi,
  /(?<=:\/\/[^\s/:@]{0,200}:)[^\s/@]{1,200}(?=@)/g,
];

/** These only sound secret: an author's name, or the path of a socket or a file. */
const HARMLESS_NAME = /AUTHOR(?!IZ)|_(SOCK|FILE|PATH|DIR)$/i;
/** A setting such as `development`, `127.0.0.1` or `http://localhost:3000`. */
const ORDINARY_VALUE = /^([a-z]{1,12}|[\d.:]+|https?:\/\/(localhost|127\.0\.0\.1)[\d:/]*)$/;
/** Their values are the engine's own, and a password such as "running" must not break them. */
const FIXED_KEYS =
  /^(status|outcome|excluded|kind|type|role|by|decision|verdict|confidence|comparison|goal|(\w+_)?at)$/;

export type Mask = (text: string) => string;

export async function projectMask(root: string, copied: string[]): Promise<Mask> {
  return masker(await findSecrets(root, copied, process.env));
}

/** `copied` are the patterns of the files that lanes get from the checkout. `named` leaves out what may be only a setting. */
export async function findSecrets(
  root: string,
  copied: string[],
  variables: NodeJS.ProcessEnv,
  which: 'all' | 'named' = 'all',
): Promise<string[]> {
  const secrets = Object.entries(variables).flatMap(([name, value = '']) => (isSecret(name, value) ? value : []));
  // A pattern may name a folder, which is copied whole.
  const patterns = copied.flatMap((pattern) => [pattern, `${pattern}/{.env*,*.env}`]);
  for await (const path of glob(patterns, { cwd: root })) {
    if (!/^\.env|\.env$/.test(basename(path))) continue;
    const entries = Object.entries(parseEnv(await readFile(join(root, path), 'utf8').catch(() => '')));
    for (const [name, value = ''] of entries)
      if (isSecret(name, value) || (which === 'all' && !ORDINARY_VALUE.test(value))) secrets.push(value);
  }
  return secrets.filter((secret) => secret.length >= MIN_LENGTH && (which === 'all' || !ORDINARY_VALUE.test(secret)));
}

export function masker(secrets: string[]): Mask {
  const longestFirst = [...new Set(secrets)].toSorted((one, other) => other.length - one.length);
  return (text) => {
    const masked = longestFirst.reduce(maskValue, text);
    return TOKEN_SHAPES.reduce((result, shape) => result.replaceAll(shape, MASK), masked);
  };
}

/** A copy of a JSON value, with its texts masked. */
export function maskJson(value: unknown, mask: Mask): unknown {
  return JSON.parse(JSON.stringify(value), (key, entry: unknown) => {
    const isFixed = FIXED_KEYS.test(key) && /^[a-z_]+$|^\d{4}-.*Z$/.test(String(entry));
    return typeof entry === 'string' && !isFixed ? mask(entry) : entry;
  });
}

function isSecret(name: string, value: string): boolean {
  return looksSecret(name, value) && !HARMLESS_NAME.test(name);
}

/** A line that was cut to a length may end in the first part of one. */
function maskValue(text: string, secret: string): string {
  let masked = text.replaceAll(secret, MASK);
  if (!masked.includes('…') || !masked.includes(secret.slice(0, MIN_CUT_LENGTH))) return masked;
  for (let length = secret.length - 1; length >= MIN_CUT_LENGTH; length--) {
    masked = masked.replaceAll(`${secret.slice(0, length)}…`, MASK);
  }
  return masked;
}
