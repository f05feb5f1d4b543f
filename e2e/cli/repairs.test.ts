import { expect, test } from 'vitest';
import { createProject, task } from './fixture.ts';

test('an agent that only says it is done gets exactly three repairs, and no later Wave starts', async () => {
  const project = await createProject({ behaviour: `{ implement: (turn) => turn.result({ summary: 'Done!' }) }` });

  const stopped = await project.approve([task('one'), task('two', { after: ['one'] })]);

  expect(stopped).toMatchObject({
    code: 3,
    data: { status: 'waiting', dossiers: [{ gate: 'G3', recommended: 'retry' }] },
  });
  expect(project.calls().map((call) => `${call.job} ${call.task ?? ''}`.trim())).toEqual([
    'review',
    'implement one',
    'repair one',
    'repair one',
    'repair one',
    'adjudicate one',
  ]);
  expect((await project.report(stopped.data.id)).tasks).toMatchObject([
    { id: 'one', wave: 1, status: 'waiting', repairs: 3, commit: null },
    { id: 'two', wave: 2, status: 'pending', repairs: 0, commit: null },
  ]);
  expect(project.git('rev-parse', stopped.data.branch)).toBe(stopped.data.base);
});
