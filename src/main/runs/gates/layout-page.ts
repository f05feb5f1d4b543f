// Opens each page at each of its profile's viewports, audits it, and keeps a screenshot.
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Browser, Page } from 'playwright-core';
import { errorMessage } from '#shared/errors';
import type { Screenshot } from '#shared/gates';
import { describeViewport } from '#shared/profiles';
import { headline } from '#shared/text';
import { audit, type Found } from './layout-audit.ts';
import type { PageToInspect, Violation } from './types.ts';

// A development server compiles a page when it is first asked for.
const PAGE_MS = 120_000;
// A page that polls never falls quiet.
const QUIET_MS = 5000;
const MAX_SCREENSHOT_HEIGHT = 4000;
const STILL =
  '*, ::before, ::after { transition: none !important; animation-duration: 0s !important; animation-delay: 0s !important }';

export interface Inspection {
  violations: Violation[];
  screenshots: Screenshot[];
  /** The origins that pages asked for, and could not reach. */
  refused: string[];
  /** The routes that led to another page, such as a sign-in form, each as a phrase. */
  diverted: string[];
}

export async function inspectPages(
  browser: Browser,
  origin: string,
  pages: PageToInspect[],
  folder: string,
): Promise<Inspection> {
  const violations: Violation[] = [];
  const screenshots: Screenshot[] = [];
  const refused = new Set<string>();
  const diverted = new Set<string>();
  for (const { route, profile } of pages) {
    for (const size of profile.viewports ?? []) {
      await using context = await browser.newContext({
        viewport: size,
        reducedMotion: 'reduce',
        acceptDownloads: false,
        bypassCSP: true,
      });
      const page = await context.newPage();
      page.on('requestfailed', (request) => {
        if (request.failure()?.errorText.includes('NAME_NOT_RESOLVED')) refused.add(new URL(request.url()).origin);
      });
      const viewport = describeViewport(size);
      const path = join(folder, `${screenshots.length + 1}.png`);
      const onScreenshot = (): void => void screenshots.push({ title: `${route} at ${viewport}`, path });
      // Joined as text, so that no route can name another host.
      const url = `${origin}/${route.replace(/^\//, '')}`;
      const found = await inTime(inspect(page, url, profile, path, onScreenshot)).catch((error: unknown) => {
        if (!browser.isConnected()) throw error;
        return [notLoaded(`did not load: ${headline(errorMessage(error).replaceAll(origin, ''), 200)}`)];
      });
      const [asked, shown] = [url, page.url()].map((each) => new URL(each).pathname.replace(/\/$/, ''));
      if (page.url().startsWith(origin) && !shown?.includes(asked ?? ''))
        diverted.add(`${route} led to ${shown || '/'}`);
      violations.push(...found.map((each) => ({ route, viewport, ...each })));
    }
  }
  return { violations, screenshots, refused: [...refused], diverted: [...diverted] };
}

async function inspect(
  page: Page,
  url: string,
  { rules = [], target_size: targetSize = 0, contrast = 0 }: PageToInspect['profile'],
  path: string,
  onScreenshot: () => void,
): Promise<Found[]> {
  page.setDefaultTimeout(PAGE_MS);
  const status = (await page.goto(url))?.status() ?? 200;
  await page.waitForLoadState('networkidle', { timeout: QUIET_MS }).catch(() => {});
  await page.addStyleTag({ content: STILL });
  const { isBlank, ...size } = await page.evaluate(() => ({
    width: document.documentElement.scrollWidth,
    height: document.documentElement.scrollHeight,
    isBlank: !document.body.innerText.trim() && !document.querySelector('img, svg, canvas, video, input, iframe'),
  }));
  const clip = {
    x: 0,
    y: 0,
    width: Math.min(size.width, MAX_SCREENSHOT_HEIGHT),
    height: Math.min(size.height, MAX_SCREENSHOT_HEIGHT),
  };
  await page.screenshot({ path, fullPage: true, clip });
  onScreenshot();
  if (status >= 400) return [notLoaded(`answered with status ${status}`)];
  if (isBlank) return [notLoaded('is blank')];
  // After a key press, the browser shows focus as it does to a keyboard's user.
  await page.keyboard.press('Tab');
  return page.evaluate(audit, { rules, targetSize, contrast });
}

function notLoaded(what: string): Found {
  return { rule: 'load', element: 'The page', text: '', what };
}

/** A script of the page's that never returns would hold up the audit for good. */
async function inTime<Value>(work: Promise<Value>): Promise<Value> {
  const timer = new AbortController();
  const late = sleep(PAGE_MS, null, { signal: timer.signal }).then(() =>
    Promise.reject(new Error('it stopped responding')),
  );
  return Promise.race([work, late]).finally(() => timer.abort());
}
