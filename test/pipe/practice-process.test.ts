import { expect, test } from 'vitest';
import { practicePids } from '../../src/pipe/practice-mailbox.ts';
import { startPracticeProcess } from '../../src/pipe/practice-process.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('a practice host that is abandoned while it loads never becomes ready', async () => {
  testSandbox();
  const loading = new AbortController();
  const host = startPracticeProcess({ signal: loading.signal });
  loading.abort();
  await expect(host).rejects.toThrow('ended while starting');
  expect(practicePids()).toEqual([]);
});
