import { join } from 'node:path';
import { hasDisplay, run, withDisplay } from './commands.js';
import { setUp } from './setup.js';
import { VIRTUAL_DISPLAY_NEEDS } from './system-packages.js';

const electron = await setUp(hasDisplay() ? [] : VIRTUAL_DISPLAY_NEEDS);
const flags = ['--disable-warning=ExperimentalWarning'];
run(withDisplay([electron, ...flags, join('bench', 'index.ts'), ...process.argv.slice(2)]), {
  ELECTRON_RUN_AS_NODE: '1',
});
