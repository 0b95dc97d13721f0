import { defineConfig } from 'vitest/config';

/** `npm run test:package`: whole projects in temporary folders, which is too slow for `npm test`. */
export default defineConfig({
  test: { include: ['test/package/*.check.ts'], testTimeout: 600_000, hookTimeout: 600_000, maxWorkers: 2 },
});
