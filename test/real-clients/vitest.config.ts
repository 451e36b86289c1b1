import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/real-clients/*.test.ts'],
    globalSetup: ['test/real-clients/install.ts'],
    setupFiles: ['test/support/isolate.ts'],
    fileParallelism: false,
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
