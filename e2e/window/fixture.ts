import { AxeBuilder } from '@axe-core/playwright';
import { test as base, expect, type Page } from '@playwright/test';
import { hasDisplay } from '../../scripts/commands.js';
import { type AppOptions, TestApp } from '../support/app.ts';
import { openDisplay } from '../support/display.ts';
import { type ProjectOptions, TestProject } from '../support/project.ts';

interface Fixtures {
  createProject: (options?: ProjectOptions) => Promise<TestProject>;
  launch: (project: TestProject, options?: AppOptions) => Promise<TestApp>;
}

export const test = base.extend<Fixtures, { display: void }>({
  display: [
    // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
    async ({}, provide) => {
      const display = hasDisplay() ? null : await openDisplay();
      if (display) process.env.DISPLAY = display.name;
      await provide();
      display?.close();
    },
    { scope: 'worker', auto: true },
  ],
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern
  createProject: async ({}, provide) => {
    const projects: TestProject[] = [];
    await provide(async (options) => {
      projects.push(await TestProject.create(options));
      return projects.at(-1);
    });
    for (const project of projects) project.dispose();
  },
  // It names `createProject` so that the apps end before their projects are removed.
  launch: async ({ createProject: _createProject }, provide) => {
    const apps: TestApp[] = [];
    await provide(async (project, options) => {
      apps.push(await TestApp.launch(project, options));
      return apps.at(-1);
    });
    for (const app of apps) await app.kill();
    expect(apps.flatMap(({ errors }) => errors)).toEqual([]);
  },
});

export function button(page: Page, name: string) {
  return page.getByRole('button', { name, exact: true });
}

export function lane(page: Page, title: string) {
  return page.getByRole('region', { name: `Lane: ${title}` });
}

/** No axe violation, and nothing that makes the page or its main column scroll sideways. */
export async function expectSound(page: Page, colorScheme: 'light' | 'dark' = 'dark') {
  await page.emulateMedia({ colorScheme });
  // Axe takes longer to load than to run, so a page that has it is given an empty script instead.
  const axeSource = (await page.evaluate(() => 'axe' in window)) ? ';' : undefined;
  const { violations } = await new AxeBuilder({ page, axeSource })
    // Every rule runs, but only the failures are described.
    .options({ resultTypes: ['violations'] })
    // Electron cannot open the blank page that axe otherwise uses.
    .setLegacyMode()
    // What a program draws in its terminal is its own.
    .exclude('.xterm-rows')
    .analyze();
  expect(violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join('\n')}`)).toEqual([]);
  const overflowing = await page
    .locator('html, main, aside, [role=tabpanel], [role=dialog]')
    .evaluateAll((all) => all.filter((each) => each.scrollWidth > each.clientWidth).map(({ tagName }) => tagName));
  expect(overflowing).toEqual([]);
}
