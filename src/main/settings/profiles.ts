// The profiles that come with the app, and those that a project adds in .espalier/profiles.
import { readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { z } from 'zod';
import { UserError } from '#shared/errors';
import { type Profile, PROFILE_SCHEMAS, type ProfileKind, type Profiles } from '#shared/profiles';
import { checkShape, listProblems, parseYaml, readTypedFile } from '../support/typed-file.ts';

export const PROFILE_KINDS = Object.keys(PROFILE_SCHEMAS) as ProfileKind[];
export const DEFAULT_PROFILE = 'default';

const YAML = /\.ya?ml$/i;
const MAX_PROFILES = 100;

const SOURCES: Record<string, string> = import.meta.glob('../../../resources/profiles/*/*.yaml', {
  query: '?raw',
  import: 'default',
  eager: true,
});
const builtIn: Profiles = {};

export function profileNames(kind: ProfileKind, own: Profiles = {}): string[] {
  return Object.keys({ ...builtInProfiles(kind), ...own[kind] });
}

/** Key by key: the default profile, then the one of this name, each with the project's changes. */
export function resolveProfile<Kind extends ProfileKind>(kind: Kind, name: string, own: Profiles = {}): Profile<Kind> {
  const layersOf = (each: string): unknown[] => [builtInProfiles(kind)[each], own[kind]?.[each]];
  return Object.assign({}, ...layersOf(DEFAULT_PROFILE), { description: undefined }, ...layersOf(name));
}

/** Undefined for a project that has none. */
export async function readOwnProfiles(root: string): Promise<Profiles | undefined> {
  const folder = join(root, '.espalier', 'profiles');
  const own: Profiles = {};
  for (const entry of await listFolder(folder)) {
    const kind = PROFILE_KINDS.find((each) => each === entry.toLowerCase());
    if (kind) Object.assign(own, { [kind]: await readKind(kind, join(folder, entry)) });
    else if (YAML.test(entry) || (await listFolder(join(folder, entry))).some((name) => YAML.test(name))) {
      const remedy = `A profile belongs in one of the folders ${PROFILE_KINDS.join(', ')}.`;
      throw new UserError('bad_config', `${join(folder, entry)} would not be read. ${remedy}`);
    }
  }
  return Object.keys(own).length > 0 ? own : undefined;
}

async function readKind(kind: ProfileKind, folder: string): Promise<Record<string, unknown>> {
  const files = (await listFolder(folder)).filter((name) => YAML.test(name));
  if (files.length > MAX_PROFILES)
    throw new UserError('bad_config', `${folder} has more than ${MAX_PROFILES} profiles. Remove some.`);
  const profiles = new Map<string, unknown>();
  for (const file of files) {
    const path = join(folder, file);
    const name = file.replace(YAML, '').toLowerCase();
    if (profiles.has(name)) throw new UserError('bad_config', `${folder} has two files for ${name}. Keep one.`);
    profiles.set(name, parseProfile(kind, (await readTypedFile(path, 'bad_config')) ?? {}, path));
  }
  return Object.fromEntries(profiles);
}

function builtInProfiles(kind: ProfileKind): Record<string, object> {
  const parse = ([path, source]: [string, string]): [string, unknown] => [
    basename(path, '.yaml'),
    parseProfile(kind, parseYaml(source), path),
  ];
  if (!builtIn[kind]) {
    const sources = Object.entries(SOURCES).filter(([path]) => path.includes(`/${kind}/`));
    Object.assign(builtIn, { [kind]: Object.fromEntries(sources.map(parse)) });
  }
  return builtIn[kind] ?? {};
}

function parseProfile(kind: ProfileKind, value: unknown, source: string): unknown {
  const schema: z.ZodType = PROFILE_SCHEMAS[kind];
  const checked = checkShape(schema, value, (path) => (path.length > 0 ? `\`${path.join('.')}\`` : 'The file'));
  if (checked.ok) return checked.value;
  throw new UserError('bad_config', `${source} cannot be used:\n${listProblems(checked.problems)}`);
}

async function listFolder(folder: string): Promise<string[]> {
  return (await readdir(folder).catch(() => [])).filter((name) => !name.startsWith('.')).toSorted();
}
