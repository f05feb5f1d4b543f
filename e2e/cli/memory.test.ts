import { expect } from 'vitest';
import { claude } from '../support/clis/claude.ts';
import { codex } from '../support/clis/codex.ts';
import { bash, type Script } from '../support/model/script.ts';
import { test } from './agent-fixture.ts';
import { createProject, task } from './fixture.ts';

const RULES = '.trellis/spec/shop/money/rounding.md';
const LONG = '.trellis/spec/shop/money/tables.md';
const FILLER = 'A row of a table.\n'.repeat(10_000);

// It honours the variable, as Trellis's own hooks do.
const TRELLIS_HOOK = { type: 'command', command: '[ "$TRELLIS_HOOKS" = 0 ] || echo SECOND-CONTEXT' };

const TRELLIS_06 = {
  '.claude/settings.json': JSON.stringify({ hooks: { UserPromptSubmit: [{ hooks: [TRELLIS_HOOK] }] } }),
  '.trellis/config.yaml': 'packages:\n  shop:\n    path: apps/store\n  site:\n    path: www\n',
  '.trellis/workflow.md': '# Flow\n[workflow-state:in_progress]\nSTATE-OF-WORK\n[/workflow-state:in_progress]\n',
  '.trellis/spec/site/docs/index.md': 'UNRELATED-RULE',
  [RULES]: 'FIRST-RULE',
  [LONG]: FILLER,
};

for (const cli of [claude, codex]) {
  test(`${cli.name} is given its specs and state on every turn, and an edit on the next`, async ({ withAgents }) => {
    const script: Script = {
      implement: () => [
        () => {
          project.write(RULES, 'EDITED-RULE');
          project.write(LONG, `${FILLER}EDITED-TABLE`);
          return { text: 'Done.' };
        },
      ],
      repair(turn) {
        const place = /- (\/\S+tables\.md)/.exec(turn.told)?.[1];
        return [
          place && !turn.earlier.includes('EDITED-TABLE')
            ? bash(`tail -n 1 ${place}`)
            : bash('mkdir -p apps/store; touch apps/store/one.txt'),
        ];
      },
    };
    const config = { roles: { lead: 'first', worker: cli.name, adviser: 'second' } };
    const { project, turns, requests } = await withAgents({ clis: [cli], script, config, files: TRELLIS_06 });
    const file = 'apps/store/one.txt';
    const finished = await project.approve([task('one', { scope: [file], verify: `test -f ${file}` })]);
    expect(finished.data.status).toBe('done');

    const told = turns().map((turn) => turn.told);
    expect(told.map((text) => text.match(/[A-Z]+-RULE/g))).toEqual([['FIRST-RULE'], ['EDITED-RULE'], null]);
    for (const text of told) {
      expect(text).toMatch(/<workflow-state>\nTask: test-plan \(in_progress\)\nSTATE-OF-WORK\n/);
      expect(text).toContain(RULES);
      expect(text).toContain(LONG);
    }
    const { earlier, since } = requests().at(-1);
    expect(earlier).toContain('EDITED-TABLE');
    expect(earlier + since).not.toMatch(/UNRELATED-RULE|SECOND-CONTEXT/);

    const { injections } = (await project.cli('memory', 'injected', finished.data.id, '--lane', 'one-r1')).data;
    expect(injections.map(({ moment }) => moment)).toEqual(['start', 'turn', 'turn', 'turn']);
    const { data } = await project.cli('memory', 'injected', finished.data.id, String(injections[2].id));
    expect(told[1]).toContain(data.text);
    expect(data.parts).toContainEqual({
      source: RULES,
      given: 'in full',
      reason: `it has changed; ${file} is in package shop`,
    });
  });
}

test('a folder in Trellis 0.5’s layout is browsed and edited from the command line', async () => {
  const spec = '.trellis/spec/backend/index.md';
  const files = {
    '.trellis/.template-hashes.json': '{".trellis/workflow.md": "0"}',
    '.trellis/scripts/task.py': '',
    '.trellis/tasks/01-02-old/task.json': '{"title": "Old", "current_phase": 1, "next_action": []}',
    '.trellis/tasks/01-02-old/check.jsonl': '\n{"file": "gone.md"}',
    '.trellis/workflow.md': '# Development workflow\n',
    '.trellis/spec/frontend/index.md': '---\npaths: [\n---\nLabels',
    [spec]: 'Errors are typed.\r\n',
  };
  const project = await createProject({ files, config: null, trusted: false });
  expect((await project.cli('init')).data).toEqual({ folder: '.trellis', created: [] });
  expect((await project.cli('update', '--force')).data.changes).toMatchObject([{ action: 'kept' }]);
  expect(project.git('status', '--porcelain', '--ignored')).toBe('');
  const listed = await project.start('memory').ended;
  expect(listed).toMatchObject({ code: 1, stdout: expect.stringContaining('.trellis/spec/frontend/index.md:2: ') });
  expect(listed.stdout).toContain('.trellis/tasks/01-02-old/check.jsonl:2: There is no gone.md');
  expect(listed.stdout).not.toContain('task.py');

  const { version } = (await project.cli('memory', 'show', spec)).data;
  const saving = project.start('memory', 'save', spec, '--replace', version);
  saving.child.stdin.end('Errors are logged.\n');
  expect((await saving.ended).code).toBe(0);
  expect((await project.cli('memory', 'search', 'LOGGED')).data.hits).toMatchObject([{ path: spec, line: 1 }]);
  const { stdout } = await project.start('memory', 'preview', 'src/backend/users.py').ended;
  expect(stdout).toMatch(/Errors are logged[^]*<workflow-state>/);
  expect(stdout).not.toContain('Labels');
});
