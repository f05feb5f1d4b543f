// A throwaway repository and data folder, and the real command line run against them.
import { execFileSync, spawn } from 'node:child_process';
import {
  existsSync,
  readdirSync,
  mkdirSync,
  mkdtempSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { stringify } from 'yaml';
import { ensureElectron } from '../../scripts/electron-runtime.js';
import { SEALED, withoutAgents } from './sealed.ts';

export const APP_ROOT = join(import.meta.dirname, '..', '..');
export const ELECTRON = ensureElectron();

export interface ProjectOptions {
  files?: Record<string, string>;
  /** Added to a config whose agents are `agent.js`. With `null` there is no config file. */
  config?: Record<string, unknown> | null;
  /** The source of an object with a function for each job, given the `turn` of `agent.js`. */
  behaviour?: string;
  trusted?: boolean;
}

/** A task that the default agent passes. */
export function task(id: string, rest: Record<string, unknown> = {}) {
  return { id, goal: `Write ${id}.txt`, scope: [`${id}.txt`], verify: `test -f ${id}.txt`, ...rest };
}

export async function until<Value>(probe: () => Value | Promise<Value>, what = probe.toString()) {
  for (let pause = 25, deadline = Date.now() + 180_000; Date.now() < deadline; pause = Math.min(pause * 1.2, 250)) {
    const value = await probe();
    if (value) return value;
    await sleep(pause);
  }
  throw new Error(`Gave up waiting for ${what}`);
}

function entries(folder: string) {
  return existsSync(folder) ? readdirSync(folder).map((name) => join(folder, name)) : [];
}

export class TestProject {
  readonly folder = realpathSync(mkdtempSync(join(tmpdir(), 'espalier-test-')));
  readonly root = join(this.folder, 'repo');
  readonly home = join(this.folder, 'home');
  readonly data = join(this.folder, 'data');
  /** Nothing of the machine's own logins or settings. */
  readonly env: Record<string, string> = {
    ...SEALED,
    PATH: withoutAgents(process.env.PATH ?? '', this.folder),
    HOME: this.home,
    SHELL: '/bin/sh',
    LANG: 'C.UTF-8',
    ESPALIER_HOME: this.data,
    GIT_CONFIG_NOSYSTEM: '1',
  };

  /** The start of a command line that every command is run under. */
  prefix: string[] = [];

  static async create({ files = {}, config = {}, behaviour = '{}', trusted = true }: ProjectOptions = {}) {
    const project = new TestProject();
    mkdirSync(project.home);
    mkdirSync(project.root);
    writeFileSync(join(project.home, '.gitconfig'), '[user]\nname = Test User\nemail = test@example.com\n');
    project.git('init', '--quiet', '--initial-branch=main');
    project.write('README.md', '# Test\n');
    if (config) {
      const command = ['node', 'tools/agent.js'];
      const agents = { first: { command }, second: { command } };
      const roles = { lead: 'first', worker: 'first', adviser: 'second' };
      project.write('.espalier/config.yaml', stringify({ agents, roles, ...config }, { aliasDuplicateObjects: false }));
      project.write('tools/package.json', '{ "type": "module" }\n');
      project.write('tools/agent.js', readFileSync(join(import.meta.dirname, 'agent.js'), 'utf8'));
      project.write('tools/behaviour.js', `export default ${behaviour};\n`);
    }
    for (const [path, text] of Object.entries(files)) project.write(path, text);
    project.git('add', '--all');
    project.git('commit', '--quiet', '--message', 'First commit');
    if (trusted) await project.#trust();
    return project;
  }

  async #trust() {
    // Only Vitest both runs on Electron's Node, which the database needs, and has Vite's imports, which the settings do.
    if (process.env.VITEST) await (await import('./trust.ts')).trust(this.root, this.data);
    else await this.cli('trust');
  }

  write(path: string, text: string) {
    mkdirSync(dirname(join(this.root, path)), { recursive: true });
    writeFileSync(join(this.root, path), text);
  }

  git(...args: string[]) {
    return execFileSync('git', args, { cwd: this.root, env: this.env, encoding: 'utf8' }).trim();
  }

  /** Starts the command line as the launcher does, so that `child` is the process that hosts the engine. */
  start(...args: string[]) {
    const env = { ...this.env, ELECTRON_RUN_AS_NODE: '1' };
    const [program, ...rest] = [...this.prefix, ELECTRON, join(APP_ROOT, 'out', 'main', 'cli.js'), ...args];
    const child = spawn(program, rest, { cwd: this.root, env });
    const output = { stdout: '', stderr: '' };
    child.stdout.on('data', (chunk) => (output.stdout += chunk));
    child.stderr.on('data', (chunk) => (output.stderr += chunk));
    const ended = new Promise<typeof output & { code: number | null }>((resolve) => {
      child.on('close', (code) => resolve({ ...output, code }));
    });
    return { child, output, ended };
  }

  /** Runs a command with `--json`. */
  async cli(...args: string[]) {
    const { code, stdout, stderr } = await this.start(...args, '--json').ended;
    if (!stdout) throw new Error(`espalier ${args.join(' ')} exited with ${code} and printed nothing:\n${stderr}`);
    return { code, stderr, ...JSON.parse(stdout) };
  }

  /** Writes a plan file outside the repository, and returns its path. */
  plan(tasks: unknown[], rest: Record<string, unknown> = {}) {
    const file = join(this.folder, 'plan.yaml');
    writeFileSync(file, stringify({ title: 'Test plan', tasks, ...rest }));
    return file;
  }

  /** Answers the first open dossier of a command's result. */
  decide(result: { data: { dossiers: { id: string }[] } }, option: string, note?: string) {
    return this.cli('decide', result.data.dossiers[0].id, option, ...(note ? ['--note', note] : []));
  }

  /** Runs a plan and approves it. */
  async approve(tasks: unknown[], ...flags: string[]) {
    return this.decide(await this.cli('run', '--plan', this.plan(tasks), ...flags), 'approve');
  }

  async report(run: string) {
    const { data } = await this.cli('report', run, '--out', join(this.folder, 'report'));
    return { ...JSON.parse(readFileSync(data.json, 'utf8')), markdown: readFileSync(data.markdown, 'utf8') };
  }

  /** Every time that the agent was started, oldest first. */
  calls() {
    const records = [join(this.data, 'projects')]
      .flatMap(entries)
      .map((project) => join(project, 'jobs'))
      .flatMap(entries)
      .flatMap(entries)
      .map((job) => join(job, 'outbox', 'call.json'))
      .filter(existsSync);
    return records
      .map((file) => ({ outbox: dirname(file), text: readFileSync(file, 'utf8') }))
      .filter(({ text }) => text)
      .map(({ outbox, text }) => ({
        ...JSON.parse(text),
        outbox,
        prompt: readFileSync(join(outbox, '..', 'prompt.md'), 'utf8'),
        release: () => writeFileSync(join(outbox, 'released'), ''),
      }))
      .toSorted((first, second) => first.at - second.at);
  }

  /** The processes whose command line or working folder is inside this project's folder. Linux only. */
  processes() {
    return entries('/proc')
      .filter((entry) => /\d$/.test(entry))
      .flatMap((entry) => {
        try {
          const command = readFileSync(join(entry, 'cmdline'), 'utf8').replaceAll('\0', ' ').trim();
          // The link still names a folder that has been deleted, such as a released lane.
          const cwd = readlinkSync(join(entry, 'cwd'));
          const isOurs = command.includes(this.folder) || cwd.startsWith(this.folder);
          return command && isOurs ? [{ pid: Number(entry.slice('/proc/'.length)), command, cwd }] : [];
        } catch {
          return [];
        }
      });
  }

  dispose() {
    for (const { pid } of this.processes()) {
      try {
        process.kill(pid, 'SIGKILL');
      } catch {
        // It ended by itself.
      }
    }
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
