import { createInterface } from 'node:readline';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readLine } from '../../src/mcp/stdin-lines.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const serve = async (input) => {
  const { code, stdout, stderr } = await testSandbox().run(['mcp'], { input });
  expect(code).toBe(0);
  return { replies: (stdout.match(/.+/g) ?? []).map((line) => JSON.parse(line)), log: stderr.match(/.+/g) ?? [] };
};

test('a line whose meaning is plain is taken', async () => {
  const lines = [
    '\uFEFF{"jsonrpc":"2.0","id":1,"method":"ping"}\r',
    '',
    '{"id":2,"method":"ping"}',
    '{"jsonrpc":"2.0","id":3,"method":"ping","params":null,"result":null,"trace":"x"}',
    '{"jsonrpc":"2.0","id":4,"method":"ping","params":[]}',
    '{"jsonrpc":"2.0","id":null,"method":"notifications/initialized"}',
    '{"jsonrpc":"2.0","id":5,"method":"tools/list","params":{"cursor":null,"_meta":{"progressToken":null}}}',
    '[{"jsonrpc":"2.0","id":6,"method":"ping"},{"jsonrpc":"2.0","id":7,"method":"ping"}]',
    '{"jsonrpc":"2.0","id":8,"method":"ping"}',
  ];
  const { replies, log } = await serve(lines.join('\n'));
  expect(replies.map(({ id, result }) => result && id).sort()).toEqual([1, 2, 3, 4, 5, 6, 7, 8]);
  expect(log).toEqual([]);
});

test('any other line gets an error and a line on stderr, and the server goes on', async () => {
  const lines = [
    ['Content-Length: 40', null, -32700],
    ['{"jsonrpc":"2.0","id":1,"method":"pi', null, -32700],
    ['{"jsonrpc":"2.0","id":2,"method":"ping","params":{"a":"T\xfcr"}}', 2, -32700],
    ['[]', null, -32600],
    ['"ping"', null, -32600],
    ['{"jsonrpc":"2.0","id":3}', 3, -32600],
    ['{"jsonrpc":"1.0","id":4,"method":"ping"}', 4, -32600],
    ['{"jsonrpc":"2.0","id":5,"method":"ping","params":[1]}', 5, -32600],
    ['{"jsonrpc":"2.0","method":"tools/call","params":{"name":"get_context"}}', null, -32600],
    ['x'.repeat(65 * 2 ** 20), null, -32600],
  ];
  const unanswerable = ['{"jsonrpc":"2.0","method":"notifications/x","params":1}', '{"id":9,"result":{}}'];
  const all = [...lines.map(([line]) => line), ...unanswerable, '{"id":10,"method":"ping"}'];
  const { replies, log } = await serve(Buffer.from(all.join('\n'), 'latin1'));
  expect(replies.map(({ id, error }) => [id, error?.code])).toEqual([
    ...lines.map(([, ...rest]) => rest),
    [10, undefined],
  ]);
  expect(log).toHaveLength(lines.length + unanswerable.length);
});

test('`arguments` may be null or text, and a call that the end of input cuts off is named', async () => {
  const server = testSandbox().start(['mcp']);
  const call = (id, name, input) =>
    `${JSON.stringify({ id, method: 'tools/call', params: { name, arguments: input } })}\n`;
  server.stdin.write(call(1, 'list_skills', null) + call(2, 'get_skill', '{"name": "no-such-skill"}'));
  await expect.poll(() => server.output.stdout.match(/"result"/g)).toHaveLength(2);
  expect(server.output.stdout).toContain('skill_not_found');
  server.stdin.end(call(3, 'get_context', {}));
  const { stdout, stderr } = await server.ended;
  expect(stdout.includes('"id":3') || stderr.includes('before call 3 was answered')).toBe(true);
});

test('no line but a blank one is passed over', () => {
  const member = fc.option(fc.jsonValue({ maxDepth: 1 }), { nil: undefined });
  const message = fc.record({
    jsonrpc: member,
    id: member,
    method: fc.oneof(member, fc.constant('ping')),
    params: member,
  });
  fc.assert(
    fc.property(
      fc.oneof(
        fc.string(),
        fc.json(),
        message.map((value) => JSON.stringify(value)),
      ),
      (line) => {
        expect(readLine(Buffer.from(line)).length > 0).toBe(line.trim() !== '');
      },
    ),
    { seed: 20, numRuns: 1000 },
  );
});

test.each(['modern', 'legacy'])('in the %s era, an unknown tool is a protocol error', async (era) => {
  const { call } = await connectMcp(testSandbox(), { era });
  await expect(call('runQuery')).rejects.toMatchObject({
    code: -32602,
    message: expect.stringContaining('run_query?'),
  });
});

test.each([
  ['legacy', {}],
  [
    'modern',
    { 'io.modelcontextprotocol/protocolVersion': '2026-07-28', 'io.modelcontextprotocol/clientCapabilities': {} },
  ],
])('in the %s era, a probe for what is not offered gets an empty list', async (_, _meta) => {
  const server = testSandbox().start(['mcp', '--toolsets=core']);
  const methods = ['resources/list', 'resources/templates/list', 'prompts/list', 'no/such'];
  for (const method of methods) server.stdin.write(`${JSON.stringify({ id: method, method, params: { _meta } })}\n`);
  server.stdin.end();
  const replies = (await server.ended).stdout.match(/.+/g).map((line) => JSON.parse(line));
  expect(methods.map((method) => replies.find(({ id }) => id === method))).toMatchObject([
    { result: { resources: [] } },
    { result: { resourceTemplates: [] } },
    { result: { prompts: [] } },
    { error: { code: -32601 } },
  ]);
});

test('a whole float in `inputs` stays a float however it came, and a long integer is still refused', async () => {
  const sandbox = testSandbox();
  await startScriptedHost(sandbox);
  const server = sandbox.start(['mcp']);
  const replies = createInterface(server.stdout)[Symbol.asyncIterator]();
  const send = async (input) => {
    server.stdin.write(`{"id":1,"method":"tools/call","params":{"name":"run_query","arguments":${input}}}\n`);
    return JSON.parse(JSON.parse((await replies.next()).value).result.content[0].text);
  };
  const call = (inputs) => `{"script":"result = repr([inputs['a'], inputs['b']])","timeout_s":30.0,"inputs":${inputs}}`;
  const inputs = '{"a": 2.0, "b": [3, -1.00, 0.5]}';
  for (const input of [call(inputs), call(JSON.stringify(inputs)), JSON.stringify(call(inputs))])
    expect((await send(input)).result).toBe('[2.0, [3, -1.0, 0.5]]');
  expect((await send(call('{"a": 2.0, "b": 9007199254740993}'))).error).toBe('invalid_params');
});
