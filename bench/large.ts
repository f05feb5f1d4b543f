// A plan of 500 tasks against one of 20, and the insights of 10,000 runs against those of 100.
import { join } from 'node:path';
import type { Locator } from '@playwright/test';
import { median } from 'simple-statistics';
import { TestApp } from '../e2e/support/app.ts';
import { History } from '../e2e/support/history.ts';
import { largePlan } from '../e2e/support/large-plan.ts';
import { TestProject } from '../e2e/support/project.ts';
import { readInsights } from '../src/main/runs/insights/read.ts';
import { openStore } from '../src/main/store/open.ts';
import type { Figure } from './figures.ts';

const ROUNDS = 5;
const STALL_MS = 200;

export async function measureLargePlan(): Promise<Figure[]> {
  const [small, large] = [await timePlan(20), await timePlan(500)];
  return Object.entries(large).map(([what, measured]) => ({
    name: `${what}, 500 tasks against 20`,
    measured,
    baseline: small[what],
    target: `at most ${STALL_MS} ms more`,
    met: measured - small[what] <= STALL_MS,
  }));
}

async function timePlan(size: number): Promise<Record<string, number>> {
  const project = await TestProject.create();
  const { tasks, criteria } = largePlan(size);
  await project.cli('run', '--plan', project.plan(tasks, { criteria }));
  const app = await TestApp.launch(project);
  try {
    const { page } = app;
    const times: Record<string, number[]> = {};
    const time = async (what: string, control: Locator, shown: string): Promise<void> => {
      (times[what] ??= []).push(await control.evaluate(clickUntilPainted, shown));
    };
    for (let round = 0; round < ROUNDS; round++) {
      await time('Drawing the Lanes tab', page.getByRole('tab', { name: 'Lanes' }), '[aria-label="Wave 1"]');
      await time('Drawing the Plan tab', page.getByRole('tab', { name: 'Plan' }), '.react-flow__edge');
      await time(
        'Opening the editor, validated',
        page.locator('button:text-is("Edit plan")'),
        '[aria-label=Preview] li',
      );
      await time(
        'Adding a task, validated',
        page.locator('button:text-is("Add a task")'),
        '[role=dialog] [role=alert]',
      );
      await page.locator('button:text-is("Discard edits")').click();
    }
    return Object.fromEntries(Object.entries(times).map(([what, samples]) => [what, median(samples)]));
  } finally {
    await app.kill();
    project.dispose();
  }
}

/** Runs in the page. */
async function clickUntilPainted(control: HTMLElement, shown: string): Promise<number> {
  const started = performance.now();
  // A tab opens when the button goes down.
  control.dispatchEvent(new MouseEvent('mousedown', { bubbles: true }));
  control.click();
  do await new Promise(requestAnimationFrame);
  while (!document.querySelector(shown));
  await new Promise((resolve) => setTimeout(resolve));
  return performance.now() - started;
}

export async function measureInsights(): Promise<Figure[]> {
  const [baseline, measured] = [await timeInsights(100), await timeInsights(10_000)];
  const name = 'CPU time for the insights of 10,000 runs with 30 steps each, against 100 runs';
  return [{ name, measured, baseline, target: 'under 1 s', met: measured < 1000 }];
}

async function timeInsights(runs: number): Promise<number> {
  const project = await TestProject.create({ config: null, trusted: false });
  const store = openStore(join(project.folder, 'history.db'));
  try {
    const past = new History(store, Date.now()).run('r0').dossier('G1', 'approve', 60);
    for (const task of ['a', 'b', 'c', 'd', 'e']) {
      past.job('claude', task, 0).job('codex', 'review').usage('claude', task, 0.1);
      past.finding(`Task ${task}`, 'scope', true).check(`Task ${task}`, 'verify', 'passed');
      past.check('Wave 1', `verify ${task}`, 'passed').check('Wave 1', 'test', 'failed', { output: 'x'.repeat(2000) });
    }
    past.repeat(runs - 1);
    const samples = Array.from({ length: ROUNDS }, () => {
      const started = process.cpuUsage();
      readInsights(store, 30);
      const { user, system } = process.cpuUsage(started);
      return (user + system) / 1000;
    });
    return median(samples);
  } finally {
    store.$client.close();
    project.dispose();
  }
}
