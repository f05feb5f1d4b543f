import { defineConfig } from '@playwright/test';
import { hasDisplay, TEST_WORKERS } from './scripts/commands.js';

export default defineConfig({
  testDir: 'e2e/window',
  // These limits only end a test that hangs. Speed is measured by `npm run bench`.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  // Where there is no display, each worker starts its own.
  workers: hasDisplay() ? 1 : TEST_WORKERS,
  fullyParallel: true,
  reporter: 'list',
});
