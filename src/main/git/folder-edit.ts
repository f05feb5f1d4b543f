// Changes one folder of a commit, with no worktree. No ref moves, and the user's index is not touched.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { commitTree } from './commit.ts';
import type { Identity } from './identity.ts';
import { git, gitLine, gitRecords } from './run.ts';

const FILE_MODE = '100644';

export interface Entry {
  mode: string;
  object: string;
}

export class FolderEdit {
  readonly #root: string;
  readonly #parent: string;
  readonly #entries: Map<string, Entry>;
  /** Null removes the file. */
  readonly #changes: Map<string, Entry | string | null> = new Map();

  static async open(root: string, commit: string, folder: string): Promise<FolderEdit> {
    const records = await gitRecords(root, ['ls-tree', '-r', '-z', commit, '--', folder]);
    const entries = records.map((record): [string, Entry] => {
      const [mode = '', , object = ''] = record.split(/[ \t]/, 3);
      return [record.slice(record.indexOf('\t') + 1), { mode, object }];
    });
    return new FolderEdit(root, commit, new Map(entries));
  }

  private constructor(root: string, parent: string, entries: Map<string, Entry>) {
    this.#root = root;
    this.#parent = parent;
    this.#entries = entries;
  }

  /** As the commit has them, by path. */
  get entries(): ReadonlyMap<string, Entry> {
    return this.#entries;
  }

  /** Whether a plain file can be written here: nothing on the way is a file, a link or a submodule. */
  canWrite(path: string): boolean {
    const isInTheWay = (other: string): boolean => path.startsWith(`${other}/`) || other.startsWith(`${path}/`);
    return (this.#entries.get(path)?.mode ?? FILE_MODE).startsWith('100') && !this.#entries.keys().some(isInTheWay);
  }

  /** With the changes so far. Null for anything but a plain file. */
  async read(path: string): Promise<string | null> {
    const content = this.#changes.has(path) ? this.#changes.get(path) : this.#entries.get(path);
    if (typeof content === 'string') return content;
    if (!content?.mode.startsWith('100')) return null;
    return (await git(this.#root, ['cat-file', 'blob', content.object])).stdout;
  }

  set(path: string, content: Entry | string | null): void {
    this.#changes.set(path, content);
  }

  /** Leaves out the files that the checkout ignores. Returns the parent when nothing is left to commit. */
  async commit(message: string, identity: Identity): Promise<string> {
    const root = this.#root;
    const ignored = await findIgnored(root, [...this.#changes.keys()]);
    const changes = [...this.#changes].filter(([path]) => this.#entries.has(path) || !ignored.has(path));
    const removed = changes.flatMap(([path, content]) => (content === null ? `${path}\0` : []));
    const added: string[] = [];
    for (const [path, content] of changes) {
      const entry = typeof content === 'string' ? await this.#store(path, content) : content;
      if (!entry || entry.object === this.#entries.get(path)?.object) continue;
      added.push('--cacheinfo', `${entry.mode},${entry.object},${path}`);
    }
    if (removed.length + added.length === 0) return this.#parent;

    const scratch = await mkdtemp(join(tmpdir(), 'espalier-index-'));
    try {
      const options = { index: join(scratch, 'index'), config: { 'core.sparseCheckout': 'false' } };
      await git(root, ['read-tree', this.#parent], options);
      const removal = removed.length > 0 ? ['--force-remove', '-z', '--stdin'] : [];
      await git(root, ['update-index', '--add', ...added, ...removal], { ...options, input: removed.join('') });
      const tree = await gitLine(root, ['write-tree'], options);
      return await commitTree(root, { tree, parent: this.#parent, message, identity });
    } finally {
      await rm(scratch, { recursive: true, force: true });
    }
  }

  async #store(path: string, text: string): Promise<Entry> {
    // With no input, git would wait for one.
    const source = text === '' ? '/dev/null' : '--stdin';
    const object = await gitLine(this.#root, ['hash-object', '-w', '--no-filters', source], { input: text });
    return { mode: FILE_MODE, object };
  }
}

/** Those of the paths that `git add` would refuse, whether or not they exist. */
export async function findIgnored(root: string, paths: string[]): Promise<Set<string>> {
  if (paths.length === 0) return new Set();
  const input = `${paths.join('\0')}\0`;
  const { stdout, exitCode } = await git(root, ['check-ignore', '-z', '--stdin'], { input, expect: [0, 1, 128] });
  // It fails for a path in a submodule, or behind a link.
  return new Set(exitCode === 128 ? paths : stdout.split('\0').slice(0, -1));
}

/** Stores files of the checkout as `git add` would, without staging them. */
export async function storeFiles(root: string, paths: string[]): Promise<Map<string, Entry>> {
  const objects = paths.length > 0 ? (await gitLine(root, ['hash-object', '-w', '--', ...paths])).split('\n') : [];
  return new Map(paths.map((path, index) => [path, { mode: FILE_MODE, object: objects[index] ?? '' }]));
}
