// The Linux packages that Electron and the tests need. macOS needs none.
import { spawnSync } from 'node:child_process';
import { start } from './commands.js';

/** @typedef {{ debian: string[], library?: string, program?: string }} Need `debian` lists one package's names, newest first */

/** @type {Need[]} */
export const APP_NEEDS = [
  { library: 'libgtk-3.so.0', debian: ['libgtk-3-0t64', 'libgtk-3-0'] },
  { library: 'libnss3.so', debian: ['libnss3'] },
  { library: 'libasound.so.2', debian: ['libasound2t64', 'libasound2'] },
  { library: 'libgbm.so.1', debian: ['libgbm1'] },
  { program: 'bwrap', debian: ['bubblewrap'] },
  { program: 'curl', debian: ['curl'] },
];

/** @type {Need[]} */
export const VIRTUAL_DISPLAY_NEEDS = [
  { program: 'xvfb-run', debian: ['xvfb'] },
  { program: 'xauth', debian: ['xauth'] },
];

/** @type {Need[]} The layout gate is tested with it. */
export const BROWSER_TEST_NEEDS = [{ program: 'chromium', debian: ['chromium'] }];

/** @type {Need[]} The sandbox is tested with these toolchains. Their tests are skipped where they are missing. */
export const TOOLCHAIN_TEST_NEEDS = [
  { program: 'python3', debian: ['python3'] },
  { program: 'cargo', debian: ['cargo'] },
  { program: '/usr/lib/postgresql/*/bin/initdb', debian: ['postgresql'] },
];

/**
 * Installs what is missing when running as root; otherwise prints one line to paste, and ends the script.
 * @param {Need[]} needs
 * @returns {Promise<void>}
 */
export async function ensureSystemPackages(needs) {
  if (process.platform !== 'linux') return;
  const libraries = shell('PATH="$PATH:/sbin:/usr/sbin" ldconfig -p');
  const missing = needs.filter(({ library, program }) =>
    library ? !libraries.includes(library) : !shell(`command -v ${program}`),
  );
  if (missing.length === 0) return;

  if (!shell('command -v apt-get')) {
    const names = missing.map(({ library, program }) => library ?? program);
    console.error(`Install the packages that provide these, then try again: ${names.join(' ')}`);
    process.exit(1);
  }
  const isRoot = process.getuid?.() === 0;
  if (isRoot) await start(['apt-get', 'update', '-qq']);
  const packages = missing.flatMap(({ debian }) => debian.find(isAvailable) ?? debian.slice(-1));
  if (!isRoot) {
    console.error('Some system packages are missing. Run this, then try again:\n');
    console.error(`  sudo apt-get update && sudo apt-get install -y ${packages.join(' ')}\n`);
    process.exit(1);
  }
  await start(['apt-get', 'install', '-y', '-qq', ...packages], { DEBIAN_FRONTEND: 'noninteractive' });
}

/**
 * @param {string} name
 * @returns {boolean}
 */
function isAvailable(name) {
  return shell(`apt-cache show ${name}`) !== '';
}

/**
 * @param {string} line
 * @returns {string}
 */
function shell(line) {
  return spawnSync('sh', ['-c', line], { encoding: 'utf8' }).stdout.trim();
}
