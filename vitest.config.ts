import { readdirSync, readFileSync } from 'node:fs';
import { defineConfig } from 'vitest/config';
import { TEST_WORKERS } from './scripts/commands.js';

const unitTests = readdirSync('src', { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.test.ts'))
  .map((file) => `src/${file}`);

// Loading the product takes longer than most unit tests do, so a file gets a process of its own only if it changes it.
const isolated = unitTests.filter((file) => /\bvi\.|in-process/.test(readFileSync(file, 'utf8')));

export default defineConfig({
  test: {
    // These limits only end a test that hangs. Speed is measured by `npm run bench`.
    testTimeout: 400_000,
    hookTimeout: 60_000,
    maxWorkers: TEST_WORKERS,
    // They start in the order of their names, so the short unit tests fill the gaps at the end.
    projects: [
      // The product runs in processes of its own here, so these files can share a worker.
      { extends: true, test: { name: 'cli', include: ['e2e/cli/**/*.test.ts'], isolate: false } },
      { extends: true, test: { name: 'unit', include: unitTests, exclude: isolated, isolate: false } },
      { extends: true, test: { name: 'unit-isolated', include: isolated } },
    ],
  },
});
