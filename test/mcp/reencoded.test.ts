import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';

test('arguments that a client sent as text reach the host as their types, ids unrounded', async () => {
  const { host, call } = await agentAndHost();
  await call('inspect_elements', { ids: '[200022, 9007199254740993]', parameters: 'false' });
  expect(host.lines().at(-1)).toContain('"ids":[200022,9007199254740993],"parameters":false');
  const inputs = '{"a": 1, "id": 9007199254740993, "word": "2"}';
  const { json } = await call('run_modify', { ...change(), inputs, timeout_s: '30', dry_run: 'true', title: 101 });
  expect(json.decision).toBe('rolled_back');
  expect(host.requests().at(-1).params).toMatchObject({ mode: 'dry_run', timeout_s: 30, title: '101' });
  expect(host.lines().at(-1)).toContain('"a":1,"id":9007199254740993,"word":"2"');
});

test.each([[null], [''], [[]]])('%j for every optional argument is the same as none, in every tool', async (filler) => {
  const { mcp, call } = await agentAndHost();
  const required = { ids: [1], script: 'x = 1', name: 'Wall', query: 'wall', id: 'x', command: 'x', models: ['a.rvt'] };
  const outcome = ({ isError, text }) => [isError, isError && JSON.parse(text).error];
  await call('get_context');
  for (const { name, inputSchema } of (await mcp.client.listTools()).tools) {
    const given = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, required[key]]));
    if ('dry_run' in inputSchema.properties) given.dry_run = true;
    const filled = Object.fromEntries(Object.keys(inputSchema.properties).map((key) => [key, given[key] ?? filler]));
    expect(outcome(await call(name, filled)), name).toEqual(outcome(await call(name, given)));
  }
});

test('a doubtful dry_run sends nothing', async () => {
  const { host, call } = await agentAndHost();
  for (const dry_run of [null, '', [], 'null', 'no', 0, '0']) {
    const { isError, json } = await call('run_modify', { ...change(), dry_run });
    expect([isError, json.error, json.message]).toEqual([true, 'invalid_params', expect.stringContaining('dry_run')]);
  }
  expect((await call('run_modify', { ...change(), dryRun: null })).json.message).toContain('did you mean "dry_run"');
  expect(host.requests()).toEqual([]);
});
