import { afterEach, expect, test, vi } from 'vitest';
import { ownTag } from '../../src/platform/processes.ts';
import { pause } from '../../src/requests/pause.ts';
import { perform } from '../../src/requests/perform.ts';
import { joinQueue } from '../../src/requests/queue.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const host = { pid: process.pid, tag: ownTag(), version: '2025', practice: false };
const submit = (work, caller = {}) =>
  perform(
    { client: 'test', tool: 'invoke_host_tool', ...caller },
    { kind: 'routed', readOnly: true, method: 'tools/call', title: 'T', host, work },
  );

afterEach(() => vi.useRealTimers());

test('a request that has waited ten minutes never runs, and the holder keeps its turn however old', async () => {
  testSandbox();
  vi.useFakeTimers({ toFake: ['setInterval', 'clearInterval', 'performance'] });
  const holder = joinQueue(host, 'holder');
  const send = vi.fn();
  const ended = submit(send).catch((error) => error);
  await vi.advanceTimersByTimeAsync(601_000);
  expect(await ended).toMatchObject({ type: 'queue_timeout', details: { outcome: 'not_sent' } });
  expect(send).not.toHaveBeenCalled();
  await holder.turn();
});

test('a pause that comes between the turn and the first byte still holds the request', async () => {
  testSandbox();
  const wrote = vi.fn();
  const send = async ({ commit }) => {
    pause();
    commit();
    wrote();
  };
  await expect(submit(send, { pauseLimitMs: 100 })).rejects.toMatchObject({
    type: 'paused',
    details: { outcome: 'not_sent' },
  });
  expect(wrote).not.toHaveBeenCalled();
});
