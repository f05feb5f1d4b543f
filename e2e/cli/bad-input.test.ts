import { expect, test } from 'vitest';
import { createProject, expectNoLaneOrProcess, task } from './fixture.ts';

test('bad input gets a message that names the cause, and leaves nothing behind', async () => {
  const project = await createProject();
  const refusal = async (...args) => {
    const result = await project.cli(...args);
    expect(result).toMatchObject({ code: 1, ok: false, data: null });
    return result.error.message;
  };
  const cycle = project.plan([task('one', { after: ['two'] }), task('two', { after: ['one'] })]);
  expect(await refusal('run', '--plan', cycle)).toMatch(/one.*two/s);
  const plan = project.plan([task('one')]);
  expect(await refusal('run', '--plan', plan, '--base', 'nowhere')).toContain('"nowhere" is not a branch');
  expect(await refusal('run', '--plan', plan, '--fast')).toContain('--fast');
  expect(await refusal('run', 'fix', 'it')).toContain('Put quotes');
  expect(await refusal('statsu')).toContain('neither a command nor a folder');
  expect(await refusal('resume', 'r0')).toContain('r0');
  expect(await refusal('decide', 'd0', 'approve')).toContain('no dossier "d0"');
  expect(await refusal('status', '-C', project.home)).toContain('not a git repository');

  project.git('switch', '--quiet', '--orphan', 'unborn');
  project.write(
    '.espalier/config.yaml',
    'agents: { mine: { command: [node] } }\nroles: { lead: mine, worker: mine, adviser: mine }\n',
  );
  await project.cli('trust');
  expect(await refusal('run', '--plan', plan)).toContain('no commit');
  project.git('switch', '--quiet', '--force', 'main');

  project.write('.espalier/config.yaml', 'concurrency: lots\n');
  expect(await refusal('run', '--plan', plan)).toContain('concurrency');
  project.write(
    '.espalier/config.yaml',
    'agents: { mine: { command: [no-such-agent] } }\nroles: { lead: mine, worker: mine, adviser: mine }\n',
  );
  await project.cli('trust');
  expect(await refusal('run', '--plan', plan)).toContain('no-such-agent');

  expect((await project.cli('status')).data).toEqual({ runs: [] });
  expect(project.git('for-each-ref', '--format=%(refname)')).toBe('refs/heads/main');
  await expectNoLaneOrProcess(project);
});
