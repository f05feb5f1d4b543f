// Which project has which window, and how long an engine outlives its window.
import { app, dialog } from 'electron';
import { errorCode, errorMessage } from '#shared/errors';
import { AppWindow } from './app-window.ts';
import { type OpenProject, Projects } from './projects.ts';
import type { Target } from './target.ts';

// A project without a window is closed when it has been idle for this long, and no sooner: its last
// notification can be clicked only while the app is alive.
const LINGER_MS = 10 * 60_000;

export class Desktop {
  readonly projects: Projects = new Projects(({ ref }, run) => {
    this.#open({ kind: 'project', folder: ref.root }, run).catch(showProblem);
  });
  readonly #windows: Set<AppWindow> = new Set();
  readonly #lingering: Map<OpenProject, NodeJS.Timeout> = new Map();

  #launching: Promise<void> = Promise.resolve();

  /** The first launch, or a later one that found this process running. */
  launch(target: Target): void {
    const [unseen] = this.#lingering.keys();
    const latest = [...this.#windows].at(-1);
    if (target.kind === 'any') {
      if (unseen) this.#show(unseen);
      else (latest ?? this.#newWindow()).focus();
    } else if (latest || unseen) {
      this.#open(target).catch(showProblem);
    } else {
      // The page loads while the engine starts.
      const window = this.#newWindow();
      this.#launching = window.waitFor(this.projects.open(target).then((project) => this.#give(window, project)));
    }
  }

  async #open(target: Target, run?: string): Promise<void> {
    // Until then, the first window would be taken for a welcome screen.
    await this.#launching;
    if (target.kind !== 'any') this.#show(await this.projects.open(target), run);
  }

  #show(project: OpenProject, run?: string): void {
    this.#stopLingering(project);
    let window = this.#windowOf(project);
    if (!window) {
      const welcome = this.#windowOf(null);
      window = welcome ?? this.#newWindow();
      window.adopt(project, { reload: welcome !== undefined });
    }
    window.focus(run);
  }

  #give(window: AppWindow, project: OpenProject): void {
    if (this.#windows.has(window)) window.adopt(project, { reload: false });
    else this.#afterClosing(project);
  }

  #windowOf(project: OpenProject | null): AppWindow | undefined {
    return this.#windows.values().find((window) => window.project === project);
  }

  #newWindow(): AppWindow {
    const window = new AppWindow((target) => this.#open(target));
    this.#windows.add(window);
    window.native.on('closed', () => {
      this.#windows.delete(window);
      this.#afterClosing(window.project);
    });
    return window;
  }

  #afterClosing(project: OpenProject | null): void {
    if (project) this.#closeIfIdle(project, 0).catch(logUnlessQuitting);
    else this.#quitIfEmpty();
  }

  /** `idleChecks` is how many more times in a row it must be found idle. */
  async #closeIfIdle(project: OpenProject, idleChecks: number): Promise<void> {
    const isBusy = (await project.api.busyRuns()).length > 0;
    if (this.#windowOf(project)) return;
    this.#stopLingering(project);
    if (isBusy || idleChecks > 0) {
      const again = (): void => void this.#closeIfIdle(project, isBusy ? 1 : idleChecks - 1).catch(logUnlessQuitting);
      this.#lingering.set(project, setTimeout(again, LINGER_MS));
      return;
    }
    await this.projects.close(project);
    this.#quitIfEmpty();
  }

  #stopLingering(project: OpenProject): void {
    clearTimeout(this.#lingering.get(project));
    this.#lingering.delete(project);
  }

  #quitIfEmpty(): void {
    if (this.#windows.size === 0 && this.projects.isEmpty) app.quit();
  }
}

/** Quitting closes the engines before their windows. */
function logUnlessQuitting(error: unknown): void {
  if (errorCode(error) !== 'disconnected') console.error(error);
}

function showProblem(error: unknown): void {
  void dialog.showMessageBox({ type: 'error', message: 'The project did not open', detail: errorMessage(error) });
}
