import { describe, expect, test } from 'vitest';
import { agentAndHost, change, runsSentTo } from '../support/agent.ts';
import { generations } from '../support/scripted-host.ts';

describe.each(generations)('against a host of generation %s', (generation) => {
  const hasKeys = generation === 'K';

  test('an agent reads, previews and changes the model, and each request can be found again', async () => {
    const { host, call, show } = await agentAndHost({ generation }, { era: hasKeys ? 'modern' : 'legacy' });
    expect((await call('list_revit_instances')).json.instances).toMatchObject([{ pid: host.pid, responding: true }]);
    expect((await call('get_context')).json.document.title).toBe('Clinic');

    const query = await call('run_query', {
      script: 'result = 1',
      inputs: { host: { result: { doors: 3 }, output: 'hi\n' } },
    });
    expect(query.json).toMatchObject({ status: 'ok', result: { doors: 3 }, output: 'hi\n', document: 'Clinic' });
    expect(Object.keys(query.json)).not.toContain('dialogs');
    const preview = await call('run_modify', { script: 'x = 1', title: 'Mark', dry_run: true });
    expect(preview.json).toMatchObject({ decision: 'rolled_back', changes: { modified_count: 1 } });
    const kept = await call('run_modify', { script: 'x = 1', title: 'Mark', timeout_s: 20 });
    expect(kept.json).toMatchObject({ status: 'ok', decision: 'committed', approval: 'auto' });
    expect(host.commits()).toBe(1);

    const { id, params } = host.requests('run').at(-1);
    expect(id).toMatch(/^req-[0-9a-f]{12}$/);
    expect(params).toMatchObject({ mode: 'modify', title: 'Mark', timeout_s: 20 });
    expect(runsSentTo(host).at(-1).script).toBe(`x = 1\n# pyrevit-tui ${id} attempt 1\n`);
    expect(params.document).toBe(hasKeys ? 'doc-1' : 'D:\\Jobs\\Clinic.rvt');
    expect(await show(kept.json.run_id)).toMatchObject({
      request_id: id,
      outcome: 'answered',
      safe_to_resend: false,
      script: 'x = 1',
    });
    expect((await call('get_run', { run_id: id })).json.changes.modified[0].id).toBe(412877);
  });

  test('a change never goes to a document that the user has switched to', async () => {
    const { host, call } = await agentAndHost({ generation });
    await call('get_context');
    await host.set({ active: 'Tower' });
    for (let tries = 0; tries < 2; tries++) {
      const { json } = await call('run_modify', { script: `x = ${tries}`, title: 'Mark' });
      if (!hasKeys) expect(json).toMatchObject({ error: 'document_changed', outcome: 'not_run' });
    }
    expect(host.events('committed').filter(({ document }) => document !== 'Clinic')).toEqual([]);
  });

  test('a link leads to its elements, and is stale once its document is not active', async () => {
    const { host, call } = await agentAndHost({ generation });
    const { link } = (await call('inspect_elements', { ids: [412877] })).json.elements[0];
    expect((await call('navigate_revit_link', { link })).json).toMatchObject({
      action: 'select',
      count: 1,
      zoomed: true,
    });
    expect(host.requests('show')[0].params.document).toEqual(
      hasKeys ? 'doc-1' : { title: 'Clinic', path: 'D:\\Jobs\\Clinic.rvt' },
    );
    await host.set({ active: 'Tower' });
    expect((await call('navigate_revit_link', { link })).json.error).toBe('stale_link');
  });

  test('a capture is an image, and says when the host ignored the camera', async () => {
    const { call } = await agentAndHost({ generation });
    const { content, json } = await call('capture_view', { view: '3d', eye: [0, 0, 5], target: [9, 9, 0] });
    expect(content[0]).toMatchObject({ type: 'image', mimeType: 'image/png' });
    expect(json.image_base64).toBeUndefined();
    expect(json.warning?.includes('eye, target') ?? false).toBe(generation === 'R');
  });

  test('a commit whose reply is lost is recovered from the record, not sent again', async () => {
    const { host, call } = await agentAndHost({ generation });
    for (const fault of [{ drop: 'after_commit', record_delay_ms: 100 }, { drop: 'queued' }, { cut_reply: true }]) {
      const { json } = await call('run_modify', change('wall()', { ...fault, result: 'made' }));
      expect(json).toMatchObject({ status: 'ok', decision: 'committed', result: 'made', recovered: true });
      expect(host.executions(json.request_id)).toBe(1);
    }
  });

  test('a busy Revit is tried again, and the refused attempt does not settle the next one', async () => {
    const { host, call, sandbox } = await agentAndHost({ generation });
    await host.next({ refuse: 'revit_busy' }, { drop: 'queued', delay_ms: 300 });
    const { json } = await call('run_modify', { script: 'wall()', title: 'Wall', document: 'clinic.rvt' });
    expect(json).toMatchObject({ decision: 'committed', recovered: true });
    expect(host.requests('run').map(({ id }) => id)).toEqual([json.request_id, json.request_id]);
    expect((await sandbox.run(['agent', 'runs', '--json'])).json).toHaveLength(1);
  });

  test('a session is requested only where hosts have them', async () => {
    const { call } = await agentAndHost({ generation, session: 'inactive' });
    const context = await call('get_context');
    expect(context.json.error).toBe(hasKeys ? 'session_inactive' : undefined);
    expect((await call('request_session', { reason: 'Audit doors' })).json.requested).toBe(hasKeys);
  });
});
