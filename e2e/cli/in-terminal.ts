import { join } from 'node:path';
import { spawn } from 'node-pty';
import { APP_ROOT, ELECTRON, until } from '../support/project.ts';

/** Runs the command line in a PTY. */
export function inTerminal(project, ...args) {
  const env = { ...project.env, ELECTRON_RUN_AS_NODE: '1', PS1: 'ready>' };
  const pty = spawn(ELECTRON, [join(APP_ROOT, 'out', 'main', 'cli.js'), ...args], { cwd: project.root, env });
  let screen = '';
  pty.onData((text) => (screen += text));
  const code = new Promise((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)));
  return { pty, code, shows: (text) => until(() => screen.includes(text), text) };
}
