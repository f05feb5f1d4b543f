// Runs Vitest on Electron's own Node: better-sqlite3 needs a newer one than the oldest that we support.
import { join } from 'node:path';
import { run } from './commands.js';
import { ensureElectron } from './electron-runtime.js';

const vitest = join('node_modules', 'vitest', 'vitest.mjs');
run([ensureElectron(), vitest, 'run', ...process.argv.slice(2)], { ELECTRON_RUN_AS_NODE: '1' });
