// Starts the app and inspects its pages. Whether what it finds is the work's fault is for the gate to say.
import { addAbortListener } from 'node:events';
import { join } from 'node:path';
import { someOf } from '#shared/text';
import type { Lane } from '../../lanes/lane.ts';
import type { CheckResult } from '../actions.ts';
import { openBrowser, requireBrowser } from '../app/browser.ts';
import { serveApp } from '../app/serve.ts';
import { outputTail } from '../effects/command.ts';
import { Blocked, type Step } from '../step.ts';
import type { LayoutProbe } from './types.ts';

const MAX_VIEWS = 200;

/** Null when it has to start over. */
export async function runLayout(step: Step, lane: Lane, { pages }: LayoutProbe): Promise<CheckResult | null> {
  const { project, run, signal } = step;
  const { settings } = run;
  const terminal = step.row.attempt;
  // The browser ended with the engine that opened it.
  if (project.terminals.wasStarted(terminal)) {
    await project.terminals.kill(terminal);
    return null;
  }
  if (!settings.try) {
    throw new Blocked({
      title: 'The project has no command that starts its app, so its pages cannot be inspected',
      unblock:
        'Set `try` to a command that listens on $PORT. A run keeps the settings that it started with, so start a new one.',
    });
  }
  const views = pages.flatMap(({ profile }) => profile.viewports ?? []).length;
  if (views > MAX_VIEWS) {
    throw new Blocked({
      title: `The routes and viewports make ${views} pages to inspect, and the limit is ${MAX_VIEWS}`,
      unblock: 'Revise the plan to name one route for each kind of page.',
    });
  }
  const program = await requireBrowser();
  const began = Date.now();
  const start = { terminal, line: settings.try, lifetimeSeconds: settings.timeouts.check };
  await using served = await serveApp(project, lane, settings, start, signal);
  const facts = (): Pick<CheckResult, 'failures' | 'terminal' | 'seconds'> => ({
    failures: [],
    terminal,
    seconds: (Date.now() - began) / 1000,
  });
  if ('problem' in served)
    return { ...facts(), outcome: 'failed', detail: served.problem, output: outputTail(step, terminal) };

  const { inspectPages } = await import('./layout-page.ts');
  await using browser = await openBrowser(program, served.app);
  using _onAbort = addAbortListener(signal, () => void browser.close());
  const folder = join(project.paths.data, 'screenshots', terminal);
  const { violations, screenshots, refused, diverted } = await inspectPages(browser, served.app.origin, pages, folder);
  signal.throwIfAborted();
  const detail = [
    diverted.length > 0 && `${someOf(diverted, 3)}, which was inspected in its place`,
    refused.length > 0 && `Drawn without ${someOf(refused, 3)}, which the browser may not reach`,
  ]
    .filter(Boolean)
    .join('. ');
  const remark = diverted.length > 0 ? 'advisory' : undefined;
  const output = violations.some(({ rule }) => rule === 'load') ? outputTail(step, terminal) : '';
  return { ...facts(), outcome: 'passed', remark, detail, output, violations, screenshots };
}
