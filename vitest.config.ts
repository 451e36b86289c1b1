import { defineConfig } from 'vitest/config';
import { findPython } from './test/support/python.ts';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    exclude: ['test/install/**', 'test/installer/**', 'test/real-clients/**', 'test/windows/**'],
    env: { VITEST_PYTHON: findPython() },
    setupFiles: ['test/support/isolate.ts'],
    testTimeout: 120_000,
    hookTimeout: 120_000,
    expect: { poll: { timeout: 30_000 } },
    maxWorkers: '100%',
  },
});
