// Takes a fresh clone to a built app. Each step is skipped when it is already done.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { root, run } from './commands.js';
import { APP_NEEDS, ensureSystemPackages } from './system-packages.js';

/**
 * @param {import('./system-packages.js').Need[]} [needs] system packages besides the app's own
 * @returns {Promise<string>} the path of the Electron executable
 */
export async function setUp(needs = []) {
  ensureSystemPackages([...APP_NEEDS, ...needs]);
  // Both native modules ship prebuilt Node-API binaries, so no install script and no compiler is needed.
  installPackages(root, ['--ignore-scripts', '--include=dev']);
  const { ensureElectron } = await import('./electron-runtime.js');
  const electron = ensureElectron();
  run(['electron-vite', 'build', '--logLevel', 'warn']);
  return electron;
}

/**
 * Runs `npm ci` in a folder, unless its lockfile is the one last installed.
 * @param {string} folder
 * @param {string[]} flags
 * @returns {void}
 */
export function installPackages(folder, flags) {
  const lockfile = createHash('sha256')
    .update(readFileSync(join(folder, 'package-lock.json')))
    .digest('hex');
  const stamp = join(folder, 'node_modules', '.installed-lockfile');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return;
  // The engine warnings are about the user's Node; those packages run on Electron's.
  run(['npm', 'ci', '--prefix', folder, '--no-audit', '--no-fund', '--loglevel=error', ...flags]);
  writeFileSync(stamp, lockfile);
}
