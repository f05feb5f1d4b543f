import { join } from 'node:path';
import { spawn } from 'node-pty';
import { expect, test } from 'vitest';
import { APP_ROOT, ELECTRON } from '../support/project.ts';
import { createProject, expectNoLaneOrProcess, until } from './fixture.ts';

function inTerminal(project, ...args) {
  const env = { ...project.env, ELECTRON_RUN_AS_NODE: '1', PS1: 'ready>' };
  const pty = spawn(ELECTRON, [join(APP_ROOT, 'out', 'main', 'cli.js'), ...args], { cwd: project.root, env });
  let screen = '';
  pty.onData((text) => (screen += text));
  const code = new Promise((resolve) => pty.onExit(({ exitCode }) => resolve(exitCode)));
  return { pty, code, shows: (text) => until(() => screen.includes(text), text) };
}

test('a direct shell outlives a detach, and its work goes on a branch when it exits', async () => {
  const project = await createProject();
  const first = inTerminal(project, 'direct', '--title', 'By hand');
  await first.shows('ready>');
  first.pty.write('echo $((6 * 7))nd | tee answer.txt\r');
  await first.shows('42nd');
  first.pty.write('\x1d');
  expect(await first.code).toBe(0);

  const second = inTerminal(project, 'attach', (await project.cli('status')).data.runs[0].id);
  await second.shows('42nd');
  second.pty.write('exit\r');

  expect(await second.code).toBe(0);
  expect(project.git('show', 'espalier/by-hand:answer.txt')).toBe('42nd');
  await expectNoLaneOrProcess(project);
});
