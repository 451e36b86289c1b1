import assert from 'node:assert/strict';
import { test } from 'node:test';
import { connectMcp } from '../support/mcp.ts';
import { commandLineAndHost } from './harness/agent.ts';
import { until, windowsSandbox } from './harness/sandbox.ts';

const clientInfo = { name: 'raw', version: '1' };
const handshake = [
  { id: 1, method: 'initialize', params: { protocolVersion: '2025-11-25', capabilities: {}, clientInfo } },
  { method: 'notifications/initialized' },
];

/** Sends CRLF, as a client built on .NET or Python does on Windows. */
const send = (server, ...messages) => {
  for (const message of messages) server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\r\n`);
};

for (const era of ['legacy', 'modern']) {
  test(`a ${era} client reads, captures and changes a model over stdio`, async (t) => {
    const { sandbox, host } = await commandLineAndHost(t, { generation: 'K', policy: 'ask', documents: ['Türen'] });
    const { client, call } = await connectMcp(sandbox, { era });
    assert.ok((await client.listTools()).tools.some(({ name }) => name === 'run_modify'));
    assert.equal((await call('get_context')).json.document.title, 'Türen');
    assert.ok((await call('capture_view')).content.some(({ type }) => type === 'image'));

    const changing = call('run_modify', { script: 'wall()' });
    await host.answer('keep');
    assert.deepEqual([(await changing).json.decision, host.commits()], ['committed', 1]);
  });
}

test('a 5 MB call goes in, and its result comes back in pages', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t, { generation: 'D' });
  const { call } = await connectMcp(sandbox);
  const text = 'é'.repeat(2_500_000);
  const reply = await call('run_query', { script: 'result = inputs', inputs: { text, host: { echo: true } } });
  assert.ok(host.requests('run')[0].params.inputs.text === text);
  assert.ok(reply.json.status === 'ok' && reply.text.length < 30_000);
  assert.match((await call('get_run', { run_id: reply.json.request_id, offset: 2_000_000 })).text, /é{1000}/);
});

test('an idle server writes only protocol, and exits when its input closes', async (t) => {
  const server = windowsSandbox(t).start(['mcp']);
  send(server, ...handshake, { id: 2, method: 'tools/list' });
  await until(() => server.output.stdout.split('\n').length > 2);
  server.stdin.end();
  const { code, stdout, stderr } = await server.ended;
  const ids = stdout
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line).id);
  assert.deepEqual([code, ids, stderr], [0, [1, 2], '']);
});

test('a server whose input closes mid-run exits, withdraws what was queued and leaves the rest to be settled', async (t) => {
  const { sandbox, host, show, status } = await commandLineAndHost(t, { generation: 'R', policy: 'ask' });
  const server = sandbox.start(['mcp']);
  const change = (id, script) => ({
    id,
    method: 'tools/call',
    params: { name: 'run_modify', arguments: { script, document: 'Clinic' } },
  });
  send(server, ...handshake, change(2, 'sent()'));
  const { id: sentId } = await host.waitFor('prompt');
  send(server, change(3, 'queued()'));
  const queuedId = await until(async () => (await status())[0].queue[1]);

  server.stdin.end();
  assert.equal((await server.ended).code, 0);
  await host.answer('keep');
  await host.waitFor('finished');
  const [sent, queued] = await Promise.all([show(sentId), show(queuedId)]);
  assert.deepEqual([sent.response.decision, queued.outcome, host.executions()], ['committed', 'not_sent', 1]);
});
