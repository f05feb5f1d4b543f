// Which specs a file scope selects: by their `paths`, or else by their package and layer.
import { existsSync, readdirSync } from 'node:fs';
import { join, posix } from 'node:path';
import type { FileProblem } from '#shared/knowledge';
import type { Snapshot } from '../../knowledge/library.ts';
import { fixedPrefix, overlaps, scopeProblem, type ScopeShape, shapeOf } from '../scope.ts';
import { isSide, type Side, sideOf, SIDES } from './sides.ts';

/**
 * `applies` and `general` select a spec, and `likely` only an index.
 * An `unknown` one may matter, and an `elsewhere` one is known not to.
 */
export interface Verdict {
  kind: 'applies' | 'general' | 'likely' | 'unknown' | 'elsewhere';
  reason: string;
}

interface ScopeEntry {
  text: string;
  shape: ScopeShape;
  /** The names on its path, and those directly under it. */
  names: Set<string>;
}

/** A folder of specs, and the entries of the scope that lead to it. */
interface Reach extends Verdict {
  entries: ScopeEntry[];
  /** Whether a package or a name chose it, so that its layers apply unless the scope names one. */
  isChosen: boolean;
}

const GENERAL: Verdict = { kind: 'general', reason: 'it holds for all code' };

/** A verdict for each spec, by its path. */
export function judgeSpecs(snapshot: Snapshot, scope: string[]): Map<string, Verdict> {
  const top = `${snapshot.folder.name}/spec`;
  const entries = [...new Set(scope)].map((text) => toEntry(snapshot.folder.root, text));
  const declared = new Map(snapshot.specs.map(({ path, paths }) => [path, paths]));
  const layers = layersOf(snapshot, top);

  const byPaths = memoised((key: string): Verdict => judgePaths(key.split('\n'), entries));
  const byFolder = memoised((folder: string): Reach => {
    if (folder === top) return { ...GENERAL, entries, isChosen: false };
    const parent = posix.dirname(folder);
    const [name, above] = [posix.basename(folder), byFolder(parent)];
    const paths = declared.get(`${folder}/index.md`);
    if (paths) return { ...byPaths(paths.join('\n')), entries: [], isChosen: false };
    if (folder === `${top}/guides`) return { ...GENERAL, entries: [], isChosen: false };
    if (parent !== top && above.entries.length === 0) return above;
    const inPackage = parent === top ? judgePackage(snapshot, name, entries) : null;
    const siblings = layers.get(parent) ?? new Set();
    const reach = inPackage ?? judgeLayer(name, siblings, above);
    if (parent !== top || reach.kind !== 'unknown' || !isSide(name)) return reach;
    return judgeSide(name, siblings, outsidePackages(snapshot, entries)) ?? reach;
  });

  return new Map(
    snapshot.specs.map(({ path, paths }) => [path, paths ? byPaths(paths.join('\n')) : byFolder(posix.dirname(path))]),
  );
}

/** The globs that can select nothing. */
export function globProblems({ specs, config, folder }: Snapshot): FileProblem[] {
  const report = (file: string, glob: string, problem: string | null): FileProblem[] =>
    problem ? [{ file, line: null, message: `The path ${glob} ${problem}.` }] : [];
  const ofPackages = Object.values(config.packages).flatMap(({ path }) => {
    const missing = existsSync(join(folder.root, path))
      ? null
      : 'is not in the repository; correct it under `packages`';
    return report(`${folder.name}/config.yaml`, path, scopeProblem(path) ?? missing);
  });
  const ofSpecs = specs.flatMap(({ path, paths }) =>
    (paths ?? []).flatMap((glob) => report(path, glob, scopeProblem(glob))),
  );
  return [...ofPackages, ...ofSpecs];
}

function judgePaths(globs: string[], entries: ScopeEntry[]): Verdict {
  if (globs.some((glob) => glob === '**' || glob === '**/*')) return GENERAL;
  const [covered] = within(globs, entries);
  if (covered) return { kind: 'applies', reason: `its paths cover ${covered.text}` };
  return { kind: entries.length > 0 ? 'elsewhere' : 'unknown', reason: `it is for ${globs.join(', ')}` };
}

function judgePackage(snapshot: Snapshot, name: string, all: ScopeEntry[]): Reach | null {
  const { config } = snapshot;
  const path = Object.hasOwn(config.packages, name) ? config.packages[name]?.path : undefined;
  if (path === undefined) return null;
  const byDefault = config.default_package === name ? outsidePackages(snapshot, all) : [];
  const entries = [...within([`${path}/`], all), ...byDefault];
  if (entries[0])
    return { kind: 'applies', reason: `${entries[0].text} is in package ${name}`, entries, isChosen: true };
  return { kind: all.length > 0 ? 'elsewhere' : 'unknown', reason: `it is for ${path}`, entries, isChosen: false };
}

function judgeLayer(name: string, siblings: Set<string>, above: Reach): Reach {
  const named = above.entries.filter(({ names }) => names.has(name.toLowerCase()));
  if (named[0]) return { kind: 'applies', reason: `${named[0].text} is in ${name}`, entries: named, isChosen: true };
  if (siblings.size === 1)
    return above.isChosen ? above : { ...above, kind: 'applies', reason: 'it is the only layer' };
  const entries = above.isChosen ? namingNone(siblings, above.entries) : [];
  if (entries.length > 0) return { ...above, entries };
  return { kind: 'unknown', reason: `it is for ${name}`, entries, isChosen: false };
}

/** By the kind of file, for the entries that name neither side. */
function judgeSide(side: Side, siblings: Set<string>, all: ScopeEntry[]): Reach | null {
  const unplaced = namingNone(new Set(SIDES), all);
  const on = (wanted: Side | 'either'): ScopeEntry[] =>
    unplaced.filter(({ shape }) => shape.some((glob) => sideOf(glob) === wanted));
  const entries = on(side);
  if (entries[0]) {
    return { kind: 'applies', reason: `${entries[0].text} looks like ${side} code`, entries, isChosen: true };
  }
  const [unclear] = namingNone(siblings, on('either'));
  return unclear ? { kind: 'likely', reason: `${unclear.text} may be ${side} code`, entries, isChosen: false } : null;
}

function namingNone(layers: Set<string>, entries: ScopeEntry[]): ScopeEntry[] {
  return entries.filter(({ names }) => names.isDisjointFrom(layers));
}

function outsidePackages({ config }: Snapshot, entries: ScopeEntry[]): ScopeEntry[] {
  const packages = Object.values(config.packages).map(({ path }) => `${path}/`);
  const placed = new Set(within(packages, entries));
  return entries.filter((entry) => !placed.has(entry));
}

function within(globs: string[], entries: ScopeEntry[]): ScopeEntry[] {
  const shape = shapeOf(globs.filter((glob) => !scopeProblem(glob)));
  return entries.filter((entry) => overlaps(entry.shape, shape));
}

/** The names of the folders in each folder of specs. */
function layersOf({ specs }: Snapshot, top: string): Map<string, Set<string>> {
  const layers = new Map<string, Set<string>>();
  for (const leaf of new Set(specs.map(({ path }) => posix.dirname(path)))) {
    for (let folder = leaf; folder !== top && folder !== `${top}/guides`; folder = posix.dirname(folder)) {
      const parent = posix.dirname(folder);
      layers.set(parent, (layers.get(parent) ?? new Set<string>()).add(posix.basename(folder).toLowerCase()));
    }
  }
  return layers;
}

function toEntry(root: string, text: string): ScopeEntry {
  const shape = shapeOf([text]);
  const segments = shape.flat();
  const covered = shape.some((glob) => glob.includes('**')) ? namesIn(join(root, ...fixedPrefix(text.split('/')))) : [];
  return { text, shape, names: new Set([...segments, ...segments.flatMap((name) => name.split('.')), ...covered]) };
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).map((name) => name.toLowerCase());
  } catch {
    return [];
  }
}

function memoised<Value>(compute: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>();
  return (key) => {
    const value = known.get(key) ?? compute(key);
    known.set(key, value);
    return value;
  };
}
