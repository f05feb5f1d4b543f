import { join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { spawn } from 'node-pty';
import { test as base } from 'vitest';
import { NO_NAMESPACE } from '../support/namespace.ts';
import { type AgentOptions, createAgentProject } from '../support/agent-project.ts';
import { APP_ROOT, ELECTRON, type TestProject, until } from '../support/project.ts';

export const test = base.extend<{ withAgents: typeof createAgentProject }>({
  withAgents: async ({ skip, onTestFinished }, provide) => {
    if (NO_NAMESPACE) skip(NO_NAMESPACE);
    await provide(async (options?: AgentOptions) => {
      const made = await createAgentProject(options);
      onTestFinished(() => made.dispose());
      return made;
    });
  },
});

/** `espalier attach` in a terminal, as the user would run it. */
export function attach(project: TestProject, ...args: string[]) {
  const [program, ...rest] = [...project.prefix, ELECTRON, join(APP_ROOT, 'out', 'main', 'cli.js'), 'attach', ...args];
  const env = { ...project.env, ELECTRON_RUN_AS_NODE: '1' };
  const pty = spawn(program, rest, { cwd: project.root, env, cols: 100, rows: 30 });
  let output = '';
  pty.onData((data) => (output += data));
  return {
    type: (keys: string) => pty.write(keys),
    /** Waits for text in what is drawn since the last call. Spaces are ignored: they may be drawn as cursor moves. */
    async sees(text: string) {
      await until(
        () => stripVTControlCharacters(output).replaceAll(/\s/g, '').includes(text.replaceAll(' ', '')),
        text,
      );
      output = '';
    },
  };
}

/** A reply that never comes. */
export function silence() {
  return new Promise<never>(() => {});
}

/** For a test of the worker alone: the quicker custom agent does the reviews. */
export const WORKER_ONLY = { roles: { lead: 'first', worker: 'claude', adviser: 'second' } };

/** With no sandbox, Claude Code keeps its own prompts. */
export const UNSANDBOXED_WORKER = { ...WORKER_ONLY, sandbox: 'off' };

/** Carries the run on until it waits at a dossier with this title. */
export function dossierOpens(project: TestProject, run: string, title: string) {
  return until(async () => {
    const waiting = await project.cli('resume', run);
    return waiting.data.dossiers[0]?.title === title && waiting;
  }, title);
}

export function dossiersClose(project: TestProject, run: string) {
  return until(async () => (await project.cli('status', run)).data.dossiers.length === 0);
}
