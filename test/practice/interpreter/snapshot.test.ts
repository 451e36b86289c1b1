import { expect, onTestFinished, test, vi } from 'vitest';
import { makeSnapshot, savedSnapshot } from '../../../src/practice/interpreter/snapshot.ts';

// The real cache is shared with every other test's host.
vi.mock('../../../src/platform/code-cache.ts', () => {
  const saved = new Map();
  return {
    codeCacheFolder: () => 'cache',
    readCodeCache: (file) => saved.get(file),
    writeCodeCache: (file, code) => saved.set(file, code),
  };
});

test('a snapshot is used only by the version of Node that made it', async () => {
  await makeSnapshot(() => {});
  expect(savedSnapshot()?.length).toBeGreaterThan(0);
  const { version } = process;
  onTestFinished(() => void Object.defineProperty(process, 'version', { value: version }));
  Object.defineProperty(process, 'version', { value: 'v99.0.0' });
  expect(savedSnapshot()).toBeUndefined();
});
