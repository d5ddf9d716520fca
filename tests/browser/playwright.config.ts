import { defineConfig } from '@playwright/test';
import { launchOptions } from './chromium.ts';

// The limits only end a run that hangs: no test depends on how fast the machine is.
export default defineConfig({
  outputDir: '../../build/browser-results',
  reporter: 'list',
  workers: 1,
  forbidOnly: true,
  timeout: 600_000,
  expect: { timeout: 30_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 30_000,
    screenshot: 'only-on-failure',
    launchOptions,
  },
});
