import { type BirpcReturn, createBirpc } from 'birpc';
import { type BrowserWindow, clipboard, dialog, app, type MessagePortMain, shell } from 'electron';
import type { Api, ApiEvents } from '#shared/api';
import type { CommandId } from '#shared/commands';
import { CONNECT, type DesktopApi, type DesktopEvents } from '#shared/desktop';
import { errorMessage } from '#shared/errors';
import { findEditor, startEditor } from './editor.ts';
import { chooseLabFile } from './lab-file.ts';
import { webAddress } from './link.ts';
import { showMenu } from './menu.ts';
import type { OpenProject } from './projects.ts';
import { readRecent } from './recent.ts';
import type { Target } from './target.ts';
import { createWindow } from './window.ts';

type Page = BirpcReturn<ApiEvents & DesktopEvents, DesktopApi>;

/** One window, and the connection of its page to the desktop and to its project's engine. */
export class AppWindow {
  readonly native: BrowserWindow = createWindow();
  /** Null on the welcome screen, and while the project is opening. */
  project: OpenProject | null = null;
  readonly #open: (target: Target) => Promise<void>;
  #opening: Promise<void> = Promise.resolve();
  #problem: string | null = null;
  #firstRun: string | null = null;
  #page: Page | null = null;
  #commands: CommandId[] = [];

  constructor(open: (target: Target) => Promise<void>) {
    this.#open = open;
    this.native.webContents.ipc.on(CONNECT, ({ ports: [port] }) => port && this.#connect(port));
    this.native.on('focus', () => this.#showMenu());
  }

  /** Holds the page's calls back until a project has opened. If none does, the page says why. */
  waitFor(opening: Promise<void>): Promise<void> {
    this.#opening = opening.catch((error: unknown) => {
      this.#problem = errorMessage(error);
    });
    return this.#opening;
  }

  /** Turns the welcome screen into a project's window. */
  adopt(project: OpenProject, { reload }: { reload: boolean }): void {
    this.project = project;
    if (reload) this.native.webContents.reload();
  }

  focus(run?: string): void {
    if (this.native.isMinimized()) this.native.restore();
    this.native.show();
    this.native.focus();
    if (!run) return;
    this.#firstRun = run;
    void this.#page?.runChosen.asEvent(run);
  }

  #connect(port: MessagePortMain): void {
    const desktop = this.#desktopApi();
    const link = this.#opening.then(() => this.project?.engine.connect(relayTo(page)));
    const page: Page = createBirpc<ApiEvents & DesktopEvents, DesktopApi>(desktop, {
      timeout: -1,
      post: (message: unknown) => port.postMessage(message),
      on: (receive) => void port.on('message', ({ data }) => receive(data)),
      resolver: async (name) => {
        const calls: Partial<Api & DesktopApi> = { ...(await link)?.api, ...desktop };
        return new Map(Object.entries(calls)).get(name) as (...args: unknown[]) => unknown;
      },
    });
    this.#page = page;
    port.on('close', () => {
      if (this.#page === page) this.#page = null;
      void link.then((linked) => linked?.disconnect());
    });
    port.start();
  }

  #desktopApi(): DesktopApi {
    return {
      place: async () =>
        this.project ? { project: this.project.ref, run: this.#firstRun } : { project: null, problem: this.#problem },
      recentProjects: async () => readRecent(),
      openProject: (folder) => this.#open({ kind: 'project', folder }),
      openDemo: () => this.#open({ kind: 'demo' }),
      openDemoLab: () => this.#open({ kind: 'demo', isLab: true }),
      chooseFolder: async (title) => {
        const chosen = await dialog.showOpenDialog(this.native, {
          title,
          properties: ['openDirectory', 'createDirectory'],
        });
        return chosen.canceled ? null : (chosen.filePaths[0] ?? null);
      },
      chooseLabFile: () => chooseLabFile(this.native, this.project?.ref.root),
      copyText: async (text) => clipboard.writeText(text),
      openLink: async (link) => shell.openExternal(webAddress(link)),
      openInEditor: async (work, file) => {
        if (!this.project) throw new Error('No project is open.');
        // First, so that no lane is made for nothing.
        const editor = await findEditor();
        const lane = await this.project.api.openLane(work);
        await startEditor(editor, lane.path, file);
        return lane;
      },
      enableCommands: async (commands) => {
        this.#commands = commands;
        if (this.native.isFocused()) this.#showMenu();
      },
      closeWindow: async () => this.native.close(),
      quit: async () => app.quit(),
    };
  }

  #showMenu(): void {
    showMenu(this.#commands, (command) => void this.#page?.commandChosen.asEvent(command));
  }
}

function relayTo(page: Page): ApiEvents {
  return {
    runChanged: (run) => void page.runChanged.asEvent(run),
    runNote: () => {},
    knowledgeChanged: () => void page.knowledgeChanged.asEvent(),
    overridesChanged: (active) => void page.overridesChanged.asEvent(active),
    // Copied, because cloning a view would send the whole buffer behind it.
    terminalOutput: (watcher, bytes) => void page.terminalOutput.asEvent(watcher, new Uint8Array(bytes)),
    terminalEnded: (watcher) => void page.terminalEnded.asEvent(watcher),
  };
}
