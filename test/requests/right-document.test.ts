import { expect, test } from 'vitest';
import { agentAndHost } from '../support/agent.ts';
import { startScriptedHost } from '../support/scripted-host.ts';

const atOnce = { args: ['--wait=0'] };
const modify = (sandbox) => sandbox.start(['agent', 'run', sandbox.write('change.py', 'x = 1'), '--mode=modify']);

test('a queued command takes the last document seen only if that is still the active one', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K', documents: ['Clinic', 'Tower'] });
  await call('get_context');
  for (const [active, expected] of [
    ['Tower', { error: 'document_changed' }],
    ['Tower', { document: 'Tower' }],
  ]) {
    await host.set({ active });
    const count = host.events('held').length + 1;
    const holder = call('run_query', { script: 'slow', inputs: { host: { hold: true } } });
    await host.waitFor('held', { count });
    const person = modify(sandbox);
    await expect.poll(() => person.output.stderr).toContain('Queued behind');
    await host.release();
    await holder;
    expect((await person.ended).json).toMatchObject(expected);
  }
  expect(host.commits()).toBe(1);
});

test('a change is refused when Revit cannot say which document is active and none was ever seen', async () => {
  const { sandbox, host } = await agentAndHost({ dialog: 'Open', busyAfterMs: 50 });
  expect(await modify(sandbox).ended).toMatchObject({
    code: 3,
    json: { outcome: 'not_run' },
    stderr: expect.stringMatching(/Open.*--document/s),
  });
  expect(host.requests('run')).toEqual([]);
});

test('a key from before a restart names nothing in the new Revit', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K' });
  await call('get_context');
  await host.kill();
  const restarted = await startScriptedHost(sandbox, { generation: 'K', documents: ['Tower'] });
  expect((await call('run_modify', { script: 'x', document: 'doc-1', revit: '2025' })).json.error).toBe(
    'document_required',
  );
  expect(restarted.executions()).toBe(0);
});

test("one model's ids are not hidden in another", async () => {
  const { host, call } = await agentAndHost({ generation: 'S' });
  await call('get_context');
  await host.set({ active: 'Tower' });
  expect((await call('show_elements', { action: 'hide', ids: [412877] })).json.error).toBe('document_changed');
  expect(host.requests('show')).toEqual([]);
});

test('a repeat joins however it spells the document', async () => {
  const { sandbox, call } = await agentAndHost({ generation: 'K' }, atOnce);
  await call('get_run', { run_id: (await call('get_context')).json.request_id, wait_s: 30 });
  await sandbox.run(['agent', 'pause']);
  const ids = new Set();
  for (const document of ['Clinic', 'doc-1', 'd:/jobs/clinic.rvt'])
    ids.add((await call('run_modify', { script: 'x', document })).json.request_id);
  expect(ids.size).toBe(1);
});

test('a link or a document whose path was redacted still leads to its model', async () => {
  const { sandbox, call } = await agentAndHost();
  sandbox.write(`${sandbox.env.ProgramData}/pyrevit-tui/policy.json`, '{"redact_paths": true}');
  const { link } = (await call('inspect_elements', { ids: [412877] })).json.elements[0];
  expect(link.document.path).toBe('<redacted>/Clinic.rvt');
  expect((await call('navigate_revit_link', { link })).json.count).toBe(1);
  expect((await call('run_query', { script: 'x', document: link.document.path })).json.status).toBe('ok');
  expect((await call('run_query', { script: 'x', document: '<redacted>/Tower.rvt' })).json.error).toBe(
    'document_changed',
  );
});

test.each([
  [null, { decision: 'committed', mode: 'modify' }],
  ['Open', { error: 'document_required' }],
])(
  'behind another request, with no document ever seen and the dialog %s, a change ends as %j',
  async (dialog, expected) => {
    const { sandbox, host, call } = await agentAndHost({ busyAfterMs: 50 });
    const holder = call('run_query', { script: 'slow', inputs: { host: { hold: true, afterwards: { dialog } } } });
    await host.waitFor('held');
    const person = modify(sandbox);
    await expect.poll(() => person.output.stderr).toContain('Queued behind');
    await host.release();
    await holder;
    if (dialog) await expect.poll(() => person.output.stderr).toContain(dialog);
    await host.set({ dialog: null });
    expect((await person.ended).json).toMatchObject(expected);
  },
);
