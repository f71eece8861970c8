import { defineConfig } from 'vitest/config';

const shared = { globalSetup: ['test/support/global-set-up.ts'], hookTimeout: 120_000 };

// The class page's files are outside tsconfig.json, so they do not get its JSX settings.
const oxc = { jsx: { importSource: 'preact' } };

export default defineConfig({
  test: {
    // Most tests wait on the programs that they start, so even a small machine takes several files at once.
    maxWorkers: 3,
    projects: [
      { oxc, test: { ...shared, name: 'quick', include: ['test/**/*.test.ts'], testTimeout: 90_000 } },
      { oxc, test: { ...shared, name: 'soak', include: ['test/**/*.soak.ts'], testTimeout: 1_800_000 } },
    ],
  },
});
