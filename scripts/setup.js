// Takes a fresh clone to a built app. Each step is skipped when it is already done.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { finishAll, root, start } from './commands.js';
import { APP_NEEDS, ensureSystemPackages } from './system-packages.js';

/**
 * The downloads take most of the time, so they run side by side.
 * @param {import('./system-packages.js').Need[]} [needs] system packages besides the app's own
 * @param {string[]} [folders] other folders whose packages are to be installed
 * @returns {Promise<string>} the path of the Electron executable
 */
export async function setUp(needs = [], folders = []) {
  await finishAll([
    ensureSystemPackages([...APP_NEEDS, ...needs]),
    installAndBuild(),
    ...folders.map((folder) => installPackages(folder, [])),
  ]);
  return findRuntime();
}

/** @returns {Promise<void>} */
async function installAndBuild() {
  // Both native modules ship prebuilt Node-API binaries, so no install script and no compiler is needed.
  await installPackages(root, ['--ignore-scripts', '--include=dev']);
  await Promise.all([start(['electron-vite', 'build', '--logLevel', 'warn']), findRuntime()]);
}

/** @returns {Promise<string>} */
async function findRuntime() {
  // It looks for the `electron` package as it loads.
  const { ensureElectron } = await import('./electron-runtime.js');
  return ensureElectron();
}

/**
 * Runs `npm ci` in a folder, unless its lockfile is the one last installed.
 * @param {string} folder
 * @param {string[]} flags
 * @returns {Promise<void>}
 */
async function installPackages(folder, flags) {
  const lockfile = createHash('sha256')
    .update(readFileSync(join(folder, 'package-lock.json')))
    .digest('hex');
  const stamp = join(folder, 'node_modules', '.installed-lockfile');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === lockfile) return;
  // The engine warnings are about the user's Node; those packages run on Electron's.
  await start(['npm', 'ci', '--prefix', folder, '--no-audit', '--no-fund', '--loglevel=error', ...flags]);
  writeFileSync(stamp, lockfile);
}
