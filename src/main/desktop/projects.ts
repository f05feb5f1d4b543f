import { powerSaveBlocker } from 'electron';
import type { Api } from '#shared/api';
import type { ProjectRef } from '#shared/desktop';
import type { Engine } from '../engine/engine.ts';
import { KeepAwake } from '../support/keep-awake.ts';
import { adoptLoginShell } from '../support/login-shell.ts';
import { projectPaths } from '../support/paths.ts';
import { Notifier } from './notifications.ts';
import { addRecent, describeProject } from './recent.ts';
import type { Target } from './target.ts';

export interface OpenProject {
  ref: ProjectRef;
  engine: Engine;
  api: Api;
}

/** The projects whose engines this process hosts. What they need is imported late, so that the window shows first. */
export class Projects {
  readonly #open: Map<string, Promise<OpenProject>> = new Map();
  readonly #closing: Map<string, Promise<void>> = new Map();
  readonly #showRun: (project: OpenProject, run: string) => void;

  constructor(showRun: (project: OpenProject, run: string) => void) {
    this.#showRun = showRun;
  }

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  async all(): Promise<OpenProject[]> {
    const settled = await Promise.allSettled(this.#open.values());
    return settled.flatMap((result) => (result.status === 'fulfilled' ? [result.value] : []));
  }

  async open(target: Exclude<Target, { kind: 'any' }>): Promise<OpenProject> {
    if (target.kind === 'project') {
      const { findRepositoryRoot } = await import('../git/repository.ts');
      return this.#openRoot(await findRepositoryRoot(target.folder));
    }
    const { createDemoRepository, startDemoLab, startDemoRun } = await import('../demo/demo.ts');
    const project = await this.#openRoot(await createDemoRepository());
    try {
      await (target.isLab ? startDemoLab : startDemoRun)(project.api);
    } catch (error) {
      await this.close(project);
      throw error;
    }
    return project;
  }

  async close({ ref: { root }, engine }: OpenProject): Promise<void> {
    const closing = engine.close();
    this.#open.delete(root);
    this.#closing.set(root, closing);
    await closing.finally(() => this.#closing.delete(root));
  }

  async #openRoot(root: string): Promise<OpenProject> {
    const opening = this.#open.get(root) ?? this.#host(root);
    this.#open.set(root, opening);
    const project = await opening.catch((error: unknown) => {
      this.#open.delete(root);
      throw error;
    });
    addRecent(project.ref);
    return project;
  }

  async #host(root: string): Promise<OpenProject> {
    // Not awaited: only what looks for a program or starts one waits for it.
    void adoptLoginShell();
    await this.#closing.get(root);
    const { hostEngine, NO_EVENTS } = await import('../engine/reach.ts');
    const engine = await hostEngine(projectPaths(root));
    const project = { ref: describeProject(root), engine, api: engine.connect(NO_EVENTS).api };
    const runs = await project.api.listRuns();
    const notifier = new Notifier(runs, (run) => this.#showRun(project, run));
    const awake = new KeepAwake(holdAwake);
    for (const run of runs) awake.runChanged(run);
    for (const listener of [notifier, awake]) {
      engine.connect({ ...NO_EVENTS, runChanged: (run) => listener.runChanged(run) });
    }
    void engine.closed.finally(() => awake.release());
    return project;
  }
}

/** The screen may still go dark. */
function holdAwake(): () => void {
  const blocker = powerSaveBlocker.start('prevent-app-suspension');
  return () => void powerSaveBlocker.stop(blocker);
}
