// The recorder in hosts written from pyRevit's contract. `npm run test:ironpython` runs this on the real engines.
import { readdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { inTransaction, ironPythons, READ_MARK, setMark } from '../frame/support.ts';
import { setSettings } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { createSandbox } from '../support/sandbox.ts';
import { startScriptedHost } from '../support/scripted-host.ts';

const real = ironPythons(process.env.VITEST_IRONPYTHON);
const engines = real.length > 0 ? real : [{ name: 'CPython' }];
const pairs = engines.flatMap((engine) => ['R', 'K'].map((generation) => ({ ...engine, generation })));

describe.each(pairs)('on $name with runner $generation', ({ name: _, ...options }) => {
  const sandbox = createSandbox();
  let [host, mcp, opened] = [undefined, undefined, 0];
  const call = async (tool, input = {}) => {
    const { json } = await mcp.call(tool, input);
    // On a busy machine a real engine can take longer to start than one call waits.
    return json.status === 'running' ? call('get_run', { run_id: json.request_id, wait_s: 45 }) : json;
  };
  const change = (script, more = {}) => call('run_modify', { script, ...more });
  const shown = async (id) => (await sandbox.run(['agent', 'show', id, '--json'])).json;
  const mark = async () => (await call('run_query', { script: READ_MARK })).result;
  const open = async (facts = {}, policy = 'auto') => {
    await host.set({ policy, documents: [{ title: `Model ${++opened}`, path: `D:\\Jobs\\${opened}.rvt`, ...facts }] });
    await call('get_context');
  };
  const dataFolder = () => {
    const days = path.join(sandbox.home, 'journal', 'v1', 'data');
    return path.join(days, readdirSync(days).at(-1));
  };
  beforeAll(async () => {
    [host, mcp] = await Promise.all([startScriptedHost(sandbox, options), connectMcp(sandbox)]);
  });
  afterAll(() => sandbox.dispose());

  test('one execution records each value exactly, and a revert puts it back', async () => {
    await open();
    const text = `Tür '李' "\`\\ \u{1F6AA}\n2027-01-02T03:04:05+02:00`;
    const script = inTransaction(
      'door.LookupParameter("Mark").Set("first")',
      'door.LookupParameter("Mark").Set(inputs["text"])',
    );
    const runs = host.requests().length;
    const reply = await change(script, { inputs: { text } });
    expect(
      host
        .requests()
        .slice(runs)
        .filter(({ method }) => method === 'run'),
    ).toHaveLength(1);
    expect(reply.record_note ?? reply.error ?? reply.changes.recorded).toEqual(['Mark, on 1 door']);
    const { change_record, script: kept } = await shown(reply.request_id);
    expect(kept).toBe(script);
    expect(change_record.elements).toMatchObject([
      { id: 412877, mark: text, values: [{ before: 'D-412877', after: text }] },
    ]);
    expect(await call('revert_run', { run_id: reply.request_id })).toMatchObject({ decision: 'committed', cannot: [] });
    expect(await mark()).toBe('D-412877');
  });

  test('what is deleted is named, and what is added is deleted only when asked', async () => {
    await open();
    const { request_id } = await change(
      inTransaction('doc.Delete(door.Id)', 'DB.FamilyInstance.Create(doc).LookupParameter("Mark").Set("N")'),
    );
    expect((await shown(request_id)).change_record.elements).toMatchObject([
      { change: 'added', mark: 'N' },
      { change: 'deleted', id: 412877, category: 'Doors', mark: 'D-412877' },
    ]);
    expect(await call('revert_run', { run_id: request_id })).toMatchObject({
      decision: 'nothing_sent',
      added_and_left: 1,
      cannot: [{ id: 412877 }],
    });
    expect((await call('revert_run', { run_id: request_id, delete_added: true })).reverted).toEqual(['1 door deleted']);
  });

  test('a write that cannot be followed is not guessed, and is known after a preview', async () => {
    await open();
    const hidden = inTransaction('getattr(door.LookupParameter("Mark"), "Se" + "t")(inputs["text"])');
    const blind = await change(hidden, { inputs: { text: 'one' } });
    expect(blind.changes.recorded).toEqual(['1 door modified: what changed is not known']);
    expect((await call('revert_run', { run_id: blind.request_id })).cannot).toMatchObject([
      { reason: 'what changed is not known' },
    ]);

    const values = [{ name: 'Mark', before: 'one', after: 'two' }];
    const preview = await change(hidden, { inputs: { text: 'two' }, dry_run: true, diff: true });
    expect(preview).toMatchObject({
      decision: 'rolled_back',
      changes: { modified_count: 1 },
      diff: { elements: [{ touched: true, values }] },
    });
    const { change_record } = await shown((await change(hidden, { inputs: { text: 'two' } })).request_id);
    expect(change_record).toMatchObject({
      elements: [{ values }],
      preview: { request_id: preview.request_id, differences: [] },
    });
  });

  test("an error shows the script's own line", async () => {
    await open();
    const { error } = await change(inTransaction('door.LookupParameter("Mark").Set(1 / 0)'));
    expect(error.traceback).toMatch(/line 4, .*\n +door.LookupParameter\("Mark"\).Set\(1 \/ 0\)\n/);
  });

  test('while Revit asks, the record and the output are there, and it is known to be asking', async () => {
    await open({}, 'ask');
    const gate = path.join(sandbox.root, `gate-${opened}`);
    onTestFinished(() => writeFileSync(gate, ''));
    const waiting = change(
      `import os, time\nprint("half way")\nwhile not os.path.exists(inputs["gate"]): time.sleep(0.02)\n${setMark('New')}`,
      { inputs: { gate } },
    );
    const latest = async () => shown((await sandbox.run(['agent', 'runs', '--json'])).json[0].request_id);
    await expect.poll(latest, { timeout: 30_000 }).toMatchObject({
      output_so_far: expect.stringMatching(/^half way\s+$/),
      verdict: 'Running. Do not send it again.',
    });
    writeFileSync(gate, '');
    await expect
      .poll(latest, { timeout: 30_000 })
      .toMatchObject({ waiting: 'keep_discard', change_record: { elements: [{ values: [{ after: 'New' }] }] } });
    await host.answer('discard');
    const { request_id } = await waiting;
    expect((await call('revert_run', { run_id: request_id })).error).toBe('not_revertible');
    expect(JSON.stringify(await call('get_run', { element: 412877 }))).not.toContain(request_id);
  });

  test('a rollback that did not hold offers a revert, which works', async () => {
    await open({ workshared: true });
    const failed = await change(`${setMark('Stuck')}1 / 0`);
    expect([failed.alarm, failed.note]).toEqual([
      expect.stringContaining('CHANGES REMAIN'),
      expect.stringContaining('revert_run'),
    ]);
    const reverted = await call('revert_run', { run_id: failed.request_id });
    expect(reverted.decision).toBe('committed');
    expect(await mark()).toBe('D-412877');
    const { verdict, alarm, safe_to_resend } = await shown(failed.request_id);
    expect([verdict, alarm, safe_to_resend]).toEqual([
      expect.stringContaining(`${reverted.request_id} later put back all`),
      undefined,
      false,
    ]);
  });

  test('the alarm stands where Revit may have kept a value from between two transactions', async () => {
    await open({ workshared: true });
    const first = inTransaction(
      ...['Mark', 'Comments'].map((name) => `door.LookupParameter("${name}").Set("For now")`),
    );
    const failed = await change(`${first}${setMark('D-412877')}1 / 0`);
    expect((await call('revert_run', { run_id: failed.request_id })).summary).toContain('That may not be all');
    expect([await mark(), (await shown(failed.request_id)).alarm]).toEqual([
      'For now',
      expect.stringContaining('CHANGES REMAIN'),
    ]);
  });

  test('the alarm stands while a revert has left a part', async () => {
    await open({ workshared: true });
    const failed = await change(`${inTransaction('DB.FamilyInstance.Create(doc)')}${setMark('Stuck')}1 / 0`);
    await call('revert_run', { run_id: failed.request_id });
    expect(await shown(failed.request_id)).toMatchObject({
      alarm: expect.stringContaining('CHANGES REMAIN'),
      verdict: expect.stringMatching(/^req-\w+ has put back a part/),
    });
  });

  test('a record that cannot be written, is damaged or is switched off costs the run nothing', async () => {
    await open();
    const spoil = 'import os\nos.mkdir(__frame__.job["features"][-1][1]["file"])\n';
    expect(await change(spoil + setMark('A'))).toMatchObject({
      decision: 'committed',
      record_note: expect.stringContaining('could not be recorded'),
    });

    const { request_id } = await change(setMark('B'));
    writeFileSync(path.join(dataFolder(), `${request_id}.changes.json`), '{"version":1,');
    expect((await sandbox.run(['agent', 'show', request_id])).stdout).toMatch(/412877[\s\S]*is damaged/);
    expect((await call('revert_run', { run_id: request_id })).error).toBe('not_revertible');

    setSettings(sandbox, { record_changes: false });
    const off = await change(setMark('C'));
    expect(readdirSync(dataFolder()).filter((name) => name.startsWith(off.request_id))).toEqual([
      `${off.request_id}.jsonl`,
    ]);
    expect(host.requests().at(-1).params.script).not.toContain('__note_');
    expect(await mark()).toBe('C');
  });
});
