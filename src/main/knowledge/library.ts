// The knowledge folder in memory, so that a hook never walks it. File events say when it must be walked again.
import { type FSWatcher, readdirSync, type Stats, statSync, watch } from 'node:fs';
import { join } from 'node:path';
import { setImmediate as yieldTurn } from 'node:timers/promises';
import { errorMessage, UserError } from '#shared/errors';
import type { FileProblem } from '#shared/knowledge';
import type { Project } from '../lanes/lane.ts';
import {
  type KnowledgeConfig,
  type KnowledgeFolder,
  knowledgeFolder,
  readInside,
  readKnowledgeConfig,
  resolveInside,
} from './folder.ts';
import { parseSpec, parseWorkflow, type SpecText, type Workflow } from './markdown.ts';

const MAX_FILES = 20_000;
/** An editor's save, or a checkout, is many events. */
const SETTLE_MS = 40;
/** How long a walk is trusted when the system has refused to watch a folder. */
const UNWATCHED_MS = 2000;
/** How long reading may keep the engine from its terminals and hooks. */
const SLICE_MS = 8;

export const MARKDOWN: RegExp = /\.(md|mdx|markdown)$/i;
/** The paths within the knowledge folder that hold knowledge. Trellis keeps its scripts there too. */
export const KNOWLEDGE_PATH: RegExp =
  /^(workflow\.md|config\.yaml|(spec|tasks|workspace)(\/[^./][^/]*)+\.(md|mdx|markdown|jsonl?))$/i;

export interface Snapshot {
  folder: KnowledgeFolder;
  config: KnowledgeConfig;
  files: string[];
  specs: { path: string; paths: string[] | null }[];
  problems: FileProblem[];
}

/** A document as it is on disk now. One that cannot be read has no text, and a problem. */
export interface Document extends SpecText {
  text: string | null;
  version: string;
  size: number;
  modifiedAt: number;
}

const libraries: WeakMap<Project, Library> = new WeakMap();

export function libraryOf(project: Project): Library {
  const library = libraries.get(project) ?? new Library(project.paths.root);
  libraries.set(project, library);
  return library;
}

export class Library {
  readonly root: string;
  onChange: () => void = () => {};
  readonly #documents: Map<string, Document> = new Map();
  readonly #workflows: WeakMap<Document, Workflow> = new WeakMap();
  #watchers: FSWatcher[] = [];
  #snapshot: Promise<Snapshot> | null = null;
  #expiresAt: number = Infinity;
  #settling: NodeJS.Timeout | undefined;

  constructor(root: string) {
    this.root = root;
  }

  /** The same object for as long as nothing has changed. */
  snapshot(): Promise<Snapshot> {
    if (Date.now() > this.#expiresAt) this.#snapshot = null;
    return (this.#snapshot ??= this.#survey());
  }

  /** For a change that is known before its event arrives. */
  changed(): void {
    this.#snapshot = null;
    this.#settling ??= setTimeout(() => {
      this.#settling = undefined;
      void Promise.allSettled([this.snapshot()]).then(() => this.onChange());
    }, SETTLE_MS).unref();
  }

  /** Costs one `stat` while the file is as it was. Null when there is none. */
  document(path: string): Document | null {
    const stats = statOrNull(join(this.root, path));
    if (!stats) {
      this.#documents.delete(path);
      return null;
    }
    const version = `${stats.ino}:${stats.size}:${stats.ctimeMs}`;
    const known = this.#documents.get(path);
    if (known?.version === version) return known;
    const document = { ...this.#read(path), version, size: stats.size, modifiedAt: stats.mtimeMs };
    this.#documents.set(path, document);
    return document;
  }

  /** Many documents, read in slices of time. */
  async *documents(paths: string[]): AsyncGenerator<[string, Document]> {
    let sliceEnd = performance.now() + SLICE_MS;
    for (const path of paths) {
      if (performance.now() > sliceEnd) {
        await yieldTurn();
        sliceEnd = performance.now() + SLICE_MS;
      }
      const document = this.document(path);
      if (document) yield [path, document];
    }
  }

  workflow({ name }: KnowledgeFolder): Workflow | null {
    const path = `${name}/workflow.md`;
    const document = this.document(path);
    if (typeof document?.text !== 'string') return null;
    const workflow = this.#workflows.get(document) ?? parseWorkflow(document.text, path);
    this.#workflows.set(document, workflow);
    return workflow;
  }

  close(): void {
    clearTimeout(this.#settling);
    for (const watcher of this.#watchers) watcher.close();
  }

  #read(path: string): SpecText & { text: string | null } {
    try {
      // A link named like a spec must not carry an ignored file, such as `.env`, to a model.
      if (MARKDOWN.test(path) && !MARKDOWN.test(resolveInside(this.root, path))) {
        throw new UserError('bad_input', 'It is a link to a file that is not Markdown. Remove it.');
      }
      const text = readInside(this.root, path) ?? '';
      return { text, ...parseSpec(text, path) };
    } catch (error) {
      return {
        text: null,
        body: '',
        paths: null,
        problems: [{ file: path, line: null, message: errorMessage(error) }],
      };
    }
  }

  async #survey(): Promise<Snapshot> {
    // The earlier watchers stay until the new ones are in place, so that no event falls between them.
    const earlier = this.#watchers;
    this.#watchers = [];
    this.#expiresAt = Infinity;
    this.#watch(this.root, (name) => name === '.trellis' || name === '.espalier');
    const folder = knowledgeFolder(this.root);
    const { files, problems } = this.#walk(folder.name);
    for (const watcher of earlier) watcher.close();

    const specs: Snapshot['specs'] = [];
    const specFiles = files.filter((path) => path.startsWith(`${folder.name}/spec/`) && MARKDOWN.test(path));
    for await (const [path, document] of this.documents(specFiles)) {
      problems.push(...document.problems);
      if (document.text !== null) specs.push({ path, paths: document.paths });
    }
    problems.push(...(this.workflow(folder)?.problems ?? this.document(`${folder.name}/workflow.md`)?.problems ?? []));
    const { config, problems: configProblems } = await readKnowledgeConfig(folder);
    return { folder, config, files, specs, problems: [...configProblems, ...problems] };
  }

  #walk(top: string): Pick<Snapshot, 'files' | 'problems'> {
    const files: string[] = [];
    const problems: FileProblem[] = [];
    const visited = new Set<string>();
    const visit = (folder: string): void => {
      const real = resolveInside(this.root, folder);
      if (visited.has(real)) return;
      visited.add(real);
      // Watched before it is read, so that a file made meanwhile is either listed or announced.
      this.#watch(real, (name) => !name.startsWith('.'));
      for (const entry of readdirSync(real, { withFileTypes: true })) {
        const path = `${folder}/${entry.name}`;
        const inner = path.slice(top.length + 1);
        const stats = entry.isSymbolicLink() ? statOrNull(join(real, entry.name)) : entry;
        if (stats?.isDirectory()) {
          if (KNOWLEDGE_PATH.test(`${inner}/index.md`)) tryToVisit(path);
        } else if (KNOWLEDGE_PATH.test(inner)) files.push(path);
      }
    };
    const tryToVisit = (folder: string): void => {
      try {
        if (files.length <= MAX_FILES) visit(folder);
      } catch (error) {
        problems.push({ file: folder, line: null, message: errorMessage(error) });
      }
    };

    if (statOrNull(join(this.root, top))) tryToVisit(top);
    if (files.length > MAX_FILES) {
      problems.push({ file: top, line: null, message: `Only ${MAX_FILES} of its files are read. Remove some.` });
    }
    return { files: files.slice(0, MAX_FILES).toSorted(), problems };
  }

  /** One watcher for each folder: a recursive one misses folders that are made together, as a checkout makes them. */
  #watch(folder: string, matters: (name: string) => boolean): void {
    try {
      const watcher = watch(folder, { persistent: false }, (_event, name) => {
        if (name === null || matters(name)) this.changed();
      });
      this.#watchers.push(watcher.on('error', () => this.changed()));
    } catch {
      this.#expiresAt = Date.now() + UNWATCHED_MS;
    }
  }
}

export function statOrNull(path: string): Stats | null {
  try {
    return statSync(path, { throwIfNoEntry: false }) ?? null;
  } catch {
    return null;
  }
}
