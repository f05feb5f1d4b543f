// From a key's `keydown` until xterm has drawn its echo, through the engine, the terminal host and the PTY.
import type { Locator, Page } from '@playwright/test';
import { quantile } from 'simple-statistics';
import { TestApp } from '../e2e/support/app.ts';
import { task, TestProject, until } from '../e2e/support/project.ts';
import type { Figure } from './figures.ts';

const STREAMING_LANES = 15;
const KEYS = 200;

// 40 lines of 100 bytes, ten times a second.
const BEHAVIOUR = `{
  implement(turn) {
    const lines = ('\\x1b[32mok\\x1b[0m ' + 'x'.repeat(87) + '\\n').repeat(40);
    setInterval(() => turn.task === 'typed' || process.stdout.write(lines), 100);
  },
}`;

export async function measureKeyEcho(): Promise<Figure[]> {
  const [idle, busy] = [await timeKeys(0), await timeKeys(STREAMING_LANES)];
  return (['enlarged', 'grid'] as const).map((view) => ({
    name: `Key echo, p95, ${view === 'grid' ? 'in the grid' : 'enlarged'}, while ${STREAMING_LANES} lanes stream 40 KB/s, against one idle lane`,
    measured: busy[view],
    baseline: idle[view],
    target: 'at most 2×, and under 33 ms',
    met: busy[view] <= 2 * idle[view] && busy[view] < 33,
  }));
}

async function timeKeys(streaming: number): Promise<Record<'grid' | 'enlarged', number>> {
  const project = await TestProject.create({ behaviour: BEHAVIOUR, config: { concurrency: streaming + 1 } });
  const tasks = [task('typed'), ...Array.from({ length: streaming }, (_, index) => task(`busy${index}`))];
  await project.cli('run', '--plan', project.plan(tasks));
  const app = await TestApp.launch(project);
  try {
    const { page } = app;
    await page.getByRole('button', { name: 'Approve and run' }).click();
    await until(() => project.calls().filter(({ job }) => job === 'implement').length === tasks.length);
    const lane = page.getByRole('region', { name: 'Lane: Write typed.txt' });
    const grid = await typeInto(page, lane);
    await lane.getByRole('button', { name: 'Enlarge' }).click();
    return { grid, enlarged: await typeInto(page, lane) };
  } finally {
    await app.kill();
    project.dispose();
  }
}

async function typeInto(page: Page, lane: Locator): Promise<number> {
  await lane.locator('.xterm').click();
  await page.waitForTimeout(1000);
  const echoes = await lane.evaluateHandle((tile) => {
    const rows = tile.querySelector('.xterm-rows');
    const state = { times: [], pressedAt: null, before: '' };
    const onKey = (event: KeyboardEvent): void =>
      void Object.assign(state, { pressedAt: event.timeStamp, before: rows.textContent.trim() });
    tile.addEventListener('keydown', onKey, true);
    new MutationObserver(() => {
      if (state.pressedAt === null || rows.textContent.trim() === state.before) return;
      state.times.push(performance.now() - state.pressedAt);
      state.pressedAt = null;
    }).observe(rows, { childList: true, subtree: true, characterData: true });
    return state;
  });
  for (let key = 1; key <= KEYS; key++) {
    await page.keyboard.press(String(key % 7));
    // Uneven, so that the keys do not fall in step with the frames.
    await page.waitForTimeout(40 + (key % 17));
    await page.waitForFunction(([state, count]) => state.times.length >= count, [echoes, key], { polling: 20 });
  }
  return quantile(await echoes.evaluate(({ times }) => times), 0.95);
}
