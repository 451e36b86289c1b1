import { connect } from 'node:net';
import path from 'node:path';
import { describe, expect } from 'vitest';
import { watchHostCatalogs } from '../../src/routing/hosts.ts';
import { changeTool, devtoolsGenerations, readTool, startDevtoolsHost } from '../support/devtools-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { approves, connectAgent, routedSetup, test, until } from './support.ts';

describe.each(devtoolsGenerations)('a host of the generation %s', (generation) => {
  test('is not opened until it is searched, and then its paged catalog stays fresh and callable', async () => {
    const { host, search, find, invoke, call, client } = await routedSetup({
      generation,
      pageSize: 2,
      tools: ['count_walls', 'count_doors', 'list_levels'].map((name) => readTool(name)),
      resources: [{ uri: 'revit://version', name: 'version' }],
      resourceTemplates: [{ uriTemplate: 'doors://rules/{discipline}{?level}', name: 'rules' }],
    });
    const listed = await client.listTools();
    expect(host.events('connected')).toEqual([]);
    expect((await search()).total).toBe(5);
    expect((await invoke('count_walls')).content[1].text).toBe('ran count_walls');
    expect((await invoke('revit://version')).content[1].text).toBe('read revit://version');
    const rules = await invoke('doors://rules/{discipline}{?level}', { discipline: 'fire/smoke é' });
    expect(rules.content[1].text).toBe('read doors://rules/fire%2Fsmoke%20%C3%A9');

    const [walls, doors, levels] = [await find('count_walls'), await find('count_doors'), await find('list_levels')];
    await host.set({ tools: [readTool('count_walls'), changeTool('count_doors'), readTool('new_tool')] });
    await find('new_tool');
    expect(await find('count_walls')).toBe(walls);
    for (const [id, reason] of [
      [doors, 'changed'],
      [levels, 'removed'],
    ])
      expect((await call('invoke_host_tool', { id })).json).toMatchObject({
        error: 'stale',
        reason,
        outcome: 'not_sent',
      });
    expect(host.events('ran')).toHaveLength(1);
    expect(host.events('connected')).toHaveLength(1);
    expect((await client.listTools()).tools).toEqual(listed.tools);
  });
});

test.each(['sdk', 'hand-written'])(
  'a %s host that dies mid-call leaves an unknown that is never resent',
  async (generation) => {
    const options = { generation, tools: [changeTool('purge')], replies: { purge: { dies: true } } };
    const { sandbox, host, find, call, show } = await routedSetup(options, { onElicit: approves });
    const id = await find('purge');
    const { json } = await call('invoke_host_tool', { id });
    expect(json).toMatchObject({ error: 'pipe_error', outcome: 'unknown', safe_to_resend: false });
    expect(await show(json.request_id)).toMatchObject({ outcome: 'unknown', host: { app: 'Revit', pid: host.pid } });

    const again = await startDevtoolsHost(sandbox, { ...options, replies: {} });
    expect((await call('invoke_host_tool', { id })).json).toMatchObject({
      error: 'stale',
      reason: 'host_disconnected',
    });
    expect([host.events('ran').length, again.events('ran').length]).toEqual([1, 0]);
  },
);

test('ids go stale when another host comes back under the same pid', async () => {
  const options = { namedPid: process.pid, tools: [readTool('count')] };
  const { sandbox, host, find, call, search } = await routedSetup(options);
  const id = await find('count');
  await host.kill();
  const again = await startDevtoolsHost(sandbox, options);
  await until(async () => (await search('count')).hits.some((hit) => hit.id !== id));
  expect((await call('invoke_host_tool', { id })).json).toMatchObject({ error: 'stale', reason: 'host_disconnected' });
  expect(again.events('tools/call')).toEqual([]);
});

test('hosts are found as they appear, and dead pids and the test pipe are left alone', async () => {
  const sandbox = testSandbox();
  const { search } = await connectAgent(sandbox);
  expect(await search()).toMatchObject({ hits: [], note: expect.stringContaining('No RevitDevTool host') });
  const tools = [readTool('count')];
  const [dead, testPipe, acad, revit] = await Promise.all(
    [{}, { pipe: `DevTools_Revit_2026_${process.pid}` }, { app: 'AutoCad', version: '2025' }, {}].map((options) =>
      startDevtoolsHost(sandbox, { tools, ...options }),
    ),
  );
  await dead.kill();
  await until(async () => (await search()).total === 2);
  expect((await search()).problems).toBeUndefined();
  expect((await search('', { host: 'autocad' })).hits).toMatchObject([{ host: `AutoCad 2025 (pid ${acad.pid})` }]);
  expect((await search('', { host: revit.pid })).hits).toMatchObject([{ host: `Revit 2026 (pid ${revit.pid})` }]);
  expect(await search('', { host: '2019' })).toMatchObject({ error: 'no_host' });
  expect(await search('nothing like it')).toMatchObject({ hits: [], available: ['count'] });
  expect(testPipe.events('connected')).toEqual([]);

  const onPractice = await connectAgent(sandbox, { args: ['--revit=practice'] });
  expect((await onPractice.search()).hits).toEqual([]);
});

test('a silent host and a failing one are reported, and the good one answers meanwhile', async () => {
  const { sandbox, search, invoke } = await routedSetup({ tools: [readTool('count')] });
  const silent = await startDevtoolsHost(sandbox, { silent: true });
  const failing = await startDevtoolsHost(sandbox, { failsLists: true, tools: [readTool('later')] });
  expect((await invoke('count')).json.status).toBe('ok');
  await until(async () => (await search()).problems.join().includes('The registry is not ready'));
  expect((await search()).problems.join()).toContain(`(pid ${silent.pid})`);
  await failing.set({ failsLists: false });
  expect((await invoke('later')).json.status).toBe('ok');
});

test('a host with all 8 connections taken is reported as that, hides no other, and is reached once one is free', async () => {
  const { sandbox, host, search, invoke } = await routedSetup({ tools: [readTool('full')] });
  await startDevtoolsHost(sandbox, { tools: [readTool('free')] });
  const others = Array.from({ length: 8 }, () => connect(path.join(sandbox.env.TMPDIR, `CoreFxPipe_${host.pipe}`)));
  sandbox.onDispose(() => others.map((socket) => socket.destroy()));
  await until(() => host.events('connected').length === 8);
  expect((await invoke('free')).json.status).toBe('ok');
  await until(async () => (await search()).problems.join().includes('All 8 of its connections may be in use'));
  others[0].destroy();
  expect((await invoke('full')).json.status).toBe('ok');
});

test('a host that was slow is not waited for again', async () => {
  const options = { generation: 'hand-written', listDelayMs: 400, tools: [readTool('old')] };
  const { host, search, find } = await routedSetup(options);
  await find('old');
  await host.set({ tools: [readTool('new')], listDelayMs: 200 });
  const asked = host.events('tools/list').length;
  const during = await until(async () => {
    const findings = await search();
    return host.events('tools/list').length > asked && findings;
  });
  expect(during.hits).toMatchObject([{ name: 'old' }]);
  await find('new');
});

test('an unusable schema or a malformed tool costs only itself', async () => {
  const odd = [readTool('odd', { inputSchema: 'no' }), readTool('out', { outputSchema: { $ref: 'x' } })];
  const { search, invoke } = await routedSetup({
    tools: [null, { description: 'nameless' }, ...odd, readTool('fine')],
  });
  const { hits, problems } = await search('', { schema: true });
  expect(hits.map(({ name, schema }) => [name, schema])).toEqual(
    ['odd', 'out', 'fine'].map((name) => [name, { type: 'object' }]),
  );
  expect(problems.join()).toMatch(/without a usable name.*"odd" has an unusable input schema/);
  for (const name of ['odd', 'out']) expect((await invoke(name)).json.status).toBe('ok');
});

test('an idle connection is given back, and an id still works afterwards', async () => {
  const { host, find, call } = await routedSetup({ tools: [readTool('count')] });
  const id = await find('count');
  await until(() => host.events('closed').length === 1);
  expect((await call('invoke_host_tool', { id })).json.status).toBe('ok');
});

test('a watcher sees hosts come, change and go, and lets go when it stops', async () => {
  const sandbox = testSandbox();
  let names: string[][] | undefined;
  const stop = watchHostCatalogs((views) => {
    names = views.map((view) => view.catalog?.items.map(({ name }) => name) ?? []);
  });
  sandbox.onDispose(stop);
  expect(names).toEqual([]);
  const pushing = await startDevtoolsHost(sandbox, { tools: [readTool('a')] });
  const polled = await startDevtoolsHost(sandbox, { generation: 'hand-written', tools: [readTool('b')] });
  await until(() => names.flat().sort().join() === 'a,b');
  await pushing.set({ tools: [readTool('c')] });
  await polled.set({ tools: [readTool('d')] });
  await until(() => names.flat().sort().join() === 'c,d');
  await polled.kill();
  await until(() => names.length === 1);
  stop();
  await until(() => pushing.events('closed').length === 1);
});
