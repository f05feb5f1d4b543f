import { defineConfig } from '@playwright/test';

export default defineConfig({
  testDir: 'e2e/window',
  // These limits only end a test that hangs. Speed is measured by `npm run bench`.
  timeout: 180_000,
  expect: { timeout: 45_000 },
  workers: 1,
  reporter: 'list',
});
