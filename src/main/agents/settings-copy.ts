// Reads a CLI's own settings, and copies them into a lane's home.
import { readFileSync } from 'node:fs';
import { cp, mkdir, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import JSON5 from 'json5';
import { errorMessage, UserError } from '#shared/errors';
import { looksSecret } from '../guard/sandbox/environment.ts';
import { clearLinks } from '../guard/sandbox/places.ts';

export type Table = Record<string, unknown>;

function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

/** The table at these keys, or an empty one. */
export function tableAt(value: unknown, ...keys: string[]): Table {
  const found = keys.reduce((table, key) => (isTable(table) ? table[key] : undefined), value);
  return isTable(found) ? found : {};
}

/** Empty when there is no such file. By default it is JSON, and may have comments. */
export function readSettings(file: string, parse: (text: string) => unknown = JSON5.parse): Table {
  try {
    const text = readFileSync(file, 'utf8');
    return text.trim() ? tableAt(parse(text)) : {};
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(Object(error).code)) return {};
    throw new UserError('missing_agent', `The agent cannot start until ${file} is put right: ${errorMessage(error)}`);
  }
}

/** At any depth. Of two values that are not both tables, the later wins. */
export function merged(...tables: Table[]): Table {
  const result = new Map<string, unknown>();
  for (const [key, value] of tables.flatMap((table) => Object.entries(table))) {
    result.set(key, isTable(value) ? merged(tableAt(result.get(key)), value) : value);
  }
  return Object.fromEntries(result);
}

/** Without the keys that are `leftOut`, and the values that look secret, at any depth. */
export function withoutSecrets(table: Table, leftOut: string[]): Table {
  const kept = Object.entries(table).filter(
    ([key, value]) => !leftOut.includes(key) && !(typeof value === 'string' && looksSecret(key, value)),
  );
  return Object.fromEntries(kept.map(([key, value]) => [key, isTable(value) ? withoutSecrets(value, leftOut) : value]));
}

/** Makes `folder` afresh in a lane's home, with those of the `names` that `from` has. Returns its path. */
export async function refill(laneHome: string, folder: string, from: string, names: string[]): Promise<string> {
  const to = join(laneHome, folder);
  // Setup has run here, and could have left a link on the way.
  clearLinks(laneHome, dirname(to));
  await rm(to, { recursive: true, force: true });
  await mkdir(to, { recursive: true });
  await Promise.allSettled(
    names.map((name) => cp(join(from, name), join(to, name), { recursive: true, dereference: true })),
  );
  return to;
}

export function hooksTurnedOff(title: string, file: string, key: string): UserError {
  return new UserError(
    'missing_agent',
    `\`${key}\` in ${file} can turn off the hooks through which Espalier checks what ${title} runs. ` +
      'Remove it, or choose another agent under `roles` in .espalier/config.yaml.',
  );
}
