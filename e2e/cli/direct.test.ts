import { expect, test } from 'vitest';
import { createProject, expectNoLaneOrProcess } from './fixture.ts';
import { inTerminal } from './in-terminal.ts';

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
