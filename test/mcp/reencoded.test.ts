import { expect, test } from 'vitest';
import { routedSetup } from '../routing/support.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { readTool } from '../support/devtools-host.ts';
import { confirmed, markDoors, runMarkDoors, seedTool } from '../support/saved-tools.ts';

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
    const given = Object.fromEntries((inputSchema.required ?? []).map((key) => [key, required[key] ?? 'a.csv']));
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

test("a saved tool's and an operation's arguments are read by their own schemas", async () => {
  const { host, call } = await agentAndHost();
  await seedTool();
  const sent = async (tool, input) => {
    await (tool === 'revit_run_tool' ? confirmed(call, tool, input) : call(tool, input));
    return host.lines().at(-1);
  };
  const args = '{"prefix": 100, "start": "9007199254740993"}';
  expect(await sent('revit_run_tool', { ...runMarkDoors, args })).toContain('"prefix":"100","start":9007199254740993');
  await call('revit_run_tool', { ...runMarkDoors, args: { prefix: '', start: null }, dry_run: 'true' });
  expect(host.requests().at(-1).params.inputs).toMatchObject({ prefix: '' });
  expect(host.requests().at(-1).params.inputs).not.toHaveProperty('start');
  const inputs = { categories: '["OST_Walls"]', limit: null };
  expect(await sent('run_automation', { id: 'pyrevit.elements.by-category', inputs })).toContain(
    '"categories":["OST_Walls"],"limit":50',
  );
});

test.skipIf(process.platform === 'win32')("a routed tool's arguments are read by its schema", async () => {
  const properties = {
    ids: { type: 'array', items: { type: 'integer' } },
    note: { type: 'string' },
    level: { anyOf: [{ type: 'integer' }, { type: 'null' }] },
    limit: { type: 'integer' },
    dryRun: { type: 'boolean' },
  };
  const { invoke, show } = await routedSetup({
    tools: [readTool('find', { inputSchema: { type: 'object', properties } })],
  });
  const { json } = await invoke('find', JSON.stringify({ ids: '["7"]', note: '', level: null, limit: null }));
  expect(JSON.stringify(await show(json.request_id))).toContain('"arguments":{"ids":[7],"note":"","level":null}');
  expect((await invoke('find', { dryRun: null })).json).toMatchObject({ error: 'invalid_params', outcome: 'not_sent' });
});

test('`#! python3` holds on every road, unless an engine is named', async () => {
  const { sandbox, host, call } = await agentAndHost();
  const script = '#! python3\r\nresult = 1\r\n';
  const file = sandbox.write('a.py', `\uFEFF${script}`);
  const model = sandbox.write('a.rvt', '');
  const roads = [
    () => call('run_query', { script }),
    () => call('run_query', { script, session: 's' }),
    () => call('run_modify', { ...change(script), dry_run: true, diff: true }),
    () => call('batch_run', { script, models: [model] }),
    () => sandbox.run(['agent', 'run', file]),
    () => sandbox.run(['agent', 'batch', file, model, '--fresh']),
    () => call('run_query', { script, engine: 'ironpython' }),
  ];
  for (const road of roads) await road();
  const engines = host.requests().flatMap(({ method, params }) => (method === 'run' ? [params.engine] : []));
  expect(engines).toEqual([...Array(6).fill('cpython'), 'ironpython']);
  expect((await call('revit_save_tool', { ...markDoors, code: script })).json.tool.engine).toBe('cpython');
});
