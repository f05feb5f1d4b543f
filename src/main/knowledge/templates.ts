// `init` and `update`. A hash of each installed template tells an untouched file from an edited one.
import { createHash } from 'node:crypto';
import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { UserError } from '#shared/errors';
import type { TemplateChange, TemplateUpdate } from '#shared/knowledge';
import gitignore from '../../../resources/templates/gitignore?raw';
import readme from '../../../resources/templates/README.md?raw';
import guides from '../../../resources/templates/spec/guides/index.md?raw';
import workflow from '../../../resources/templates/workflow.md?raw';
import { writeInside } from './edit.ts';
import { inStyleOf, type KnowledgeFolder, knowledgeFolder, readInside, readRawInside } from './folder.ts';

/** Raise the first number when files made from the earlier templates would no longer work. */
const VERSION = '1.0.0';

// Always in our own folder, since Trellis keeps files of the same names in its own.
const VERSION_FILE = '.espalier/.version';
const HASHES_FILE = '.espalier/.template-hashes.json';
const TRELLIS_HASHES_FILE = '.trellis/.template-hashes.json';

/** Only such a file can be a template. Whatever the hashes file says, nothing else is touched. */
const TEMPLATE_PATH = /^\.(espalier|trellis)\/(\.git\w+|[\w-]+\.md)$/;

const hashesSchema = z.object({ hashes: z.record(z.string(), z.string()) });

export interface UpdateOptions {
  dryRun?: boolean;
  migrate?: boolean;
  force?: boolean;
}

function templatesFor({ name }: KnowledgeFolder): Map<string, string> {
  const others: [string, string][] = [
    [`${name}/README.md`, readme],
    [`${name}/.gitignore`, gitignore],
  ];
  return new Map([...(name === '.espalier' ? others : []), [`${name}/workflow.md`, workflow]]);
}

export function initKnowledge(root: string): { folder: string; created: string[] } {
  const folder = knowledgeFolder(root);
  if (folder.isOn) return { folder: folder.name, created: [] };
  const hashes = readHashes(root);
  const created: string[] = [];
  if (!existsSync(join(root, folder.name, 'spec'))) {
    created.push(`${folder.name}/spec/guides/index.md`);
    writeInside(root, `${folder.name}/spec/guides/index.md`, guides);
  }
  for (const [path, text] of templatesFor(folder)) {
    if (readRawInside(root, path) !== null) continue;
    writeInside(root, path, text);
    hashes[path] = hashOf(text);
    created.push(path);
  }
  record(root, hashes, readInside(root, VERSION_FILE)?.trim() ?? VERSION);
  return { folder: folder.name, created };
}

export function updateTemplates(root: string, { dryRun, migrate, force }: UpdateOptions): TemplateUpdate {
  const folder = knowledgeFolder(root);
  if (!folder.isOn) throw new UserError('not_found', 'This project has no memory to update. Run `espalier init`.');
  const hashes = readHashes(root);
  const templates = templatesFor(folder);
  const isMigration = isOlderFormat(root);
  const backups = `.espalier/.backup-${new Date().toISOString().replaceAll(/[:.]/g, '-')}`;

  const ours = Object.keys(hashes).filter((path) => TEMPLATE_PATH.test(path) && path.startsWith(folder.name));
  const theirs = readInside(root, TRELLIS_HASHES_FILE) ?? '';
  const changes = [...new Set([...templates.keys(), ...ours])].map((path): TemplateChange => {
    if (folder.name === '.trellis' && (!hashes[path] || theirs.includes(JSON.stringify(path)))) {
      return { path, action: 'kept', why: 'Espalier did not install it. `trellis update` refreshes Trellis’s files.' };
    }
    const file = { onDisk: readInside(root, path), installed: hashes[path], template: templates.get(path) };
    const { needsBackup, ...change } = judge(file, isMigration || force === true);
    return { path, ...change, ...(needsBackup && { backup: `${backups}/${path.slice(folder.name.length + 1)}` }) };
  });

  const isBreaking = isMigration || changes.some(({ action }) => action === 'removed');
  if (isBreaking && !migrate && !dryRun) {
    throw new UserError(
      'bad_input',
      'This update is a breaking change, so nothing was changed. See it with --dry-run, and apply it with --migrate.',
    );
  }
  if (!dryRun) apply(root, changes, templates, hashes);
  return { folder: folder.name, changes, isBreaking };
}

function judge(
  { onDisk, installed, template }: { onDisk: string | null; installed?: string; template?: string },
  replacesEdits: boolean,
): Pick<TemplateChange, 'action' | 'why'> & { needsBackup?: boolean } {
  if (onDisk === null) {
    return installed ? { action: 'kept', why: 'You deleted it.' } : { action: 'added', why: 'It is a new template.' };
  }
  if (template === undefined) return { action: 'removed', why: 'It is no longer a template.', needsBackup: true };
  if (onDisk === template) return { action: 'current', why: 'It is the latest.' };
  if (hashOf(onDisk) === installed) return { action: 'replaced', why: 'You had not edited it.' };
  if (replacesEdits) {
    return { action: 'replaced', why: 'You had edited it. Carry your edits over from the backup.', needsBackup: true };
  }
  if (hashOf(template) === installed)
    return { action: 'kept', why: 'You edited it, and its template has not changed.' };
  return { action: 'kept', why: 'You edited it. To take the newer template, back it up and replace it (`--force`).' };
}

function apply(
  root: string,
  changes: TemplateChange[],
  templates: Map<string, string>,
  before: Record<string, string>,
): void {
  const hashes = { ...before };
  for (const { path, action, backup } of changes) {
    if (action === 'kept') continue;
    const raw = readRawInside(root, path);
    const template = templates.get(path);
    if (backup && raw !== null) writeInside(root, backup, raw);
    if (template === undefined) {
      rmSync(join(root, path));
      delete hashes[path];
    } else {
      if (action !== 'current') writeInside(root, path, inStyleOf(raw, template));
      hashes[path] = hashOf(template);
    }
  }
  if (Object.keys({ ...before, ...hashes }).length > 0) record(root, hashes, VERSION);
}

function isOlderFormat(root: string): boolean {
  const installed = readInside(root, VERSION_FILE)?.trim() || VERSION;
  if (installed.localeCompare(VERSION, 'en', { numeric: true }) > 0) {
    throw new UserError(
      'bad_input',
      `${VERSION_FILE} says ${installed}, but this Espalier’s templates are ${VERSION}. Update Espalier first.`,
    );
  }
  return installed.split('.')[0] !== VERSION.split('.')[0];
}

function readHashes(root: string): Record<string, string> {
  const text = readInside(root, HASHES_FILE);
  try {
    return text === null ? {} : hashesSchema.parse(JSON.parse(text)).hashes;
  } catch {
    throw new UserError(
      'bad_input',
      `${HASHES_FILE} cannot be read. Restore it from git, or delete it, and every file will count as edited.`,
    );
  }
}

function record(root: string, hashes: Record<string, string>, version: string): void {
  writeInside(root, HASHES_FILE, `${JSON.stringify({ __version: 2, hashes }, null, 2)}\n`);
  writeInside(root, VERSION_FILE, `${version}\n`);
}

function hashOf(text: string): string {
  return createHash('sha256').update(text).digest('hex');
}
