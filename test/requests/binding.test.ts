// A title only picks a document among those that the caller was shown. Each test has a namesake lying in wait.
import { describe, expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { generations, startScriptedHost } from '../support/scripted-host.ts';

const issued = { title: 'Clinic', path: 'E:\\Issued\\Clinic.rvt' };
const bothPaths = expect.stringMatching(/D:\\Jobs\\Clinic\.rvt.*E:\\Issued\\Clinic\.rvt|E:\\Issued.*D:\\Jobs/);

describe.each(generations)('on %s', (generation) => {
  test('a model that was swapped for its issued copy, before or while the change waits, is refused', async () => {
    const { sandbox, host, call } = await agentAndHost({ generation });
    await call('get_context');
    await sandbox.run(['agent', 'pause']);
    const waiting = call('run_modify', change('first = 1'));
    const typed = sandbox.start(['agent', 'run', sandbox.write('c.py', 'x = 1'), '--mode=modify', '--document=Clinic']);
    await expect
      .poll(async () => (await sandbox.run(['agent', 'runs', '--status=paused', '--json'])).json)
      .toHaveLength(2);
    await host.set({ documents: [issued] });
    await sandbox.run(['agent', 'resume']);
    for (const { json } of [await waiting, await typed.ended, await call('run_modify', change('second = 1'))])
      expect(json).toMatchObject({ error: 'document_changed', message: bothPaths });

    const newServer = await connectMcp(sandbox);
    expect((await newServer.call('run_modify', change())).json).toMatchObject({
      error: 'ambiguous_document',
      message: bothPaths,
    });
    expect(host.commits()).toBe(0);
    await call('get_context');
    expect((await call('run_modify', change())).json.decision).toBe('committed');
  });

  test('a model that was saved as its issued copy is refused', async () => {
    const { host, call } = await agentAndHost({ generation });
    await call('get_context');
    await host.set({ saveAs: issued.path });
    expect((await call('run_modify', change())).json).toMatchObject({ error: 'document_changed', message: bothPaths });
    expect(host.commits()).toBe(0);
  });

  test('looking at another model does not move an unnamed change there', async () => {
    const { host, call } = await agentAndHost({ generation, documents: ['Clinic', 'Tower'] });
    await call('get_context');
    await host.set({ active: 'Tower' });
    const unnamed = (await call('inspect_elements', { ids: [412877] })).json;
    expect(unnamed).toMatchObject(
      generation === 'K' ? { document: { title: 'Clinic' } } : { error: 'document_changed' },
    );
    expect((await call('inspect_elements', { ids: [412877], document: 'Tower' })).isError).toBe(false);
    expect((await call('run_query', { script: 'x = 1', document: 'Tower' })).json.status).toBe('ok');
    await call('run_modify', { script: 'x = 1' });
    expect(host.events('committed').map(({ document }) => document)).toEqual(generation === 'K' ? ['Clinic'] : []);
  });

  test('unsaved twins are told apart, or refused', async () => {
    const twins = ['first', 'second'].map((twin) => ({ title: 'Clinic_detached', path: '', twin }));
    const { host, call } = await agentAndHost({ generation, documents: twins });
    await call('get_context');
    expect((await call('run_modify', { script: 'x = 1', document: 'Clinic_detached' })).json.error).toBe(
      'ambiguous_document',
    );
    const { json } = await call('run_modify', { script: 'x = 1' });
    expect(json).toMatchObject(generation === 'K' ? { decision: 'committed' } : { error: 'ambiguous_document' });
    expect(host.commits()).toBe(generation === 'K' ? 1 : 0);
  });
});

test("an old chat's key or title is refused once Revit and the server have restarted", async () => {
  const { sandbox, host, mcp, call } = await agentAndHost({ generation: 'K' });
  await call('get_context');
  await Promise.all([host.kill(), mcp.close()]);
  const [restarted, next] = await Promise.all([
    startScriptedHost(sandbox, { generation: 'K', documents: [issued] }),
    connectMcp(sandbox),
  ]);
  expect((await next.call('run_modify', { script: 'x = 1', document: 'doc-1' })).json.error).toBe('document_required');
  expect((await next.call('run_modify', change())).json).toMatchObject({
    error: 'ambiguous_document',
    message: bothPaths,
  });
  expect(restarted.executions()).toBe(0);
});

test('a preview moves the unnamed change, and a change elsewhere leaves it in doubt', async () => {
  const { host, call } = await agentAndHost({ generation: 'K', documents: ['Clinic', 'Tower'] });
  await call('get_context');
  await call('run_modify', { script: 'a = 1', document: 'Tower', dry_run: true });
  await call('run_modify', { script: 'a = 1' });
  await call('run_modify', { script: 'b = 1', document: 'Clinic' });
  expect((await call('run_modify', { script: 'c = 1' })).json).toMatchObject({
    error: 'document_required',
    message: expect.stringMatching(/Clinic\.rvt.*Tower\.rvt/),
  });
  expect(host.events('committed').map(({ document }) => document)).toEqual(['Tower', 'Clinic']);
});
