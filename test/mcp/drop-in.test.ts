// Calls written for pyRevit's own server.
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test("title and reason reach Revit's panel and our history from every model tool", async () => {
  const { host, call, sandbox } = await agentAndHost({ generation: 'K' });
  const { key: document } = (await call('get_context')).json.document;
  const [{ link }] = (await call('inspect_elements', { ids: [412877] })).json.elements;
  const calls = {
    inspect_elements: { ids: [412877], document },
    show_elements: { ids: [412877], document },
    navigate_revit_link: { link },
    capture_view: { document },
    run_query: { script: 'x = 1', document },
    run_modify: { script: 'x = 1', document },
    run_automation: { id: 'pyrevit.units.parse-length', inputs: { value: 1 } },
  };
  for (const [tool, input] of Object.entries(calls)) {
    const shown = { title: `About ${tool}`, reason: 'The user asked' };
    expect((await call(tool, { ...input, ...shown })).isError, tool).toBe(false);
    expect(host.requests().at(-1).params, tool).toMatchObject(shown);
  }
  expect((await sandbox.run(['agent', 'runs', '--all'])).stdout.match(/About \w+/g)).toHaveLength(7);
});

test('lookup_revit_api takes query for name, and one of them is needed', async () => {
  const { host, call } = await agentAndHost();
  await call('lookup_revit_api', { query: 'Wall' });
  expect(host.requests().at(-1).params.name).toBe('Wall');
  for (const input of [{}, { name: 'Wall', query: 'Floor' }])
    expect((await call('lookup_revit_api', input)).json.error).toBe('invalid_params');
});

test('a view of another type than view_type never passes for it', async () => {
  const { host, call } = await agentAndHost();
  expect((await call('capture_view', { view: 'Level 1', view_type: 'floorplan' })).json.warning).toBeUndefined();
  expect(host.requests().at(-1).params.view_type).toBe('floorplan');
  expect((await call('capture_view', { view: 'Level 1', view_type: 'CeilingPlan' })).json.warning).toContain(
    'view_type',
  );
});

test("a clone's name or path chooses among Revits of one year", async () => {
  const sandbox = testSandbox();
  const [dev, numbered] = await Promise.all(
    ['Dev', '2025'].map((clone) => startScriptedHost(sandbox, { generation: 'D', year: '2026', clone })),
  );
  const { call } = await connectMcp(sandbox);
  const asked = async (revit) => {
    const before = [dev, numbered].map((host) => host.requests().length);
    const { json } = await call('get_context', { revit });
    return json.error ?? [dev, numbered].findIndex((host, index) => host.requests().length > before[index]);
  };
  expect((await call('get_context', { revit: '2026' })).json.message).toContain('on the clone Dev');
  const selectors = ['dev', 'c:/program files/pyRevit-Dev/', 'clone:2025', '2025', 'other'];
  const chosen = [];
  for (const selector of selectors) chosen.push(await asked(selector));
  expect(chosen).toEqual([0, 0, 1, 'no_revit', 'no_revit']);
});

test('a run says what the host summed up and opened, and an opened document can be named by its key', async () => {
  const { call, host } = await agentAndHost({ generation: 'K', documents: ['Clinic', 'Door'] });
  const added_families = [{ id: 5, category: 'Doors', name: 'Door', class: 'Family' }];
  const response = {
    changes: { added_count: 1, summary: 'added 1 family (Door)', added_families },
    opened_documents: [{ key: 'doc-2', title: 'Door' }],
  };
  expect((await call('run_modify', change('x = 1', { response }))).json).toMatchObject(response);
  expect((await call('run_query', { script: 'x = 1', document: 'doc-2' })).isError).toBe(false);
  expect(host.requests().at(-1).params.document).toBe('doc-2');
});

test('a recording is listed and paged whole with no Revit, while it is still being written', async () => {
  const sandbox = testSandbox();
  const { call } = await connectMcp(sandbox);
  expect((await call('get_recording')).json).toMatchObject({
    recordings: [],
    note: expect.stringContaining('record start'),
  });
  const folder = path.join(sandbox.pyrevit, 'agent', 'recordings');
  const lines = Array.from(
    { length: 450 },
    (_, seq) => `{"seq":${seq},"id":9007199254740993,"text":"${'ü'.repeat(seq)}"}\n`,
  );
  sandbox.write(`${folder}/20270102-090000-0a1b2c3d/events.jsonl`, `${lines.join('')}{"seq":450,"data":{}`);
  sandbox.write(`${folder}/20270101-090000-ffff0000/recording.json`, '{"id":"ffff0000","status":"stopped"}');
  expect((await call('get_recording')).json.recordings).toMatchObject([
    { id: '0a1b2c3d', status: 'incomplete' },
    { id: 'ffff0000', status: 'stopped' },
  ]);
  const seen = [];
  for (let offset = 0; offset !== null; ) {
    const { json, text } = await call('get_recording', { recording_id: '0A1B2C3D', offset, limit: 5000 });
    expect([json.total_events, text.length < 30_000, text.includes('"id":9007199254740993')]).toEqual([
      450,
      true,
      true,
    ]);
    seen.push(...json.events.map(({ seq }) => seq));
    offset = json.next_offset;
  }
  expect(seen).toEqual([...lines.keys()]);
  for (const recording_id of ['nope', '../runs', '2c3d'])
    expect((await call('get_recording', { recording_id })).json.error).toBe('recording_not_found');
});
