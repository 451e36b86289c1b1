import assert from 'node:assert/strict';
import { once } from 'node:events';
import { test } from 'node:test';
import { loadWin32 } from '../../src/platform/load-win32.ts';
import { isAlive, processFacts, processTag } from '../../src/platform/processes.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { until, windowsSandbox } from './harness/sandbox.ts';

const { openPipe, pipeExists } = loadWin32();

const tryOpen = (host) => {
  try {
    return openPipe(host.address, (pid) => assert.equal(pid, host.pid));
  } catch (error) {
    assert.match(error.code, /^(EBUSY|ENOENT)$/);
    return undefined;
  }
};

test('a process has its image name and start time until it ends', async (t) => {
  const before = Date.now();
  const host = await startScriptedHost(windowsSandbox(t));
  const { name, startedAt } = processFacts(host.pid);
  assert.equal(name, 'Revit');
  assert.ok(startedAt > before - 1000 && startedAt < Date.now() + 1000);

  const tag = processTag(host.pid);
  assert.deepEqual([isAlive(tag), isAlive(`${host.pid}_1`)], [true, false]);
  await host.kill();
  assert.deepEqual([isAlive(tag), processFacts(host.pid)], [false, undefined]);
});

test('testing for a pipe does not connect to it', async (t) => {
  const host = await startScriptedHost(windowsSandbox(t));
  assert.deepEqual([pipeExists(host.address), pipeExists(`${host.address}0`)], [true, false]);
  const socket = tryOpen(host);
  socket.write('{"method": "ping"}\n');
  await once(socket, 'data');
  assert.equal(pipeExists(host.address), true);
  assert.equal(host.events('connected').length, 1);
  socket.destroy();
});

for (const [generation, instances] of Object.entries({ R: 1, D: 4 })) {
  test(`the pipe of ${generation} is busy with ${instances} open, and takes another once they close`, async (t) => {
    const host = await startScriptedHost(windowsSandbox(t), { generation });
    const sockets = Array.from({ length: instances }, () => tryOpen(host));
    assert.throws(() => openPipe(host.address, () => {}), { code: 'EBUSY' });
    for (const socket of sockets) socket.destroy();
    (await until(() => tryOpen(host))).destroy();
  });
}
