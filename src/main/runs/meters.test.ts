import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Project } from '../lanes/lane.ts';
import { openStore } from '../store/open.ts';
import { insertRun } from '../store/runs.ts';
import type { RunRow } from '../store/schema.ts';
import { insertMeter, spendOf } from '../store/usage.ts';
import { readAllMeters } from './meters.ts';

function emptyProject(folder: string) {
  const store = openStore(':memory:');
  const words = {
    id: 'r',
    kind: 'plan',
    title: '',
    status: 'running',
    headline: '',
    autonomy: 'gated',
    base: '',
    baseName: '',
    branch: '',
  };
  insertRun(store, { ...words, createdAt: 0, updatedAt: 0, settings: { agents: {} }, input: {} } as RunRow);
  return { store, terminals: { files: (id: string) => ({ events: join(folder, id) }) } } as Project;
}

test('tokens and cost are right however the CLI is killed or resumed, and whenever the engine looks', async () => {
  const request = fc.record({ cents: fc.integer({ min: 1, max: 500 }), engineLooks: fc.boolean() });
  const process = fc.record({ requests: fc.array(request, { minLength: 1, maxLength: 4 }), isKilled: fc.boolean() });
  await fc.assert(
    fc.property(fc.array(process, { minLength: 1, maxLength: 4 }), (processes) => {
      const folder = mkdtempSync(join(tmpdir(), 'espalier-meters-'));
      const project = emptyProject(folder);
      let [saved, cents, at] = [0, 0, 0];
      for (const [index, { requests, isKilled }] of processes.entries()) {
        const terminal = `t${index}`;
        const hook = (name: string, payload: unknown) =>
          appendFileSync(join(folder, terminal), `${JSON.stringify({ type: 'hook', name, payload, at: at++ })}\n`);
        const blank = { read: 0, contextLeft: null, totalCostUsd: null, isBriefed: true, handoff: null };
        insertMeter(project.store, {
          terminal,
          run: 'r',
          lane: 'one',
          assignment: { agent: 'claude' },
          conversation: 't0',
          ...blank,
        });
        let total = saved;
        hook('StatusLine', { cost: { total_cost_usd: total / 100 } });
        for (const each of requests) {
          cents += each.cents;
          total += each.cents;
          // One reply is written once for each of its blocks.
          for (const output_tokens of [1, each.cents])
            hook('transcript', { message: { id: `m${cents}`, usage: { output_tokens } } });
          hook('StatusLine', { cost: { total_cost_usd: total / 100 } });
          if (each.engineLooks) readAllMeters(project);
        }
        if (!isKilled) saved = total;
      }
      readAllMeters(project);
      rmSync(folder, { recursive: true });
      expect(spendOf(project.store, 'r')).toEqual({
        tokens: { input: 0, cached: 0, output: cents },
        costUsd: expect.closeTo(cents / 100),
      });
    }),
    { seed: 7, numRuns: 40 },
  );
});

test('what no CLI has reported is unknown, and not zero', () => {
  expect(spendOf(emptyProject(tmpdir()).store, 'r')).toEqual({ tokens: null, costUsd: null });
});
