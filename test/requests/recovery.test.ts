import { describe, expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';

const atOnce = { args: ['--wait=0'] };

describe('an answer that does not come', () => {
  test.each([
    ['S', 'after_start'],
    ['D', 'at_prompt'],
  ])('Revit %s dying %s is said to be so, and not safe to assume either way', async (generation, die) => {
    const { call, show } = await agentAndHost({ generation, policy: 'ask' });
    const { json } = await call('run_modify', change('x', { die }));
    expect(json).toMatchObject({
      error: 'revit_died',
      outcome: 'unknown',
      message: expect.stringContaining('not safe to assume'),
    });
    expect(await show(json.request_id)).toMatchObject({ outcome: 'unknown', safe_to_resend: false });
  });

  test('a run that an older host provably never started is not_run, and still is not sent again', async () => {
    const { host, call } = await agentAndHost({ generation: 'S' });
    await call('run_query', { script: 'earlier' });
    expect((await call('run_modify', change('x', { drop: 'before_start' }))).json).toMatchObject({
      outcome: 'not_run',
      safe_to_resend: true,
    });
    expect(host.requests('run')).toHaveLength(2);
  });

  test('on a host that may ask before it records, a missing record leaves it unknown until the record comes', async () => {
    const { host, call, show } = await agentAndHost({ generation: 'D' });
    await host.next({ refuse: 'revit_busy' }, { drop: 'queued', settings_prompt: true });
    const again = () => call('run_modify', { script: 'x', document: 'Clinic' });
    const { request_id, ...first } = (await again()).json;
    expect(first).toMatchObject({ outcome: 'unknown', safe_to_resend: false });
    expect((await again()).json).toMatchObject({ outcome: 'unknown', joined: true, request_id });

    await host.release();
    await host.waitFor('finished');
    expect(await show(request_id)).toMatchObject({ outcome: 'answered', decision: 'committed' });
    expect((await again()).json).toMatchObject({ decision: 'committed', joined: true });
    expect(host.executions()).toBe(1);
  });

  test('silence ends as unknown, while a change at the prompt outlasts every timeout', async () => {
    // No Python, which could not even start within that timeout.
    const { sandbox, host, call } = await agentAndHost({ generation: 'D', python: undefined }, atOnce);
    const prompted = (await call('run_modify', { ...change('x', { prompt: 'wait' }), timeout_s: 0.1 })).json.request_id;
    await host.waitFor('prompt');
    const silent = await startScriptedHost(sandbox, { year: 2024 });
    await silent.always({ silent: true });
    const lost = await sandbox.run(['agent', 'run', '-', '--revit=2024', '--timeout=2', '--mode=modify'], {
      input: 'x',
    });
    expect(lost).toMatchObject({ code: 4, json: { error: 'no_answer', outcome: 'unknown' } });

    expect((await call('get_run', { run_id: prompted })).json).toMatchObject({
      status: 'running',
      waiting: 'keep_discard',
    });
    await host.answer('discard');
    expect((await call('get_run', { run_id: prompted, wait_s: 50 })).json).toMatchObject({
      status: 'rejected',
      decision: 'discarded',
    });
  });

  test('a hung run is unknown until its record appears; garbled and withheld replies are read from the record', async () => {
    const { host, call, show } = await agentAndHost({ generation: 'D' });
    const { json } = await call('run_modify', change('hung', { hung: true }));
    expect(json).toMatchObject({ error: 'run_hung', outcome: 'unknown' });
    await host.release();
    await expect.poll(async () => (await show(json.request_id)).outcome).toBe('answered');
    for (const fault of [
      { reply_text: '<html>' },
      { reply_text: '{"id":"other","result":{}}' },
      { silent: 'after_record' },
    ]) {
      expect((await call('run_modify', change('x', fault))).json).toMatchObject({
        decision: 'committed',
        recovered: true,
      });
    }
  });
});

describe('long calls and repeats', () => {
  test('a long run answers running with its id, and its result is there after the server restarts', async () => {
    const { sandbox, host, mcp, call } = await agentAndHost({ generation: 'R' }, atOnce);
    const { json } = await call('run_modify', change('x', { hold: true, result: 'report' }));
    expect(json.status).toBe('running');
    await host.waitFor('started');
    expect((await call('get_run', { run_id: json.request_id })).json.verdict).toContain('does not say which');
    await mcp.close();
    const restarted = await connectMcp(sandbox);
    const collected = restarted.call('get_run', { run_id: json.request_id, wait_s: 50 });
    await host.release();
    expect((await collected).json).toMatchObject({ status: 'ok', decision: 'committed', result: 'report' });
  });

  test('a client that gave up was told the id, and its repeat joins; after delivery the same call is new', async () => {
    const { host, call } = await agentAndHost({ generation: 'D' });
    await host.next({ prompt: 'wait' });
    const wall = (more = {}, options = {}) =>
      call('run_modify', { script: 'wall()', document: 'Clinic', inputs: { a: 1, b: 2 }, ...more }, options);
    const givingUp = new AbortController();
    const messages = [];
    const gaveUp = wall({}, { signal: givingUp.signal, onprogress: ({ message }) => messages.push(message) }).catch(
      () => {},
    );
    const { id } = await host.waitFor('prompt');
    await expect.poll(() => messages[0]).toContain(id);
    givingUp.abort();
    await gaveUp;
    await call('list_revit_instances');
    await host.answer('keep');

    expect((await wall({ title: 'Again', inputs: { b: 2, a: 1 } })).json).toMatchObject({
      request_id: id,
      joined: true,
      decision: 'committed',
    });
    expect(host.commits()).toBe(1);
    expect((await wall()).json.joined).toBeUndefined();
    expect(host.commits()).toBe(2);
  });

  test('run_again, another client or another document makes a new request', async () => {
    const { sandbox, host, call } = await agentAndHost({ generation: 'K', documents: ['Clinic', 'Tower'] }, atOnce);
    const other = await connectMcp(sandbox, { ...atOnce, name: 'other' });
    await host.next({ hold: true });
    const ids = [];
    for (const [caller, more] of [
      [call, {}],
      [call, {}],
      [call, { run_again: true }],
      [other.call, {}],
      [call, { document: 'Tower' }],
    ]) {
      ids.push((await caller('run_modify', { script: 'wall()', document: 'Clinic', ...more })).json.request_id);
    }
    expect(ids.map((id) => ids.indexOf(id))).toEqual([0, 0, 2, 3, 4]);
  });

  test('a look whose answer the agent never got does not move its next change to another document', async () => {
    const { sandbox, host, call } = await agentAndHost({}, atOnce);
    const collect = ({ json }) => call('get_run', { run_id: json.request_id, wait_s: 50 });
    await sandbox.run(['agent', 'pause']);
    const seen = await call('get_context');
    await sandbox.run(['agent', 'resume']);
    await collect(seen);
    await host.set({ active: 'Tower' });
    await host.next({ method: 'get_context', delay_ms: 300 });
    await call('get_context');
    await host.waitFor('replied', { count: 2 });
    await sandbox.run(['agent', 'status']);
    const { json } = await call('run_modify', { script: 'x' });
    expect((await collect({ json })).json.error_type).toBe('document_changed');
  });

  test('a cancellation that follows a "running" answer withdraws nothing', async () => {
    const { sandbox, host, mcp, call } = await agentAndHost({}, { ...atOnce, era: 'legacy' });
    await sandbox.run(['agent', 'pause']);
    const { request_id } = (await call('run_modify', change())).json;
    for (const requestId of [0, 1, 2])
      await mcp.client.notification({ method: 'notifications/cancelled', params: { requestId } });
    await sandbox.run(['agent', 'resume']);
    expect((await call('get_run', { run_id: request_id, wait_s: 50 })).json.decision).toBe('committed');
    expect(host.commits()).toBe(1);
  });
});
