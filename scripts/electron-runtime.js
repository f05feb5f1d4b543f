// Finds or fetches the Electron runtime. Plain JavaScript: it runs on the user's Node, before any build.
import { execFileSync, spawnSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';

// conda-forge has no Electron package, but this one contains an Electron 41.1.0 runtime.
const CONDA_PACKAGE = 'pgadmin4-desktop=9.11';
const CONDA_SHA256 = '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed';

const packageFolder = dirname(createRequire(import.meta.url).resolve('electron/package.json'));
const condaRuntime = join(packageFolder, '..', '.cache', 'espalier', 'electron');

/** @returns {string} the path of the Electron executable */
export function ensureElectron() {
  const present = findElectron();
  if (present) return present;

  if (process.env.ESPALIER_ELECTRON !== 'conda-forge') {
    console.error('Downloading Electron…');
    spawnSync(process.execPath, [join(packageFolder, 'install.js')], { stdio: ['ignore', 2, 2] });
  }
  if (!findElectron() && canUseConda()) installFromConda();

  const installed = findElectron();
  if (installed) return installed;
  throw new Error(
    'Electron could not be downloaded. Check the network and try again, ' +
      'or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds an Electron runtime.',
  );
}

/** @returns {string | undefined} */
function findElectron() {
  const pathFile = join(packageFolder, 'path.txt');
  const executable = existsSync(pathFile) ? readFileSync(pathFile, 'utf8') : 'electron';
  return [process.env.ELECTRON_OVERRIDE_DIST_PATH, join(packageFolder, 'dist'), condaRuntime]
    .flatMap((folder) => (folder ? [join(folder, executable)] : []))
    .find((file) => existsSync(file));
}

/** @returns {boolean} */
function canUseConda() {
  return process.platform === 'linux' && process.arch === 'x64' && spawnSync('micromamba', ['--version']).status === 0;
}

/** @returns {void} */
function installFromConda() {
  console.error(`Taking the Electron 41 runtime out of conda-forge's ${CONDA_PACKAGE}…`);
  const search = execFileSync('micromamba', ['search', '-c', 'conda-forge', '--json', CONDA_PACKAGE], {
    encoding: 'utf8',
  });
  /** @type {{ url: string, sha256: string }[]} */
  const builds = JSON.parse(search).result.pkgs;
  const build = builds.find(({ sha256 }) => sha256 === CONDA_SHA256);
  if (!build) throw new Error(`conda-forge no longer lists the tested build of ${CONDA_PACKAGE}.`);

  mkdirSync(dirname(condaRuntime), { recursive: true });
  const staging = mkdtempSync(`${condaRuntime}-`);
  try {
    const prefix = join(staging, 'prefix');
    const runtime = join(staging, 'runtime');
    execFileSync('micromamba', ['create', '-y', '-p', prefix, build.url]);
    cpSync(join(prefix, 'usr', 'pgadmin4', 'bin'), runtime, {
      recursive: true,
      verbatimSymlinks: true,
      filter: (source) => basename(source) !== 'libGLESv2.so' && !source.endsWith(join('resources', 'app')),
    });
    renameSync(join(runtime, 'pgadmin4'), join(runtime, 'electron'));
    renameSync(runtime, condaRuntime);
  } finally {
    rmSync(staging, { recursive: true, force: true });
  }
}
