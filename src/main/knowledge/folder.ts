// Where the knowledge folder is, and how its files are read. Paths here are POSIX, from the repository's root.
import { existsSync, lstatSync, readFileSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, posix, relative, sep } from 'node:path';
import { z } from 'zod';
import { errorMessage, UserError } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { checkShape, readTypedFile } from '../support/typed-file.ts';

export const MAX_FILE_BYTES: number = 2 * 1024 * 1024;

export interface KnowledgeFolder {
  /** The checkout or lane that holds it. */
  root: string;
  name: '.trellis' | '.espalier';
  /** Whether it has a `workflow.md`. */
  isOn: boolean;
}

export function knowledgeFolder(root: string): KnowledgeFolder {
  const name = statSync(join(root, '.trellis'), { throwIfNoEntry: false })?.isDirectory() ? '.trellis' : '.espalier';
  return { root, name, isOn: existsSync(join(root, name, 'workflow.md')) };
}

/** A path as it was typed, in its plain form. Null when it leaves the repository or enters `.git`. */
export function repositoryPath(typed: string): string | null {
  const path = posix.normalize(typed.trim().replaceAll('\\', '/')).replace(/(?<=.)\/$/, '');
  return /^(\/|~\/|[a-z]:|\.\.(\/|$))|(^|\/)\.git(\/|$)|\0/i.test(path) ? null : path;
}

/** The real place of a file, which need not exist yet. Throws if the path, or a link on it, leads outside. */
export function resolveInside(root: string, path: string): string {
  const plain = repositoryPath(path);
  const real = plain === null ? null : realPlace(join(root, plain));
  if (real !== null && repositoryPath(relative(realpathSync.native(root), real).replaceAll(sep, '/'))) return real;
  throw new UserError('bad_input', `${path} is outside the repository's files. Give a path from its root.`);
}

/** Null for a link that leads nowhere, since writing to it would create its target. */
function realPlace(path: string): string | null {
  try {
    return realpathSync.native(path);
  } catch {
    const parent = isLink(path) ? null : realPlace(dirname(path));
    return parent === null ? null : join(parent, basename(path));
  }
}

function isLink(path: string): boolean {
  try {
    return lstatSync(path).isSymbolicLink();
  } catch {
    return false;
  }
}

/** A file's text as it is on disk, BOM included, or null when there is none. Throws a `UserError` if unusable. */
export function readRawInside(root: string, path: string): string | null {
  const real = resolveInside(root, path);
  if (!existsSync(real)) return null;
  const stats = statSync(real);
  if (!stats.isFile()) throw new UserError('bad_input', `${path} is not a file. Check the path.`);
  if (stats.size > MAX_FILE_BYTES) throw new UserError('bad_input', `${path} is over the limit of 2 MB. Split it.`);
  const bytes = readFileSync(real);
  try {
    return new TextDecoder('utf-8', { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new UserError('bad_input', `${path} is not UTF-8 text. Save it again as UTF-8.`);
  }
}

/** As `readRawInside`, with no BOM and with LF line ends. */
export function readInside(root: string, path: string): string | null {
  const raw = readRawInside(root, path);
  return raw === null ? null : cleanText(raw);
}

export function cleanText(raw: string): string {
  return raw.replace(/^\uFEFF/, '').replaceAll(/\r\n?/g, '\n');
}

/** Gives clean text the BOM and line ends of the file that it replaces. */
export function inStyleOf(raw: string | null, text: string): string {
  const mark = raw?.startsWith('\uFEFF') ? '\uFEFF' : '';
  return mark + (raw?.includes('\r\n') ? text.replaceAll('\n', '\r\n') : text);
}

const commands = z.union([z.string().transform((command) => [command]), z.array(z.string())], 'must be a list');

/** The keys of Trellis's `config.yaml` that apply here. It has others, which are left alone. */
const CONFIG_KEYS = {
  session_commit_message: z.string().min(1).default('chore: record journal'),
  session_auto_commit: z.stringbool('must be true or false').default(true),
  max_journal_lines: z.coerce.number('must be a number').int().min(1).default(2000),
  hooks: z.record(z.string(), commands.nullable()).default({}),
  packages: z
    .record(
      z.string(),
      z.union([z.string().transform((path) => ({ path })), z.object({ path: z.string() })], 'needs a path'),
    )
    .default({}),
  default_package: z.string().optional(),
};

export type KnowledgeConfig = z.output<z.ZodObject<typeof CONFIG_KEYS>>;

/** A key that cannot be used is reported, and has its default. */
export async function readKnowledgeConfig(
  folder: KnowledgeFolder,
): Promise<{ config: KnowledgeConfig; problems: FileProblem[] }> {
  const file = `${folder.name}/config.yaml`;
  const messages: string[] = [];
  const usable: Record<string, unknown> = {};
  try {
    const path = resolveInside(folder.root, file);
    const typed = existsSync(path) ? await readTypedFile(path, 'bad_config') : null;
    const values = new Map(Object.entries(typed ?? {}).map(([key, value]) => [key.trim().toLowerCase(), value]));
    for (const [key, schema] of Object.entries(CONFIG_KEYS)) {
      const value = values.get(key) ?? undefined;
      const checked = checkShape<unknown>(schema, value, (place) => `\`${[key, ...place].join('.')}\``);
      if (checked.ok) usable[key] = value;
      else messages.push(...checked.problems);
    }
  } catch (error) {
    messages.push(errorMessage(error));
  }
  const problems = messages.map((message) => ({ file, line: null, message }));
  return { config: z.object(CONFIG_KEYS).parse(usable), problems };
}
