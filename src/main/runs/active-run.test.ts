import { expect, test } from 'vitest';
import { openStore } from '../store/open.ts';
import { getRun, insertRun } from '../store/runs.ts';
import { ActiveRun } from './active-run.ts';
import { DossierDesk } from './dossier-desk.ts';
import { replay } from './flow.ts';
import { Limiter } from './limiter.ts';

test('lanes are opened only a little ahead of their jobs, and every job is done', async () => {
  const store = openStore(':memory:');
  const names = { id: 'r', title: '', headline: '', base: 'b', baseName: 'main', branch: 'r' };
  const rest = { createdAt: 0, updatedAt: 0, settings: { concurrency: 2 }, input: {} };
  insertRun(store, { ...names, kind: 'plan', status: 'running', autonomy: 'gated', ...rest });

  const tasks = Array.from({ length: 30 }, (_none, index) => `t${index}`);
  const next = ({ steps }) => {
    const { actions, value } = replay(steps, (flow) =>
      flow.all(tasks, (task) => {
        flow.within(task).attempt('lane', { name: task, task });
        flow.within(task).attempt('job', { lane: task, task, job: 'implement', assignment: { agent: 'one' } });
      }),
    );
    return { actions, progress: { headline: '' }, ending: value && 'done' };
  };
  const open = { now: 0, most: 0 };
  const effects = {
    lane: () => (open.most = Math.max(open.most, ++open.now)),
    job: () => new Promise((resolve) => setImmediate(resolve, {})).finally(() => open.now--),
  };

  await new Promise((onEnded) => {
    const parts = { project: { store, paths: {} }, desk: new DossierDesk(store), limiter: new Limiter() };
    const listeners = { onChange: () => {}, onNote: () => {}, onEnded };
    new ActiveRun({ ...parts, ...listeners, kindOf: () => ({ next, effects }) }, getRun(store, 'r')).tick();
  });
  expect(getRun(store, 'r').status).toBe('done');
  expect(open.most).toBe(2 + 8);
});
