import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, statSync, utimesSync } from 'node:fs';
import { connect } from 'node:net';
import path from 'node:path';
import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readComment, setComment, sharedHost } from '../support.ts';

const inFolder = (sandbox, ...parts: string[]) => path.join(sandbox.home, 'practice', ...parts);

const host = sharedHost((sandbox) => {
  for (const days of [13, 15]) {
    const run = path.dirname(
      sandbox.write(inFolder(sandbox, 'runs', `202601${days}-120000-0123456789ab`, 'script.py'), ''),
    );
    const when = new Date(Date.now() - days * 86_400_000);
    for (const entry of [run, sandbox.write(inFolder(sandbox, 'captures', `202601${days}-120000-abcdef.png`), '')])
      utimesSync(entry, when, when);
  }
  return { policy: 'auto' };
});

const open = async () => {
  const socket = connect(host.pipe).setNoDelay();
  await once(socket, 'connect');
  const lines = createInterface(socket)[Symbol.asyncIterator]();
  return { socket, next: async () => JSON.parse((await lines.next()).value) };
};

test('records and captures older than 14 days are deleted at the start', () => {
  expect(['runs', 'captures'].flatMap((name) => readdirSync(inFolder(host.sandbox, name)))).toEqual([
    '20260113-120000-0123456789ab',
    '20260113-120000-abcdef.png',
  ]);
});

test("the host registers in its own folder, never in pyRevit's, on a socket that is the user's alone", () => {
  expect(JSON.parse(readFileSync(inFolder(host.sandbox, 'instances', `${host.pid}.json`), 'utf8'))).toMatchObject({
    pid: host.pid,
    pipe: `pyrevit-agent-${host.pid}`,
    revit_version: 'practice',
    started: expect.stringMatching(/\.\d{7}Z$/),
    practice: true,
  });
  expect(existsSync(host.sandbox.pyrevit)).toBe(false);
  if (process.platform !== 'win32') expect(statSync(host.pipe).mode & 0o077).toBe(0);
});

test('a run leaves its script, request and response', async () => {
  const response = await host.call(
    'run',
    { script: 'result = 1\r\n', title: 'a\nb', inputs: { n: 1 }, extra: 1 },
    'req-0123456789ab',
  );
  const read = (name: string) => readFileSync(path.join(response.run_dir, name), 'utf8');
  expect(path.basename(response.run_dir)).toMatch(new RegExp(`^\\d{8}-\\d{6}-${response.run_id}$`));
  expect(read('script.py')).toBe('result = 1\r\n');
  expect(JSON.parse(read('request.json'))).toEqual({
    ...{ title: 'a b', mode: 'query', engine: 'ironpython', inputs: { n: 1 }, workspace: null, timeout_s: 300 },
    ...{ request_id: 'req-0123456789ab', document: null, practice: true },
  });
  expect(JSON.parse(read('response.json'))).toEqual(response);
});

test.each([
  ['not json', null, -32700, 'parse_error'],
  ['[{"method":"ping"}]', null, -32700, 'parse_error'],
  ['{"id":"a","method":"request_session"}', 'a', -32000, 'method_not_found'],
  ['{"id":7,"method":"run","params":[]}', 7, -32000, 'invalid_params'],
])('the line %s is refused', async (line, id, code, type) => {
  expect(await host.sendLine(line)).toMatchObject({ id, error: { code, data: { type } } });
});

test.each([
  { script: ' ' },
  { timeout_s: '300' },
  { timeout_s: 3601 },
  { mode: 'write' },
  { inputs: [] },
  { workspace: 'here' },
])('a run with %j is refused, and leaves no record', async (params) => {
  const before = readdirSync(inFolder(host.sandbox, 'runs'));
  await expect(host.run('x = 1', params)).rejects.toMatchObject({
    type: 'invalid_params',
    message: expect.stringContaining(Object.keys(params)[0]),
  });
  expect(readdirSync(inFolder(host.sandbox, 'runs'))).toEqual(before);
});

test('a request over 16,777,216 characters is refused', async () => {
  expect(await host.sendLine(`{"method":"ping","pad":"${'x'.repeat(16_777_216)}"}`)).toMatchObject({
    id: null,
    error: { code: -32600, data: { type: 'request_too_large', outcome: 'not_run' } },
  });
});

test('requests are answered in order, however their bytes are cut and their lines end', async () => {
  const { socket, next } = await open();
  const requests = fc.array(fc.tuple(fc.string({ unit: 'grapheme' }), fc.constantFrom('\n', '\r\n', '\r', '\n\n')), {
    minLength: 1,
  });
  const property = fc.asyncProperty(requests, fc.integer({ min: 1, max: 40 }), async (sent, size) => {
    const bytes = Buffer.from(sent.map(([id, end]) => JSON.stringify({ id, method: 'ping' }) + end).join(''));
    for (let at = 0; at < bytes.length; at += size)
      await new Promise((done) => socket.write(bytes.subarray(at, at + size), done));
    for (const [id] of sent) expect((await next()).id).toBe(id);
  });
  await fc.assert(property, { seed: 6, numRuns: 25 });
  socket.destroy();
});

test('a fifth connection waits until one of four closes', async () => {
  const events: string[] = [];
  const four = [];
  for (let count = 0; count < 4; count++) {
    four.push(await open());
    four[count].socket.write('{"method":"ping"}\n');
    await four[count].next();
  }
  const fifth = host.call('ping').then(() => events.push('fifth answered'));
  four[0].socket.write('{"method":"run","params":{"script":"x = 1"}}\n');
  await four[0].next();
  events.push('closing');
  for (const { socket } of four) socket.destroy();
  await fifth;
  expect(events).toEqual(['closing', 'fifth answered']);
});

test('a change still commits when its client hangs up', async () => {
  const { socket } = await open();
  const params = { script: setComment('abandoned'), mode: 'modify' };
  socket.write(`${JSON.stringify({ id: 1, method: 'run', params })}\n`, () => socket.destroy());
  await expect.poll(() => readComment(host)).toBe('abandoned');
});

test('runs that arrive together never overlap', async () => {
  const script =
    "import System, time\nd = System.AppDomain.CurrentDomain\nresult = (d.GetData('n') or 0) + 1\ntime.sleep(0.01)\nd.SetData('n', result)";
  expect((await Promise.all(Array.from({ length: 6 }, () => host.query(script)))).toSorted()).toEqual([
    1, 2, 3, 4, 5, 6,
  ]);
});

test('a record that cannot be written costs a warning, not the decision', async () => {
  const inputs = { runs: inFolder(host.sandbox, 'runs') };
  const script = `${setComment('unrecorded')}\nimport shutil\nshutil.rmtree(inputs['runs'])`;
  expect(await host.run(script, { mode: 'modify', inputs })).toMatchObject({
    decision: 'committed',
    warnings: [expect.stringContaining('record is incomplete')],
  });
  expect(await readComment(host)).toBe('unrecorded');
});
