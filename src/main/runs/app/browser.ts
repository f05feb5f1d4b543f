// A headless Chromium of the machine's, with an empty profile, that can reach one lane's ports and nothing else.
import { isIPv6 } from 'node:net';
import type { Browser } from 'playwright-core';
import which from 'which';
import { errorMessage } from '#shared/errors';
import { adoptLoginShell } from '../../support/login-shell.ts';
import { Blocked } from '../step.ts';
import type { RunningApp } from './serve.ts';

const PROGRAMS = [
  'chromium',
  'chromium-browser',
  'google-chrome',
  'google-chrome-stable',
  'microsoft-edge',
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  '/Applications/Chromium.app/Contents/MacOS/Chromium',
  '/Applications/Microsoft Edge.app/Contents/MacOS/Microsoft Edge',
];
const INHERITED = /^(PATH|HOME|TMPDIR|LANG|LC_.*|FONTCONFIG_.*|XDG_RUNTIME_DIR)$/;
const REMEDY =
  'Install Chromium or Chrome (`sudo apt-get install chromium` on Debian), ' +
  'or start Espalier with ESPALIER_BROWSER set to the path of one. Then try again.';

export async function findBrowser(): Promise<string | null> {
  await adoptLoginShell();
  const chosen = process.env.ESPALIER_BROWSER;
  for (const program of chosen ? [chosen] : PROGRAMS) {
    const path = await which(program, { nothrow: true });
    if (path) return path;
  }
  return null;
}

export async function requireBrowser(): Promise<string> {
  const path = await findBrowser();
  if (path) return path;
  const chosen = process.env.ESPALIER_BROWSER;
  const output = chosen ? `ESPALIER_BROWSER is ${chosen}, which is no program.` : undefined;
  throw new Blocked({ title: 'There is no browser to inspect the pages with', unblock: REMEDY, output });
}

export async function openBrowser(executablePath: string, { addresses }: RunningApp): Promise<Browser> {
  const { chromium } = await import('playwright-core');
  // These rules also hold for bare addresses, redirects and sockets, which Playwright's routing lets through.
  const rules = [...addresses].flatMap(([port, address]) =>
    ['localhost', '127.0.0.1'].map(
      (host) => `MAP ${host}:${port} ${isIPv6(address) ? `[${address}]` : address}:${port}`,
    ),
  );
  try {
    return await chromium.launch({
      executablePath,
      // Chromium refuses its own sandbox to root.
      chromiumSandbox: process.getuid?.() !== 0,
      args: [
        `--host-resolver-rules=${[...rules, 'MAP * ~NOTFOUND'].join(', ')}`,
        '--no-proxy-server',
        '--force-webrtc-ip-handling-policy=disable_non_proxied_udp',
        '--disable-quic',
        '--disable-gpu',
      ],
      env: Object.fromEntries(Object.entries(process.env).filter(([name]) => INHERITED.test(name))),
      handleSIGINT: false,
      handleSIGTERM: false,
      handleSIGHUP: false,
    });
  } catch (error) {
    throw new Blocked({ title: `${executablePath} did not start`, unblock: REMEDY, output: errorMessage(error) });
  }
}
