// The real app, launched on a TestProject's data folder and environment.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { _electron, type ElectronApplication, type Page } from '@playwright/test';
import { APP_ROOT, ELECTRON, type TestProject } from './project.ts';

export interface AppOptions {
  /** Default: open the project. `[]` gives the welcome screen. */
  args?: string[];
  env?: Record<string, string>;
  /** A command that Electron is started through. It must `exec` it, and leave Playwright's loopback ports in reach. */
  prefix?: string[];
}

// Chromium's own sandbox refuses to start as root.
export const FLAGS = process.getuid?.() === 0 ? ['--no-sandbox'] : [];

export function environment(project: TestProject, extra: Record<string, string> = {}) {
  const display = Object.entries(process.env).filter(([name]) => name === 'DISPLAY' || name === 'XAUTHORITY');
  return { ...project.env, ...Object.fromEntries(display), ...extra } as Record<string, string>;
}

function executable(project: TestProject, prefix: string[]) {
  if (prefix.length === 0) return ELECTRON;
  const script = join(project.folder, 'launch.sh');
  const words = [...prefix, ELECTRON].map((word) => `'${word.replaceAll("'", String.raw`'\''`)}'`);
  writeFileSync(script, `#!/bin/sh\nexec ${words.join(' ')} "$@"\n`, { mode: 0o755 });
  return script;
}

export class TestApp {
  readonly electron: ElectronApplication;
  /** The first window. */
  readonly page: Page;
  readonly exited: Promise<unknown>;
  /** What any of its pages threw, or logged as an error. */
  readonly errors: string[] = [];
  readonly #project: TestProject;
  readonly #process: ReturnType<ElectronApplication['process']>;

  static async launch(project: TestProject, { args, env, prefix = [] }: AppOptions = {}) {
    const electron = await _electron.launch({
      executablePath: executable(project, prefix),
      args: [APP_ROOT, ...FLAGS, ...(args ?? [`--project=${project.root}`])],
      env: environment(project, env),
      cwd: project.folder,
    });
    await electron.evaluate(({ Notification }) => {
      globalThis.notifications = [];
      Notification.prototype.show = function () {
        globalThis.notifications.push(this);
      };
    });
    return new TestApp(project, electron, await electron.firstWindow());
  }

  private constructor(project: TestProject, electron: ElectronApplication, page: Page) {
    this.#project = project;
    this.#process = electron.process();
    this.electron = electron;
    this.page = page;
    this.exited = once(this.#process, 'exit');
    electron.context().on('weberror', (error) => this.errors.push(String(error.error().stack)));
    electron.context().on('console', (message) => message.type() === 'error' && this.errors.push(message.text()));
  }

  /** Starts the app a second time, and returns that process's exit code. */
  async launchAgain(...args: string[]) {
    const options = { env: environment(this.#project), cwd: this.#project.folder, stdio: 'ignore' } as const;
    const [code] = await once(spawn(ELECTRON, [APP_ROOT, ...FLAGS, ...args], options), 'exit');
    return code;
  }

  /** What the native folder dialog answers from now on. */
  chooseFolder(folder: string) {
    return this.electron.evaluate(({ dialog }, path) => {
      dialog.showOpenDialog = async () => ({ canceled: false, filePaths: [path] });
    }, folder);
  }

  /** Asks the app to quit, and presses a button of its question. Returns the question. */
  quit(button: string) {
    return this.electron.evaluate(
      ({ app, dialog }, label) =>
        new Promise((resolve) => {
          dialog.showMessageBox = async ({ message, buttons }) => {
            resolve(message);
            await new Promise(setImmediate);
            return { response: buttons.indexOf(label), checkboxChecked: false };
          };
          app.quit();
        }),
      button,
    );
  }

  notifications() {
    return this.electron.evaluate(() => globalThis.notifications.map(({ title, body }) => ({ title, body })));
  }

  clickLastNotification() {
    return this.electron.evaluate(() => void globalThis.notifications.at(-1).emit('click'));
  }

  async resize(width: number, height: number) {
    await this.electron.evaluate(
      ({ BrowserWindow }, size) => BrowserWindow.getAllWindows()[0].setContentSize(size.width, size.height),
      { width, height },
    );
    await this.page.waitForFunction((expected) => window.innerWidth === expected, width);
  }

  /** `kill -9` of the main process. */
  async kill() {
    this.#process.kill('SIGKILL');
    await this.exited;
  }
}
