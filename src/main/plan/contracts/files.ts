// Contracts in the knowledge folder: `contracts/<surface>.yaml`, and the design under `design/<surface>/`.
import { posix } from 'node:path';
import { stringify } from 'yaml';
import { z } from 'zod';
import { type Contracts, type Design, designInputs } from '#shared/contract';
import { errorMessage } from '#shared/errors';
import { fields } from '#shared/lenient';
import { criterionSchema, hasHumanInterface, surfaceIdOf, surfaceSchema } from '#shared/plan';
import { headline, someOf } from '#shared/text';
import { findIgnored, FolderEdit } from '../../git/folder-edit.ts';
import { cleanText, knowledgeFolder, readKnowledgeConfig } from '../../knowledge/folder.ts';
import type { Added } from '../../runs/memory/actions.ts';
import { commitEdit } from '../../runs/memory/task-commit.ts';
import { fence } from '../../runs/prompts.ts';
import { projectMask } from '../../runs/report/secrets.ts';
import type { Step } from '../../runs/step.ts';
import { type Checked, checkShape, parseYaml } from '../../support/typed-file.ts';
import { contractChanges } from './changes.ts';
import { mergeContracts } from './merge.ts';

export interface Stored extends Contracts {
  /** Where they are. Null in a project with no knowledge folder. */
  folder: string | null;
  unreadable: { surface: string; path: string; problem: string }[];
}

export interface ContractsRequest {
  onto: string;
  folder: string;
  contracts: Contracts;
  design?: Design;
}

export const NOTHING_STORED: Stored = { folder: null, surfaces: [], criteria: [], unreadable: [] };

const fileSchema = fields({ surface: surfaceSchema, criteria: z.array(criterionSchema).default([]) });

export async function readContracts(step: Step, { folder, at }: { folder: string; at: string }): Promise<Stored> {
  const stored: Stored = { folder: contractsFolder(folder), surfaces: [], criteria: [], unreadable: [] };
  const edit = await FolderEdit.open(step.project.paths.root, at, contractsFolder(folder));
  for (const path of edit.entries.keys()) {
    if (!/\.ya?ml$/i.test(path)) continue;
    const surface = posix.parse(path).name.toLowerCase();
    const read: Checked<Contracts> =
      path === pathOf(folder, surface)
        ? parseContract(await edit.read(path), surface)
        : { ok: false, problems: [`Rename it to ${pathOf(folder, surface)}.`] };
    if (read.ok) {
      stored.surfaces.push(...read.value.surfaces);
      stored.criteria.push(...read.value.criteria);
    } else stored.unreadable.push({ surface, path, problem: headline(read.problems[0] ?? '', 200) });
  }
  return stored;
}

export async function commitContracts(step: Step, request: ContractsRequest): Promise<Added> {
  const { onto, folder, contracts, design } = request;
  const { root } = step.project.paths;
  const { config } = await readKnowledgeConfig(knowledgeFolder(root));
  if (!config.session_auto_commit) {
    return { commit: onto, notes: ['The contracts were not committed, because session_auto_commit is false.'] };
  }

  const edit = await FolderEdit.open(root, onto, folder);
  const mask = await projectMask(root, step.run.settings.copy);
  const files = new Map(designFiles(folder, contracts, design).map(([path, text]) => [path, mask(text)]));
  const notes: string[] = [];
  for (const surface of contracts.surfaces) {
    const path = pathOf(folder, surface.id);
    const earlier = edit.entries.has(path) ? parseContract(await edit.read(path), surface.id) : null;
    if (earlier && !earlier.ok) {
      notes.push(`${path} cannot be read, so it was left as it is. ${earlier.problems[0]}`);
      continue;
    }
    const criteria = contracts.criteria.filter((criterion) => surfaceIdOf(criterion) === surface.id);
    const merged = mergeContracts(earlier?.value ?? NOTHING_STORED, { surfaces: [surface], criteria });
    const text = formatContract(merged, mask);
    // Writing it again would drop a person's comments for nothing.
    if (earlier && text === formatContract(earlier.value, mask)) continue;
    files.set(path, text);
    const changes = earlier ? contractChanges(earlier.value, merged) : [];
    if (changes.length > 0) notes.push(`The branch changes ${path}. ${someOf(changes, 3)}.`);
  }

  const ignored = await findIgnored(root, [...files.keys()]);
  const refused = [...files.keys()].filter((path) => ignored.has(path) || !edit.canWrite(path));
  if (refused.length > 0) notes.push(`Not committed, because git cannot track it there: ${someOf(refused)}.`);
  for (const [path, text] of files) if (!refused.includes(path)) edit.set(path, text);
  const names = someOf(contracts.surfaces.map(({ id }) => id));
  return { commit: await commitEdit(step, edit, headline(`docs(contract): record ${names}`)), notes };
}

export function parseContract(raw: string | null, id: string): Checked<Contracts> {
  if (raw?.includes('\uFFFD')) return { ok: false, problems: ['It is not UTF-8 text. Save it again as UTF-8.'] };
  let typed: unknown;
  try {
    typed = parseYaml(cleanText(raw ?? ''));
  } catch (error) {
    return { ok: false, problems: [`It is not valid YAML: ${headline(errorMessage(error), 150)}`] };
  }
  const checked = checkShape(fileSchema, typed, (path) => (path.length > 0 ? `\`${path.join('.')}\`` : 'The file'));
  if (!checked.ok) return checked;
  const { surface, criteria } = checked.value;
  if (surface.id !== id)
    return { ok: false, problems: [`Its name must be ${surface.id}.yaml, as \`surface.id\` says.`] };
  const own = criteria.map((criterion) => ({ ...criterion, surface: id }));
  return { ok: true, value: { surfaces: [{ ...surface, remove: undefined }], criteria: own } };
}

export function formatContract({ surfaces: [surface], criteria }: Contracts, mask: (text: string) => string): string {
  const file = {
    surface: { ...surface, remove: undefined },
    criteria: criteria.map((criterion) => ({ ...criterion, surface: undefined })),
  };
  return stringify(file, (_key, value: unknown) => (typeof value === 'string' ? mask(value) : value), {
    aliasDuplicateObjects: false,
  });
}

export function contractsFolder(knowledge: string): string {
  return `${knowledge}/contracts`;
}

/** The paths, or the entries of a scope, that start with this folder. Case is ignored, as it is on macOS. */
export function entriesIn(folder: string, entries: string[]): string[] {
  return entries.filter((entry) => `${posix.normalize(entry)}/`.toLowerCase().startsWith(`${folder}/`.toLowerCase()));
}

function pathOf(folder: string, surface: string): string {
  return `${contractsFolder(folder)}/${surface}.yaml`;
}

function designFiles(folder: string, { surfaces }: Contracts, design: Design | undefined): [string, string][] {
  const owner = surfaces.find(hasHumanInterface);
  if (!design || !owner) return [];
  const inputs = designInputs(design).map(([name, value]) => `- ${name}: ${value}`);
  const documents = [
    ['sitemap', `# Sitemap\n\n${design.sitemap}`],
    ['style-guide', `# Style guide\n\n${inputs.join('\n')}\n\n${design.style_guide}`],
    ['interactions', `# Interactions\n\n${design.interactions}`],
    ...design.wireframes.map(({ screen, drawing }) => [`wireframes/${screen}`, `# ${screen}\n\n${fence(drawing)}`]),
  ];
  return documents.map(([name, text]) => [`${folder}/design/${owner.id}/${name}.md`, `${text}\n`]);
}
