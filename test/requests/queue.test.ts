import { expect, test } from 'vitest';
import { readEntry } from '../../src/requests/journal.ts';
import { agentAndHost, change, setSettings } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';

const atOnce = { args: ['--wait=0'] };
const untilWaiting = (id: string, waiting: string) => expect.poll(() => readEntry(id)?.waiting).toBe(waiting);
const collect = async (call, run_id: string) => (await call('get_run', { run_id, wait_s: 50 })).json;

test('processes take turns first come, first served, and each is told whom it is behind', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'R' }, { ...atOnce, name: 'first' });
  const others = await Promise.all(['b', 'c', 'd'].map((name) => connectMcp(sandbox, { ...atOnce, name })));
  await call('run_query', { script: 'slow', title: 'Slow audit', inputs: { host: { hold: true } } });
  await host.waitFor('started');
  const ids = [];
  for (const { call } of [...others, ...others]) {
    ids.push((await call('run_query', { script: 'quick' })).json.request_id);
    await untilWaiting(ids.at(-1), 'turn');
  }
  expect((await call('get_run', { run_id: ids[2] })).json.verdict).toMatch(
    /behind "Slow audit" \(req-\w+, from first\) and 2 more/,
  );
  await host.release();
  expect((await collect(call, ids.at(-1))).status).toBe('ok');
  expect(
    host
      .requests('run')
      .slice(1)
      .map(({ id }) => id),
  ).toEqual(ids);
});

test('a killed holder loses its turn, and what a killed server had queued never runs', async () => {
  const { sandbox, host, mcp, call, show } = await agentAndHost({ generation: 'D' }, atOnce);
  const survivor = await connectMcp(sandbox, atOnce);
  const sent = (await call('run_modify', change('sent', { hold: true }))).json.request_id;
  await host.waitFor('started');
  const queued = (await call('run_modify', change('queued'))).json.request_id;
  const behind = (await survivor.call('run_query', { script: 'behind' })).json.request_id;
  await untilWaiting(behind, 'turn');
  process.kill(mcp.pid, 'SIGKILL');
  await host.waitFor('request', { which: behind });
  expect(await show(sent)).toMatchObject({ outcome: 'running', safe_to_resend: false });

  await host.release();
  expect((await collect(survivor.call, behind)).status).toBe('ok');
  expect(await show(sent)).toMatchObject({ outcome: 'answered', decision: 'committed', recovered: true });
  expect(await show(queued)).toMatchObject({ outcome: 'not_sent', safe_to_resend: true });
  expect(host.executions('queued')).toBe(0);
});

test('a request that is cancelled while it waits never runs, and one that has started cannot be stopped', async () => {
  const { sandbox, host, call } = await agentAndHost();
  const started = call('run_modify', change('started', { hold: true }));
  const { id } = await host.waitFor('started');
  const byClient = new AbortController();
  const first = call('run_modify', change('by client'), { signal: byClient.signal }).catch(() => 'aborted');
  const second = call('run_modify', change('by person'));
  const queued = async () => (await sandbox.run(['agent', 'runs', '--status=queued', '--json'])).json;
  await expect.poll(queued).toHaveLength(2);
  byClient.abort();
  await expect.poll(queued).toHaveLength(1);

  expect((await sandbox.run(['agent', 'cancel', (await queued())[0].request_id])).stdout).toContain('Withdrawn');
  expect(await sandbox.run(['agent', 'cancel', id, '--json'])).toMatchObject({
    code: 1,
    json: { result: 'not_stoppable' },
  });
  expect((await second).json).toMatchObject({ error: 'cancelled', outcome: 'not_sent' });
  await host.release();
  expect([await first, (await started).json.decision]).toEqual(['aborted', 'committed']);
  expect(host.executions()).toBe(1);
});

test('a pause holds every client until resume, and the document is checked again afterwards', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'S' }, atOnce);
  await sandbox.run(['agent', 'pause']);
  const held = (await call('run_query', { script: 'held' })).json.request_id;
  await untilWaiting(held, 'paused');
  const person = sandbox.start(['agent', 'run', sandbox.write('a.py', 'x = 1'), '--mode=modify']);
  await expect.poll(() => person.output.stderr).toContain('paused');
  expect((await sandbox.run(['agent', 'status'])).stdout).toMatch(/PAUSED/);
  expect(host.executions()).toBe(0);

  await host.set({ active: 'Tower' });
  await sandbox.run(['agent', 'resume']);
  expect((await collect(call, held)).status).toBe('ok');
  expect(await person.ended).toMatchObject({ code: 3, json: { error: 'document_changed' } });
  expect(host.executions()).toBe(1);
});

test("pause --session pauses Revit's own session, which resume does not lift", async () => {
  const { sandbox, call } = await agentAndHost({ generation: 'K' });
  expect((await sandbox.run(['agent', 'pause', '--session', '--json'])).json.sessions).toMatchObject([
    { paused: true },
  ]);
  await sandbox.run(['agent', 'resume']);
  expect((await call('get_context')).json).toMatchObject({
    error: expect.stringMatching(/^paused_by/),
    outcome: 'not_run',
  });
});

test('a dialog that keeps Revit busy is named, and the request is not_run once the retries are used up', async () => {
  const { sandbox, host, call, show } = await agentAndHost({ dialog: 'Save reminder', busyAfterMs: 50 });
  setSettings(sandbox, { retry_seconds: 2 });
  const { json } = await call('run_query', { script: 'x' });
  expect(json).toMatchObject({
    error: 'revit_busy',
    outcome: 'not_run',
    message: expect.stringContaining('Save reminder'),
  });
  expect(host.requests('run').length).toBeGreaterThan(1);
  expect(await show(json.request_id)).toMatchObject({ outcome: 'not_run', safe_to_resend: true });
});

test('the document is checked within every attempt, which needs no trip of its own', async () => {
  const { host, call } = await agentAndHost({ generation: 'R' });
  await host.next({ refuse: 'revit_busy', afterwards: { active: 'Tower' } });
  await call('get_context');
  expect((await call('run_modify', change())).json).toMatchObject({ error: 'document_changed', outcome: 'not_run' });
  expect(host.requests().map(({ method }) => method)).toEqual(['get_context', 'run', 'run', 'get_context']);
  expect([host.requests().at(-1).params.keep_changes, host.executions()]).toEqual([true, 0]);
});
