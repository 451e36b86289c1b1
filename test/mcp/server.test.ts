import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect, test } from 'vitest';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const handshakes = packagePath('..', 'shared', 'reference', 'handshakes');

test('the 1.x client lists the tools, with honest annotations, and no host is touched', async () => {
  const { sandbox, host } = await agentAndHost();
  const client = new Client({ name: 'old-client', version: '1' });
  await client.connect(
    new StdioClientTransport({ command: process.execPath, args: [cliPath(), 'mcp'], env: sandbox.env }),
  );
  sandbox.onDispose(() => client.close());
  const tools = Object.fromEntries((await client.listTools()).tools.map((tool) => [tool.name, tool]));
  expect(tools.get_context.annotations.readOnlyHint).toBe(true);
  expect(tools.show_elements.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: false });
  expect(tools.run_query.annotations).toMatchObject({ readOnlyHint: false, destructiveHint: true });
  expect(tools.run_modify.inputSchema.required).toEqual(['script']);
  expect(host.events()).toEqual([]);
});

test.skipIf(!existsSync(handshakes))("real clients' recorded openings are answered (needs ../shared)", async () => {
  const sandbox = testSandbox();
  for (const name of readdirSync(handshakes)) {
    const server = sandbox.start(['mcp']);
    for (const line of readFileSync(path.join(handshakes, name), 'utf8').trim().split('\n')) {
      const { id, method } = JSON.parse(line);
      server.stdin.write(`${line}\n`);
      if (id === undefined || method === 'subscriptions/listen') continue;
      const reply = () =>
        server.output.stdout
          .split('\n')
          .slice(0, -1)
          .map((text) => JSON.parse(text))
          .find((message) => message.id === id);
      // The recordings call a tool of another server.
      await expect.poll(reply, { interval: 10 }).toHaveProperty(method === 'tools/call' ? 'error' : 'result');
    }
    expect(server.output.stdout, name).toContain('run_modify');
    server.stdin.end();
    expect((await server.ended).code).toBe(0);
  }
});

test.skipIf(process.platform === 'win32').each(['SIGINT', 'SIGTERM'])('it exits on %s', async (signal) => {
  const server = testSandbox().start(['mcp']);
  server.stdin.write('{"jsonrpc":"2.0","id":1,"method":"ping"}\n');
  await expect.poll(() => server.output.stdout).toContain('"id":1');
  server.kill(signal);
  expect((await server.ended).code).toBe(0);
});

test('--toolsets narrows the list, and a misspelt one is refused', async () => {
  const sandbox = testSandbox();
  const { client, call } = await connectMcp(sandbox, { args: ['--toolsets=code'] });
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('run_query');
  await expect(call('run_query', { script: 'x' })).rejects.toThrow('--toolsets leaves out');
  expect(await sandbox.run(['mcp', '--toolsets=cor'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('core'),
  });
});

test('a misspelt or mistyped argument is refused before anything reaches the host', async () => {
  const { host, call } = await agentAndHost();
  const misspelt = await call('run_modify', { ...change(), dryRun: true });
  expect(misspelt).toMatchObject({ isError: true, json: { error: 'invalid_params' } });
  expect(misspelt.json.message).toContain('did you mean "dry_run"');
  expect((await call('run_query', { script: ' \n' })).json.message).toContain('script: must not be blank');
  expect(
    (await call('run_query', { script: 'x', inputs: JSON.parse(`${'{"a":'.repeat(99)}1${'}'.repeat(99)}`) })).json
      .message,
  ).toContain('nested');
  expect((await call('run_modify', { script: 'x' })).json.error).toBe('document_required');
  expect(host.requests()).toEqual([]);
  expect((await call('get_context', { wait_for_previous: true })).isError).toBe(false);
});

test('element ids keep their exact digits, or are refused', async () => {
  const { host, call } = await agentAndHost();
  const { text, json } = await call('inspect_elements', { ids: [2147488877, -2000011, '9007199254740993'] });
  expect(host.lines()[0]).toContain('"ids":[2147488877,-2000011,9007199254740993]');
  expect(text).toContain('"id":9007199254740993');
  await call('navigate_revit_link', { link: json.elements[2].link });
  expect(host.lines().at(-1)).toContain('"ids":[9007199254740993]');

  expect((await call('inspect_elements', { ids: [2 ** 53] })).json.message).toContain('string of its digits');
  expect((await call('run_query', { script: 'x', inputs: { ids: [2 ** 53] } })).json.message).toContain('inputs.ids.0');
  const run = await call('run_query', { script: 'x', inputs: { host: { result_text: '[9007199254740993]' } } });
  expect(run.text).toContain('"result":[9007199254740993]');
  expect((await call('get_run', { run_id: run.json.run_id })).text).toContain('"result":[9007199254740993]');
});

test('a change that matched nothing says so, and an incomplete rollback is the first thing in the reply', async () => {
  const { call, sandbox } = await agentAndHost({ generation: 'D' });
  expect((await call('run_modify', change('x', { changes: null }))).json.note).toBe('Nothing changed in the model.');
  const response = { status: 'error', decision: 'rollback_incomplete' };
  const { text, json, isError } = await call('run_query', { script: 'x', inputs: { host: { response } } });
  expect(text).toMatch(/^\{"alarm":"ROLLBACK INCOMPLETE/);
  expect(isError).toBe(true);
  expect((await sandbox.run(['agent', 'show', json.request_id])).stdout).toMatch(
    /^!!! CHECK MODEL: ROLLBACK INCOMPLETE/,
  );
});

test("our own look at the document leaves the user's edits to be reported to the agent", async () => {
  const { host, call } = await agentAndHost({ generation: 'K' });
  await host.set({ since_last_call: { edits: { modified: 2 } } });
  expect((await call('run_query', { script: 'x', document: 'Clinic' })).json.since_last_call).toEqual({
    edits: { modified: 2 },
  });
});
