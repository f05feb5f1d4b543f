// A real bare repository, and what people other than the user do to it.
import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { buffer } from 'node:stream/consumers';
import type { Reply, Request } from './loopback.ts';

const ENV = {
  PATH: process.env.PATH,
  GIT_CONFIG_NOSYSTEM: '1',
  GIT_CONFIG_GLOBAL: '/dev/null',
  GIT_AUTHOR_NAME: 'Colleague',
  GIT_AUTHOR_EMAIL: 'colleague@example.com',
  GIT_COMMITTER_NAME: 'Colleague',
  GIT_COMMITTER_EMAIL: 'colleague@example.com',
};

export class Bare {
  readonly owner: string;
  readonly name: string;
  readonly path: string;
  readonly parent: Bare | undefined;
  defaultBranch = 'main';
  /** By login: admin, write or read. Anyone else can read. */
  readonly permissions: Record<string, string> = {};

  constructor(folder: string, fullName: string, parent?: Bare) {
    [this.owner, this.name] = fullName.split('/');
    this.path = join(folder, `${fullName}.git`);
    this.parent = parent;
    mkdirSync(this.path, { recursive: true });
    this.git('init', '--quiet', '--bare', '--template=', '--initial-branch=main');
    this.git('config', 'receive.autogc', 'false');
    if (!parent) return;
    // As on GitHub, a fork shares its parent's objects.
    rmSync(join(this.path, 'objects'), { recursive: true });
    symlinkSync(join(parent.path, 'objects'), join(this.path, 'objects'));
    this.git('update-ref', 'refs/heads/main', parent.tip('main'));
  }

  get fullName() {
    return `${this.owner}/${this.name}`;
  }

  git(...args: string[]) {
    return this.#git(args);
  }

  /** Null when there is no such branch. Refs are never packed here, so this starts no process. */
  tip(branch: string) {
    try {
      return readFileSync(join(this.path, 'refs/heads', branch), 'utf8').trim();
    } catch {
      return null;
    }
  }

  /** Null when the commit has no such file. */
  read(commit: string, path: string) {
    const { status, stdout } = this.#try('show', `${commit}:${path}`);
    return status === 0 ? stdout : null;
  }

  /** Someone pushes a commit. A new branch starts at `from`. */
  commit(branch: string, files: Record<string, string>, { message = 'Change by a colleague', from = 'main' } = {}) {
    const parent = this.tip(branch) ?? this.tip(from);
    const data = (text: string) => `data ${Buffer.byteLength(text)}\n${text}\n`;
    const changes = Object.entries(files).map(([path, text]) => `M 100644 inline ${path}\n${data(text)}`);
    const head = `commit refs/heads/${branch}\ncommitter Colleague <colleague@example.com> now\n${data(message)}`;
    this.#git(
      ['fast-import', '--quiet', '--date-format=now'],
      `${head}${parent ? `from ${parent}\n` : ''}${changes.join('')}`,
    );
    return this.tip(branch);
  }

  contains(commit: string, ancestor: string) {
    return this.#try('merge-base', '--is-ancestor', ancestor, commit).status === 0;
  }

  /** Null when they conflict. */
  mergedTree(one: string, other: string) {
    const { status, stdout } = this.#try('merge-tree', '--write-tree', one, other);
    return status === 0 ? stdout.trim() : null;
  }

  /** Git's smart HTTP protocol. `path` is what follows the repository in the URL. */
  async serve({ method, url, headers, body }: Request, path: string): Promise<Reply> {
    const env = {
      ...ENV,
      GIT_PROJECT_ROOT: this.path,
      GIT_HTTP_EXPORT_ALL: '1',
      GIT_PROTOCOL: headers['git-protocol'] as string,
      PATH_INFO: path,
      REQUEST_METHOD: method,
      QUERY_STRING: url.search.slice(1),
      CONTENT_TYPE: headers['content-type'],
      HTTP_CONTENT_ENCODING: headers['content-encoding'],
      REMOTE_USER: 'user',
    };
    const backend = spawn('git', ['http-backend'], { env, stdio: ['pipe', 'pipe', 'ignore'] });
    backend.stdin.on('error', () => {}).end(body);
    const output = await buffer(backend.stdout);
    const end = output.indexOf('\r\n\r\n');
    const head = output.subarray(0, end).toString();
    return {
      status: Number(/^Status: (\d+)/m.exec(head)?.[1] ?? 200),
      headers: { 'content-type': /^Content-Type: (.*)/m.exec(head)?.[1] ?? 'text/plain' },
      body: output.subarray(end + 4),
    };
  }

  #git(args: string[], input?: string) {
    return execFileSync('git', args, { cwd: this.path, env: ENV, encoding: 'utf8', input }).trim();
  }

  #try(...args: string[]) {
    return spawnSync('git', args, { cwd: this.path, env: ENV, encoding: 'utf8' });
  }
}
