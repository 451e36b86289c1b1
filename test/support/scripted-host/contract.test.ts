// Holds the scripted hosts to the contract with a bare socket, since every other test trusts them.
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import net from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import { describe, expect, test } from 'vitest';
import { generations, startScriptedHost, writeRunFolders } from '../scripted-host.ts';
import { testSandbox } from '../test-sandbox.ts';
import { compact, parse } from './json.mjs';

const id = 'req-0123456789ab';
const onWindows = process.platform === 'win32';
const start = (generation, options = {}) => startScriptedHost(testSandbox(), { generation, ...options });
const read = (folder, name) => readFileSync(path.join(folder, name), 'utf8');

const connect = (host) =>
  new Promise<net.Socket>((resolve) => {
    const socket = net.connect(host.address, () => resolve(socket.removeAllListeners('error').on('error', () => {})));
    socket.on('error', () => setTimeout(() => resolve(connect(host)), 5));
  });

const call = async (host, method, params = {}) => {
  const socket = await connect(host);
  socket.write(`${compact({ id, method, params })}\n`);
  const line = await new Promise<string>((resolve) => {
    socket.on('close', () => resolve(''));
    createInterface(socket)
      .on('line', resolve)
      .on('error', () => {});
  });
  socket.destroy();
  return line.endsWith('}') ? parse(line) : 'lost';
};

const run = (host, directive = {}, params = {}) =>
  call(host, 'run', { script: 'pass', mode: 'modify', inputs: { host: directive }, ...params });

describe.each(generations)('generation %s', (generation) => {
  const from = (first) => generations.indexOf(generation) >= generations.indexOf(first);

  test('registers, answers every method and keeps long ids exact', async () => {
    const host = await start(generation, { year: 2026 });
    expect(JSON.parse(readFileSync(host.instanceFile, 'utf8'))).toMatchObject({ pid: host.pid, revit_version: '2026' });
    if (process.platform === 'linux') expect(read(`/proc/${host.pid}`, 'comm')).toBe('Revit\n');
    expect('session' in (await call(host, 'ping')).result).toBe(from('K'));
    expect((await call(host, 'get_context')).result.document.key).toBe(from('K') ? 'doc-1' : undefined);
    const ids = [9007199254740993n, 9007199254740992n];
    expect((await call(host, 'inspect_elements', { ids })).result.elements).toMatchObject([
      { id: ids[0], found: true },
      { id: ids[1], found: false },
    ]);
    expect((await call(host, 'show', { ids })).result).toMatchObject({ count: 1, missing_ids: [ids[1]] });
    const { result: image } = await call(host, 'capture', { view: '3d', eye: [1, 2, 3], target: [0, 0, 0] });
    expect(['eye' in image.view, existsSync(image.path)]).toEqual([from('S'), true]);
    expect((await call(host, 'lookup_api', { name: 'wall.flip' })).result.members).toEqual(['Void Flip()']);
    expect((await run(host, {}, { timeout_s: '30' })).error?.data.type).toBe(from('D') ? 'invalid_params' : undefined);
    await host.stop();
    expect(existsSync(host.instanceFile)).toBe(false);
  });

  test('records a change through its prompt, with a large result beside it', async () => {
    const host = await start(generation, { policy: 'ask' });
    const reply = run(host, { rows: 6000, nan: true });
    await host.waitFor('prompt');
    const { run_dir } = await host.waitFor('started');
    expect(readdirSync(run_dir).includes('response.json')).toBe(from('D'));
    await host.answer('keep');
    const { result } = await reply;
    expect(result).toMatchObject({ decision: 'committed', approval: 'user', result: null, result_truncated: true });
    expect(parse(read(run_dir, 'response.json'))).toEqual(result);
    expect(read(run_dir, 'request.json')).toMatch(/^\{\r\n {2}"title".*"timeout_s": 300\.0.*\}$/s);
    expect(read(run_dir, 'request.json').includes(id)).toBe(from('S'));
    expect(read(run_dir, 'result.json')).toContain('"ratio": NaN');
  });

  test('drops a request that a dialog kept from starting', async () => {
    const host = await start(generation, { dialog: 'Save reminder' });
    const { error } = await run(host, {}, { start_timeout_s: 0.01 });
    expect(error.message).toContain('Save reminder');
    expect(Object.keys(error.data)).toEqual(from('S') ? ['type', 'outcome', 'run_id', 'run_dir'] : ['type']);
    await host.set({ dialog: null });
    await call(host, 'get_context');
    expect([host.executions(), existsSync(host.runsDir)]).toEqual([0, from('S')]);
  });

  test('gives "document" its own meaning', async () => {
    const host = await start(generation, { active: 'Tower' });
    const { error } = await run(host, {}, { document: 'Clinic' });
    expect(error?.data.type).toBe({ D: 'document_changed', K: 'unknown_document' }[generation]);
    const link = await call(host, 'show', { ids: [412877], document: { title: 'Clinic', path: '' } });
    expect(link.error.data.type).toBe(from('K') ? 'invalid_params' : 'stale_link');
  });

  test('counts what ran although the answers were lost and the process died', async () => {
    const host = await start(generation);
    for (const fault of [{ drop: 'before_start' }, { drop: 'after_start' }, { drop: 'after_commit' }]) {
      expect(await run(host, fault)).toBe('lost');
    }
    await run(host, { die: 'after_start' });
    await host.exited;
    expect([host.lines().length, host.executions(id), host.commits('pass')]).toEqual([4, 3, 2]);
  });
});

test.skipIf(onWindows)('R turns a second client away, even after the first has left a run going', async () => {
  const host = await start('R');
  await run(host, { hold: true, drop: 'after_start' });
  await expect(once(net.connect(host.address), 'connect')).rejects.toMatchObject({ code: 'ENOENT' });
  await host.release();
  expect((await call(host, 'ping')).result.pong).toBe(true);
});

test.skipIf(onWindows)('a client that half-closes loses the reply', async () => {
  const host = await start('D');
  const socket = await connect(host);
  socket.end(`${compact({ id, method: 'run', params: { script: '# host: {"hold": true}' } })}\n`).resume();
  await once(socket, 'close');
  await host.release();
  await host.waitFor('finished');
  expect(host.events('replied')).toEqual([]);
});

test('K gates on its session, tells of edits once and discards for a caller that has gone', async () => {
  const host = await start('K', { session: 'inactive', since_last_call: { edits: 1 } });
  expect((await call(host, 'get_context')).error.data).toEqual({ type: 'session_inactive' });
  expect((await call(host, 'request_session', { reason: 'Doors' })).result.requested).toBe(true);
  await host.set({ session: 'active' });
  const told = async (params) => 'since_last_call' in (await call(host, 'get_context', params)).result;
  expect([await told({ keep_changes: true }), await told({}), await told({})]).toEqual([false, true, false]);
  await run(host, { prompt: 'wait', drop: 'at_prompt' });
  expect((await host.waitFor('finished')).decision).toBe('discarded_caller_gone');
  await call(host, 'pause_session');
  expect((await run(host)).error.data.type).toBe('paused_by_agent');
});

test('D holds a run at a settings prompt before its folder exists', async () => {
  const host = await start('D');
  await host.next({ settings_prompt: true });
  const reply = run(host);
  await host.waitFor('held');
  expect(existsSync(host.runsDir)).toBe(false);
  await host.release();
  expect((await reply).result.decision).toBe('committed');
});

test('the same seed gives the same faults', async () => {
  const host = await start('S');
  for (const _ of [1, 2]) {
    await host.faults({ seed: 7, drop: 0.3, busy: 0.3 });
    for (let count = 0; count < 15; count++) await run(host);
  }
  const faults = host.events('request').map(({ directive }) => directive.drop ?? directive.refuse);
  expect(faults.slice(15)).toEqual(faults.slice(0, 15));
  expect(new Set(faults).size).toBeGreaterThan(2);
});

test('finished runs can be written without a host', () => {
  const runs = writeRunFolders(testSandbox(), 3, { response: (index) => ({ title: `Door ${index}` }) });
  expect(JSON.parse(read(runs[2].run_dir, 'response.json'))).toMatchObject({ ...runs[2], title: 'Door 2' });
});
