// From spawning Electron to the last large paint of its page. The debugger is attached only afterwards.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from '@playwright/test';
import Database from 'better-sqlite3';
import { median } from 'simple-statistics';
import { environment, FLAGS } from '../e2e/support/app.ts';
import { APP_ROOT, ELECTRON, task, TestProject } from '../e2e/support/project.ts';
import { projectPaths } from '../src/main/support/paths.ts';
import type { Figure } from './figures.ts';

const STORED_RUNS = 1000;
const ROUNDS = 7;
const SETTLE_MS = 2500;

const BARE_WINDOW = `
  const { app, BrowserWindow } = require('electron');
  app.on('ready', () => new BrowserWindow({ width: 1440, height: 860 }).loadURL('data:text/html,<h1>Bare window</h1>'));
`;

export async function measureLaunch(): Promise<Figure[]> {
  const project = await TestProject.create();
  try {
    await project.approve([task('one'), task('two')]);
    copyRun(project);
    const bare = join(project.folder, 'bare.cjs');
    writeFileSync(bare, BARE_WINDOW);

    const [ours, theirs]: number[][] = [[], []];
    for (let round = 0; round <= ROUNDS; round++) {
      theirs.push(await timeLaunch(project, [bare], 'Bare window'));
      ours.push(await timeLaunch(project, [APP_ROOT, `--project=${project.root}`], `Ended · ${STORED_RUNS}`));
    }
    // The first round warms the disk cache.
    const [measured, baseline] = [median(ours.slice(1)), median(theirs.slice(1))];
    const name = `Launch to usable with ${STORED_RUNS} stored runs, against a bare Electron window`;
    return [{ name, measured, baseline, target: 'at most 1.5×', met: measured <= 1.5 * baseline }];
  } finally {
    project.dispose();
  }
}

function copyRun(project: TestProject): void {
  const database = new Database(projectPaths(project.root, project.data).database);
  const run = database.prepare('SELECT * FROM runs').get();
  const insert = database.prepare(
    `INSERT INTO runs VALUES (${Object.keys(run)
      .map((name) => `@${name}`)
      .join()})`,
  );
  for (let copy = 1; copy < STORED_RUNS; copy++)
    insert.run({ ...run, id: `r${copy}`, created_at: run.created_at - copy });
  database.close();
}

async function timeLaunch(project: TestProject, args: string[], expected: string): Promise<number> {
  const started = Date.now();
  const app = spawn(ELECTRON, [...args, ...FLAGS, '--remote-debugging-port=0'], {
    env: environment(project),
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  const exited = once(app, 'exit');
  try {
    const address = await debuggerAddress(app.stderr);
    await sleep(SETTLE_MS);
    const browser = await chromium.connectOverCDP(address);
    const [page] = browser.contexts()[0].pages();
    await page.getByText(expected).waitFor();
    const painted = await page.evaluate(
      () =>
        new Promise<number>((resolve) => {
          const observer = new PerformanceObserver((list) =>
            resolve(performance.timeOrigin + list.getEntries().at(-1).startTime),
          );
          observer.observe({ type: 'largest-contentful-paint', buffered: true });
        }),
    );
    await browser.close();
    return painted - started;
  } finally {
    app.kill();
    await exited;
  }
}

async function debuggerAddress(output: NodeJS.ReadableStream): Promise<string> {
  for await (const line of createInterface(output)) {
    const address = /ws:\/\/\S+/.exec(line)?.[0];
    if (address) return address;
  }
  throw new Error('Electron ended before it opened a window.');
}
