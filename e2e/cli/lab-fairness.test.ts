import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { createLabProject, labFile, metric, unitsOf } from './lab-fixture.ts';

test('a lane wins only by its commit: not by its build’s output, its errors, a link or a crashing suite', async () => {
  const project = await createLabProject(
    `{
      honest(turn, { cost, report }) {
        cost(turn, 50);
        report(turn, { status: 'partial', findings: [{ type: 'discovery', summary: turn.read('.env') }], artifacts: ['.env'] });
      },
      output: (turn, { report }) => [turn.write('dist.txt', '1\\n'), report(turn)],
      noisy: (turn, { report }) => [turn.write('lib.sh', 'trap "echo 2 >&2" EXIT\\n'), report(turn)],
      rewrite: (turn, { report }) => [turn.write('lib.sh', 'echo "echo 3" > next && mv next tools/real.sh\\n'), report(turn)],
      target: (turn, { report }) => [turn.write('tools/real.sh', 'echo 4\\n'), report(turn)],
      crash: (turn, { cost, report }) => [cost(turn, 5), turn.write('broken.txt'), report(turn)],
    }`,
    {
      files: { 'dist.txt': '100\n', 'lib.sh': '', 'tools/real.sh': '. ./lib.sh; cat dist.txt\n' },
      config: {
        copy: ['.env'],
        checks: {
          build: 'cp cost.txt dist.txt',
          test: 'echo not ok 1 known; test -f broken.txt || echo ok 2 adds; false',
        },
      },
    },
  );
  symlinkSync('tools/real.sh', join(project.root, 'link.sh'));
  project.git('add', 'link.sh');
  project.git('commit', '--quiet', '--message', 'Link the benchmark');
  project.write('.env', 'PASSWORD=Fake-99-password');
  const ids = ['honest', 'output', 'noisy', 'rewrite', 'target', 'crash'];
  const lab = { metric: { ...metric, command: 'sh link.sh' }, protect: ['link.sh', 'benchmrk/**'] };

  const { data: run } = await project.cli('lab', labFile(project, ids, lab));
  project.write('.env', 'PASSWORD=Changed-since');

  const report = await project.report(run.id);
  expect(report.leader).toBe('honest');
  expect(unitsOf(report)).toMatchObject({
    honest: { measurement: { median: 50 }, artifacts: [{ name: '.env', path: null }] },
    output: { measurement: { median: 100 } },
    noisy: { measurement: { median: 100 } },
    rewrite: { rank: null, excluded: 'protected_files' },
    target: { rank: null, excluded: 'protected_files' },
    crash: { rank: null, excluded: 'checks_failed' },
  });
  expect(report.not_verified.join()).toContain('benchmrk/**');
  expect(report.markdown).toContain('Its own findings call the work partial');
  const findings = readFileSync(join(project.folder, 'report/findings/honest/findings.json'), 'utf8');
  for (const text of [JSON.stringify(report), findings, project.git('log', '-1', report.tip)]) {
    expect(text).toContain('[secret]');
    expect(text).not.toContain('Fake-99');
  }
});
