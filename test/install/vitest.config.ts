import { defineConfig } from 'vitest/config';

// npm runs with the caller's registry settings, so these tests make their own sandboxes instead of living in one.
export default defineConfig({
  test: {
    include: ['test/install/*.test.ts'],
    testTimeout: 900_000,
    hookTimeout: 900_000,
    expect: { poll: { timeout: 60_000 } },
  },
});
