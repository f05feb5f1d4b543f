#!/usr/bin/env node
// Starts the real command line on Electron's own Node, which the native modules need.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';

const cli = fileURLToPath(new URL('../out/main/cli.js', import.meta.url));
if (!existsSync(cli)) {
  console.error('Espalier is not built yet. Run `npm run build` in its folder.');
  process.exit(1);
}

const { ensureElectron } = await import('../scripts/electron-runtime.js');
const child = spawn(ensureElectron(), [cli, ...process.argv.slice(2)], {
  stdio: 'inherit',
  env: { ...userEnvironment(), ELECTRON_RUN_AS_NODE: '1' },
});
for (const signal of /** @type {const} */ (['SIGINT', 'SIGTERM', 'SIGHUP'])) {
  process.on(signal, () => child.kill(signal));
}
child.on('exit', (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));

/**
 * What npm adds for its own scripts must not reach the user's checks: they would find our tools, not theirs.
 * @returns {NodeJS.ProcessEnv}
 */
function userEnvironment() {
  if (!process.env.npm_lifecycle_event) return process.env;
  const kept = Object.entries(process.env).filter(([name]) => !name.startsWith('npm_'));
  const folders = (process.env.PATH ?? '').split(delimiter);
  const PATH = folders.filter((folder) => !/node_modules\/\.bin$|node-gyp-bin$/.test(folder)).join(delimiter);
  return { ...Object.fromEntries(kept), PATH };
}
