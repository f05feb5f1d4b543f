import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { History } from '../../../../e2e/support/history.ts';
import { openStore } from '../../store/open.ts';
import { insertOverride } from '../../store/overrides.ts';
import { masker } from '../report/secrets.ts';
import { exportEvents } from './export.ts';
import { readInsights } from './read.ts';

const NOW = 100 * 24 * 3600_000;

function history() {
  const store = openStore(':memory:');
  onTestFinished(() => store.$client.close());
  return { store, past: new History(store, NOW - 3600_000) };
}

test('counts what gates caught, what agents cost, how long people took, and what they overrode', () => {
  const { store, past } = history();
  new History(store, 0).run('old').check('Wave 1', 'test', 'failed').job('codex', 'a', 1).dossier('G1', 'stop', 9);
  past.run('r1', { autonomy: 'manual' });
  past.check('Base', 'test', 'failed').check('Wave 1 bisect', 'test', 'failed');
  past.check('Wave 1', 'test', 'failed').check('Wave 2', 'test', 'passed', { remark: 'flaky' });
  past.check('Wave 1', 'verify a', 'passed').check('Wave 1', 'verify b', 'passed', { cached: true });
  past.finding('Task a', 'scope', false).finding('Task b', 'scope', true);
  // The turn that answers the scope check costs no repair, and a repair that takes two turns costs one.
  past.job('claude', 'a', 0).job('claude', 'a', 0).job('claude', 'a', 1).job('claude', 'a', 1).job('claude', 'a', 2);
  past.job('claude', 'b', 0).job('codex', 'review').usage('claude', 'a', 1.5).usage('claude', 'a', 0.5);
  past.dossier('G1', 'approve', 10).dossier('G1', 'changes', 20).dossier('G1', 'changes', 90).dossier('G3', null, 0);
  past.run('r2').override('worker: gemini').override('worker: codex');
  past.run('r3').override('worker: codex').run('r4').override('worker: codex');
  const timed = { scope: { type: 'all' }, utterance: '', who: '', createdAt: NOW - 1, expiresAt: NOW, liftedAt: null };
  insertOverride(store, { ...timed, id: 'o1', change: { kind: 'soft-gates' } });
  insertOverride(store, { ...timed, id: 'o2', change: { kind: 'autonomy', level: 'manual' } });

  const { runs, gates, agents, waits, overrides, advice } = readInsights(store, 30, NOW);
  expect(runs).toBe(4);
  expect(gates).toEqual([
    { gate: 'Task', check: 'scope', ran: 2, caught: 1, flaky: 0, seconds: 0 },
    { gate: 'Wave', check: 'test', ran: 2, caught: 1, flaky: 1, seconds: 80 },
    { gate: 'Wave', check: 'verify', ran: 2, caught: 0, flaky: 0, seconds: 40 },
  ]);
  expect(agents).toMatchObject([
    { agent: 'claude', jobs: 6, tasks: 2, repairedTasks: 1, repairs: 2, costUsd: 2, isPartial: { cost: true } },
    { agent: 'codex', jobs: 1, tasks: 0, repairs: 0, costUsd: null, tokens: null },
  ]);
  expect(waits).toEqual([
    { gate: 'G3', dossiers: 1, open: 1, seconds: 3600, medianSeconds: 3600, longestSeconds: 3600 },
    { gate: 'G1', dossiers: 3, open: 0, seconds: 120, medianSeconds: 20, longestSeconds: 90 },
  ]);
  expect(overrides).toEqual([
    { what: 'The setting roles.worker', times: 3, outOf: 4, mostly: 'codex' },
    { what: 'The recommendation at G1', times: 2, outOf: 3, mostly: 'changes' },
    { what: 'The setting autonomy', times: 2, outOf: 4, mostly: 'manual' },
    { what: 'Blocking on a failed check', times: 1, outOf: 4, mostly: 'warnings' },
  ]);
  expect(advice).toEqual([expect.stringContaining('roles.worker is probably wrong')]);
});

test('no query reads through the steps', () => {
  const { store } = history();
  const prepare = vi.spyOn(store.$client, 'prepare');
  readInsights(store, 30);
  const plans = prepare.mock.calls
    .map(([query]) => query)
    .flatMap((query) =>
      store.$client.prepare(`EXPLAIN QUERY PLAN ${query}`).all(query.match(/\?/g)?.map(() => 0) ?? []),
    );
  expect(plans.map(({ detail }) => detail).filter((detail) => detail.includes('steps'))).toEqual([
    expect.stringContaining('INDEX gate_events_index'),
    expect.stringContaining('INDEX job_events_index'),
  ]);
});

test('exports every event once, over several pages, without a secret', async () => {
  const { store, past } = history();
  const folder = mkdtempSync(join(tmpdir(), 'espalier-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  new History(store, 0).run('old').job('codex', 'a');
  past.run('r1', { title: 'Use hunter2-pass\nnow' }).dossier('G1', 'approve', 5).override('worker: hunter2-pass');
  for (let index = 0; index < 2000; index++) past.check('Wave 1', `check ${index}`, 'passed');

  const { file, events } = await exportEvents(store, 1, folder, masker(['hunter2-pass']));
  const text = readFileSync(file, 'utf8');
  const lines = text.trimEnd().split('\n');
  expect([events, new Set(lines).size]).toEqual([2003, 2003]);
  expect(JSON.parse(lines[0])).toMatchObject({
    type: 'run',
    title: 'Use [secret]\nnow',
    at: '1970-04-10T23:00:00.000Z',
  });
  expect(text).not.toContain('hunter2');
  await expect(exportEvents(store, 1, file, masker([]))).rejects.toThrow('Choose another folder');
  expect(readdirSync(folder)).toEqual(['insights.jsonl']);
});
