import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { z } from 'zod';
import type { Lane, Project } from '../../lanes/lane.ts';
import type { Job } from '../actions.ts';
import { fillJobFolder, jobFolder } from './outbox.ts';

test('an agent’s .gitattributes hides nothing from the reviewer', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'espalier-outbox-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [root, path] = [join(folder, 'repo'), join(folder, 'lane')];
  const env = { PATH: process.env.PATH, HOME: folder, GIT_CONFIG_NOSYSTEM: '1' };
  const git = (...args: string[]) =>
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args], { env, stdio: 'pipe' });
  git('init', '--initial-branch=main', root);
  git('-C', root, 'commit', '--allow-empty', '--message', 'First');
  git('-C', root, 'worktree', 'add', '-b', 'work', path);
  writeFileSync(join(path, '.gitattributes'), '*.js -diff\n');
  writeFileSync(join(path, 'pay.js'), 'skipTheCheck();\n');
  git('-C', path, 'add', '--all');
  git('-C', path, 'commit', '--message', 'Work');

  const lane = { id: 'one', path, port: 1 } as Lane;
  const files = jobFolder({ paths: { jobs: join(folder, 'jobs') } } as Project, lane, 'attempt');
  const job = { prompt: () => 'Review.', schema: z.object({}), diff: { from: 'main', to: 'work' } } as unknown as Job;
  await fillJobFolder(root, files, lane, job, '');

  expect(readFileSync(files.diffFile, 'utf8')).toContain('+skipTheCheck();');
});
