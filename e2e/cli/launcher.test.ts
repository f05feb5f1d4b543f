import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_ROOT } from '../support/project.ts';
import { createProject } from './fixture.ts';

test('the launcher starts on the user’s Node, from any folder, and passes on output and exit code', async () => {
  const project = await createProject({ trusted: false });
  const args = [join(APP_ROOT, 'bin', 'espalier.js'), 'run', 'Anything', '-C', project.root, '--json'];

  const { status, stdout } = spawnSync('node', args, { cwd: project.folder, env: project.env, encoding: 'utf8' });

  expect(status).toBe(2);
  expect(JSON.parse(stdout)).toMatchObject({ ok: false, command: 'run', error: { code: 'untrusted' } });
});
