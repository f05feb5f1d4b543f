// The documents that one job is given, most important first.
import { readdirSync, statSync } from 'node:fs';
import { posix } from 'node:path';
import { errorMessage } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import { type Beyond, foldersOf } from '../../knowledge/budget.ts';
import { resolveInside } from '../../knowledge/folder.ts';
import { MARKDOWN, type Snapshot } from '../../knowledge/library.ts';
import { type Manifest, parseManifest } from '../../knowledge/manifest.ts';
import { judgeSpecs, type Verdict } from './layers.ts';

/** Each is looked at on every turn. Those past it are counted by folder. */
const MAX_SELECTED = 100;
const MAX_FROM_A_FOLDER = 20;
const MAX_REMEMBERED = 200;
/** Trellis 0.5 keeps a task's design in `info.md`. */
const TASK_DOCUMENTS: string[] = ['design.md', 'info.md', 'implement.md'];

export interface Audience {
  scope: string[];
  isReviewer: boolean;
  task: { path: string; implement: string; check: string } | null;
}

export interface Choice {
  path: string;
  reason: string;
  give: 'text' | 'quality check' | 'path';
}

export interface Selection {
  chosen: Choice[];
  beyond: Beyond;
  /** The indexes of the layers that may matter, and the specs that have no index. */
  others: Choice[];
  othersBeyond: Beyond;
  problems: FileProblem[];
}

const selections: WeakMap<Snapshot, Map<string, Selection>> = new WeakMap();

export function selectSpecs(snapshot: Snapshot, { scope, isReviewer, task }: Audience): Selection {
  const known = selections.get(snapshot) ?? new Map<string, Selection>();
  selections.set(snapshot, known);
  const key = JSON.stringify([scope, isReviewer, task?.path, task?.implement, task?.check]);
  if (known.size > MAX_REMEMBERED) known.clear();
  const selection = known.get(key) ?? select(snapshot, { scope, isReviewer, task });
  known.set(key, selection);
  return selection;
}

export function isIndex(path: string): boolean {
  return posix.basename(path) === 'index.md';
}

function select(snapshot: Snapshot, audience: Audience): Selection {
  const { isReviewer, task } = audience;
  const verdicts = judgeSpecs(snapshot, audience.scope);
  const ofKind = (wanted: Verdict['kind']): Choice[] => {
    const specs = [...verdicts].filter(([, { kind }]) => kind === wanted);
    const choices = specs.map(([path, { reason }]): Choice => {
      if (!isReviewer) return { path, reason, give: 'text' };
      return { path, reason, give: isIndex(path) ? 'quality check' : 'path' };
    });
    return choices.toSorted((one, other) => Number(isIndex(other.path)) - Number(isIndex(one.path)));
  };

  const { named, problems } = fromManifest(snapshot.folder.root, audience);
  const theirIndexes = named
    .map(({ path }): Choice => {
      const index = `${posix.dirname(path)}/index.md`;
      return { path: index, reason: `the index of ${posix.basename(path)}`, give: 'quality check' };
    })
    .filter(({ path }) => isReviewer && verdicts.has(path));
  const designs = TASK_DOCUMENTS.map((name): Choice => ({
    path: `${task?.path}/${name}`,
    reason: 'part of the task',
    give: 'text',
  })).filter(({ path }) => snapshot.files.includes(path));

  const likely = ofKind('likely');
  const byScope = [...ofKind('applies'), ...likely.filter(({ path }) => isIndex(path))];

  const all = new Map<string, Choice>();
  for (const choice of [...named, ...theirIndexes, ...byScope, ...designs, ...ofKind('general')]) {
    if (!all.has(choice.path)) all.set(choice.path, choice);
  }
  const others = [...likely, ...ofKind('unknown')].filter(
    ({ path }) => !all.has(path) && (isIndex(path) || !verdicts.has(`${posix.dirname(path)}/index.md`)),
  );
  const beyond = (choices: Choice[]): Beyond => foldersOf(choices.slice(MAX_SELECTED).map(({ path }) => path));
  return {
    chosen: [...all.values()].slice(0, MAX_SELECTED),
    beyond: beyond([...all.values()]),
    others: others.slice(0, MAX_SELECTED),
    othersBeyond: beyond(others),
    problems,
  };
}

function fromManifest(root: string, { isReviewer, task }: Audience): { named: Choice[]; problems: FileProblem[] } {
  if (!task) return { named: [], problems: [] };
  const name = isReviewer ? 'check.jsonl' : 'implement.jsonl';
  const file = `${task.path}/${name}`;
  const { entries, problems } = parseManifest(isReviewer ? task.check : task.implement, file);
  const named = entries.flatMap((entry) => {
    try {
      return expand(root, entry, entry.reason ? `${name}: ${entry.reason}` : `named in ${name}`);
    } catch (error) {
      problems.push({ file, line: entry.line, message: errorMessage(error) });
      return [];
    }
  });
  return { named, problems };
}

/** Code is only named, since the lane has its own version of it. */
function expand(root: string, { file }: Manifest['entries'][number], reason: string): Choice[] {
  const real = resolveInside(root, file);
  if (!statSync(real, { throwIfNoEntry: false })?.isDirectory()) {
    return [{ path: file, reason, give: MARKDOWN.test(file) ? 'text' : 'path' }];
  }
  const names = readdirSync(real).filter((name) => MARKDOWN.test(name));
  const files = names.toSorted().map((name): Choice => ({ path: posix.join(file, name), reason, give: 'text' }));
  const isWhole = names.length > 0 && names.length <= MAX_FROM_A_FOLDER;
  const folder: Choice = { path: `${file}/`, reason, give: 'path' };
  return [...files.slice(0, MAX_FROM_A_FOLDER), ...(isWhole ? [] : [folder])];
}
