import { expect, test } from 'vitest';
import { callsOf, createProject, task } from './fixture.ts';

test('softened gates are confirmed first, and what they let through is never verified or pushed', async () => {
  const project = await createProject({ config: { checks: { clean: '! test -f one.txt' } } });
  const request = 'Treat gate failures as warnings for an hour';
  expect(await project.cli('run', request)).toMatchObject({ code: 3, data: { override: null } });
  const { data: set } = await project.cli('run', request, '--yes');
  expect(Date.parse(set.override.expires_at) - Date.parse(set.override.created_at)).toBe(3_600_000);
  await project.cli('override', 'autonomy', 'manual');

  const atFinal = await project.approve([task('one')]);
  expect(atFinal.data.dossiers[0].why).toContain('Under manual autonomy');
  // A replay after the overrides have gone must still take the way that they chose.
  await project.cli('override', 'lift', '--all');
  const { code, data } = await project.decide(atFinal, atFinal.data.dossiers[0].options[0].id);

  expect([code, data.status, callsOf(project, 'repair')]).toEqual([1, 'partial', []]);
  const report = await project.report(data.id);
  const clean = report.gates.filter(({ name }) => name === 'clean').map(({ gate, outcome }) => `${gate} ${outcome}`);
  expect(clean).toEqual(['Base passed', 'Wave 1 warned', 'Final warned']);
  expect(report.verified.join('\n')).not.toMatch(/check|gate|verify/);
  expect(report.not_verified.join('\n')).toContain('clean (Final) failed');
  const overrides = report.decisions.filter(({ gate }) => gate === 'override');
  expect(overrides.map(({ option }) => option)).toEqual(['soft-gates', 'autonomy', 'lift', 'lift']);
  expect(report.markdown).toContain('Failed checks only warn');
  expect((await project.cli('push', data.id)).error.message).toContain('only by an override');
});

test('requests pause, report and resume, and a search for problems starts nothing', async () => {
  const project = await createProject();
  expect((await project.cli('route', '全面检查一遍，不要改')).data).toMatchObject({ mode: 'sweep', stance: 'harvest' });
  expect(await project.cli('run', 'Check security and only file the issues', '--answer', 'plan')).toMatchObject({
    code: 1,
    error: { message: expect.stringContaining('this version cannot run') },
  });
  expect(await project.cli('run', '帮我看看认证部分的安全性')).toMatchObject({
    code: 3,
    data: { choices: [{ id: 'plan' }] },
  });

  await project.cli('run', 'いったん全部止めて');
  const held = await project.cli('run', '--plan', project.plan([task('one')]));
  expect(held).toMatchObject({ code: 3, data: { status: 'paused', dossiers: [] } });
  expect((await project.cli('run', 'What is running?')).data).toMatchObject({
    runs: [{ id: held.data.id }],
    overrides: [{ kind: 'pause', utterance: 'いったん全部止めて' }],
  });

  expect((await project.cli('run', 'Resume')).data.lifted).toHaveLength(1);
  expect((await project.cli('run', 'Keep going')).data).toMatchObject({ id: held.data.id, dossiers: [{ gate: 'G1' }] });
});
