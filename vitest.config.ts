import { defineConfig } from 'vitest/config';

const shared = { globalSetup: ['test/support/global-set-up.ts'], hookTimeout: 120_000 };

export default defineConfig({
  test: {
    // Most tests wait on the programs that they start, so even a small machine takes several files at once.
    maxWorkers: 3,
    projects: [
      { test: { ...shared, name: 'quick', include: ['test/**/*.test.ts'], testTimeout: 90_000 } },
      { test: { ...shared, name: 'soak', include: ['test/**/*.soak.ts'], testTimeout: 1_800_000 } },
    ],
  },
});
