import { playwright } from '@vitest/browser-playwright';
import { defineConfig, mergeConfig } from 'vitest/config';
import { BROWSER_FLAGS, findBrowser } from './src/build/find-browser.ts';
import viteConfig from './vite.config.ts';

const BROWSER_TESTS = 'test/**/*.browser.test.ts';

export default mergeConfig(
  viteConfig,
  defineConfig({
    test: {
      // Software rendering on a small machine is slow; no test measures time.
      testTimeout: 120_000,
      hookTimeout: 120_000,
      projects: [
        { extends: true, test: { name: 'node', include: ['test/**/*.test.ts'], exclude: [BROWSER_TESTS] } },
        {
          extends: true,
          test: {
            name: 'browser',
            include: [BROWSER_TESTS],
            browser: {
              enabled: true,
              headless: true,
              screenshotFailures: false,
              provider: playwright({ launchOptions: { executablePath: findBrowser(), args: BROWSER_FLAGS } }),
              instances: [{ browser: 'chromium' }],
            },
          },
        },
      ],
    },
  }),
);
