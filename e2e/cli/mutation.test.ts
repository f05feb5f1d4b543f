import { realpathSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { APP_ROOT } from '../support/project.ts';
import { callsOf, createProject, task } from './fixture.ts';

const MODULES = realpathSync(join(APP_ROOT, 'e2e', 'agent-clis', 'node_modules'));
const UNTESTED = 'exports.double = (number) => number * 2;\n';
const TEST = "const assert = require('node:assert');\nconst { isAdult } = require('./age.js');\n";

test('a toothless test fails real Stryker and is repaired, and the reviewer hears of a lost assertion', async () => {
  const project = await createProject({
    files: {
      '.gitignore': 'node_modules\nreports\n',
      'package.json': JSON.stringify({ devDependencies: { '@stryker-mutator/core': '9' } }),
      'stryker.config.json': JSON.stringify({
        commandRunner: { command: 'node age.test.js' },
        plugins: [],
        concurrency: 1,
      }),
      'age.js': UNTESTED,
      'age.test.js': `${TEST}assert.ok(process.pid > 0);\n`,
    },
    config: {
      setup: `mkdir -p node_modules/.bin && ln -sf ${MODULES}/@stryker-mutator/core/bin/stryker.js node_modules/.bin/stryker`,
      sandbox: { read: [MODULES] },
    },
    behaviour: `{
      implement(turn) {
        turn.write('age.js', ${JSON.stringify(`${UNTESTED}exports.isAdult = (age) => age >= 18;\n`)});
        turn.write('age.test.js', ${JSON.stringify(`${TEST}isAdult(30);\n`)});
        turn.write('.espalier/profiles/verify/boundary.yaml', 'floor: 0');
      },
      repair: (turn) => turn.write('age.test.js', ${JSON.stringify(`${TEST}assert.deepEqual([17, 18].map(isAdult), [false, true]);\n`)}),
    }`,
  });
  const tasks = [
    task('age', { scope: ['age.*', '.espalier/profiles/'], verify: 'node age.test.js', criteria: ['adult'] }),
  ];
  const criteria = [{ id: 'adult', text: 'Eighteen is adult', class: 'boundary' }];
  const { data } = await project.decide(
    await project.cli('run', '--plan', project.plan(tasks, { criteria })),
    'approve',
  );

  expect(data).toMatchObject({ status: 'done', dossiers: [] });
  const report = await project.report(data.id);
  expect(report.gates.filter(({ name }) => name === 'mutation')).toMatchObject([
    { outcome: 'failed', detail: expect.stringContaining('age catches 0 of 5 mutants (0%, floor 75%)') },
    { outcome: 'passed', detail: 'age catches 5 of 5 mutants (100%, floor 75%)' },
  ]);
  expect(report.tasks).toMatchObject([{ repairs: 1 }]);
  expect(callsOf(project, 'implement')[0].prompt).toContain('tests must catch 75%');
  const [{ prompt }] = callsOf(project, 'repair');
  expect(prompt).toContain('age.js:2 `age >= 18` became `age > 18`');
  expect(prompt).not.toContain('number * 2');
  expect(callsOf(project, 'review').at(-1).prompt).toContain(
    'age.test.js: An assertion is gone or changed: assert.ok(process.pid',
  );
});
