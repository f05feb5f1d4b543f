import { join } from 'node:path';
import { hasDisplay, root, run } from './commands.js';
import { setUp } from './setup.js';
import { BROWSER_TEST_NEEDS, TOOLCHAIN_TEST_NEEDS, VIRTUAL_DISPLAY_NEEDS } from './system-packages.js';

const isRoot = process.getuid?.() === 0;
const needs = [
  ...BROWSER_TEST_NEEDS,
  ...(isRoot ? TOOLCHAIN_TEST_NEEDS : []),
  ...(hasDisplay() ? [] : VIRTUAL_DISPLAY_NEEDS),
];
await setUp(needs, [join(root, 'e2e', 'agent-clis')]);

run(['oxlint', '--type-aware', '--deny-warnings']);
run(['oxfmt', '--check']);
run(['knip', '--no-progress']);
run(['tsc', '-p', 'tsconfig.json']);
run([process.execPath, join('scripts', 'unit.js')]);
run(['playwright', 'test']);
