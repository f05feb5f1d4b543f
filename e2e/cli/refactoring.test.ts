import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { GitHubServer } from '../support/forge/github.ts';
import { callsOf, createProject } from './fixture.ts';

const testOf = (name: string, value: number) =>
  `import assert from 'node:assert';\nimport * as money from './money.mjs';\nassert.equal(money.${name}(2), ${value});\n`;

test('a refactoring from an issue waits for its label, is held to its assertions, and shows in the insights', async () => {
  const task = { id: 'rename', goal: 'Rename cents', scope: ['money*.mjs'], verify: 'node money.test.mjs' };
  const turn = (factor: number) => `(turn) => {
    turn.write('money.mjs', 'export const toCents = (n) => n * ${factor};');
    turn.write('money.test.mjs', ${JSON.stringify(testOf('toCents', 2 * factor))});
    turn.result({ renamed: [{ from: 'cents', to: 'toCents' }] });
  }`;
  const project = await createProject({
    config: { issues: { approval: 'ready' }, copy: ['.env'] },
    files: { 'money.mjs': 'export const cents = (n) => n * 100;', 'money.test.mjs': testOf('cents', 200) },
    behaviour: `{
      plan: (turn) => turn.result(${JSON.stringify({ title: 'Rename key-0123456', refactor: true, tasks: [task] })}),
      implement: ${turn(10)},
      repair: ${turn(100)},
    }`,
  });
  const github = await GitHubServer.for(project);
  onTestFinished(() => github.close());
  const issue = github.addIssue({ title: 'Rename cents' });

  const waiting = await project.decide(await project.cli('take', '1'), 'approve');
  expect([waiting.code, waiting.data.dossiers[0].gate]).toEqual([3, 'G1.5']);
  expect(callsOf(project, 'implement')).toEqual([]);

  issue.labels.push('ready');
  const { code, stdout } = await project.start('resume', waiting.data.id).ended;
  expect(code).toBe(0);
  expect(stdout).toMatch(/1 repair[^]*Handoff\n.*Decision \(rename\): Renamed cents to toCents/);
  expect(callsOf(project, 'repair')[0].prompt).toMatch(/money.test.mjs: An assertion is gone or changed.*200/);
  expect(project.git('show', `${waiting.data.branch}:money.test.mjs`)).toContain('toCents(2), 200');

  const { data } = await project.cli('insights');
  expect(data.gates[0]).toMatchObject({ gate: 'Task', check: 'assertions', ran: 2, caught: 1 });
  expect(data.agents.find(({ agent }) => agent === 'first')).toMatchObject({ tasks: 1, repaired_tasks: 1, repairs: 1 });
  expect(data.waits.map(({ gate, open }) => `${gate} ${open}`).toSorted()).toEqual(['G1 0', 'G1.5 0']);

  project.write('.env', 'API_KEY=key-0123456\n');
  const exported = await project.cli('insights', '--out', join(project.folder, 'insights'));
  const text = readFileSync(exported.data.file, 'utf8');
  expect(text).toContain('Rename [secret]');
  expect(text).not.toContain('key-0123456');
});
