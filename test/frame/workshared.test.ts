// A live workshared model, as agents and people meet it.
import { rmSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { launcherFor } from '../../src/workflows/buttons/launcher.ts';
import { agentAndHost, runsSentTo } from '../support/agent.ts';
import { openTerminal } from '../support/terminal.ts';
import { writeBundle } from '../workflows/support.ts';
import { READ_MARK, setMark } from './support.ts';

const start = async (generation = 'R') => {
  const documents = ['Clinic', 'Tower'].map((title) => ({ title, workshared: true }));
  const world = await agentAndHost({ generation, documents });
  await world.call('get_context');
  const change = async (script, more) => (await world.call('run_modify', { script, title: 'Mark', ...more })).json;
  const mark = async () => (await world.call('run_query', { script: READ_MARK })).json.result;
  return { ...world, change, mark };
};

describe.each(['R', 'K'])('on generation %s', (generation) => {
  test('a dry run is refused on every road, and is safe to send again', async () => {
    const { sandbox, call, change, mark, show } = await start(generation);
    const refused = await change(setMark('x'), { dry_run: true });
    expect(refused).toMatchObject({ error: 'preview_unsafe', outcome: 'not_run' });
    expect(refused.message).toMatch(/query that only reads.*Only a person/);
    expect((await show(refused.request_id)).safe_to_resend).toBe(true);
    writeBundle(sandbox, 'Mark', 'agent:\n  expose: true\n  mode: modify\n', setMark('x'));
    expect((await call('run_command', { command: 'Mark', dry_run: true })).json.error).toBe('preview_unsafe');
    const byHand = await sandbox.run(['agent', 'run', '-', '--mode=dry_run', '--diff'], { input: setMark('x') });
    expect(byHand).toMatchObject({ code: 3, json: { error: 'preview_unsafe' } });
    expect(await mark()).toBe('D-412877');
  });

  test('what outlives a Discard raises the alarm, and a rollback that held does not', async () => {
    const { sandbox, host, change, mark, show } = await start(generation);
    await host.next({ prompt: 'discard' });
    const survived = await change(setMark('kept'));
    expect(await mark()).toBe('kept');
    expect(survived.alarm).toMatch(/^CHANGES REMAIN.*412877/);
    expect(survived.rollback.elements).toMatchObject([{ id: 412877, category: 'Doors' }]);
    expect(await show(survived.request_id)).toMatchObject({ safe_to_resend: false, run_id: survived.run_id });

    const held = await change(`${setMark('lost')}1 // 0`);
    expect([held.alarm, held.rollback]).toEqual([undefined, { outcome: 'held' }]);
    expect((await show(held.request_id)).verdict).toContain('the model is unchanged');
    const history = (await sandbox.run(['agent', 'runs', '--json'])).json;
    expect(history.filter(({ client }) => client === 'other')).toEqual([]);
  });
});

test('a rollback that could not be checked is never called unchanged', async () => {
  const { host, change, show } = await start();
  await host.next({ drop: 'after_record' });
  const recovered = await change(`${setMark('a')}1 // 0`);
  await host.next({}, { refuse: 'revit_busy' });
  const refused = await change(`${setMark('b')}1 // 0`);
  for (const { alarm, request_id } of [recovered, refused]) {
    expect(alarm).toMatch(/^ROLLBACK NOT CHECKED/);
    expect((await show(request_id)).verdict).not.toContain('unchanged');
  }
});

test('a run that committed nothing needs no check, and a reply says nothing of worksharing', async () => {
  const { host, change } = await start();
  const reply = await change('1 // 0');
  expect([reply.alarm, reply.workshared, reply.rollback, runsSentTo(host).length]).toEqual([...Array(3), 1]);
});

test('a person allows dry runs in one model, and forbids them again', async () => {
  const { sandbox, host, change } = await start();
  const preview = (document) => change(setMark('x'), { dry_run: true, document });
  await preview('Clinic');
  const waiting = async () => (await sandbox.run(['approvals', '--json'])).json;
  await expect.poll(waiting).toMatchObject([{ kind: 'previews', title: expect.stringContaining('Clinic') }]);
  expect((await sandbox.run(['agent', 'previews', 'allow'])).code).not.toBe(0);

  const terminal = openTerminal(sandbox, ['approvals', 'approve', (await waiting())[0].id]);
  await terminal.see('[y/N]');
  terminal.type('y\r');
  await expect.poll(async () => (await sandbox.run(['agent', 'previews'])).stdout).toContain('Clinic.rvt');
  expect(await preview('Clinic')).toMatchObject({ status: 'ok', alarm: expect.stringMatching(/^CHANGES REMAIN/) });
  await host.set({ active: 'Tower' });
  expect((await preview('Tower')).error).toBe('preview_unsafe');

  const direct = openTerminal(sandbox, ['agent', 'previews', 'allow']);
  await direct.see('[y/N]');
  direct.type('y\r');
  await direct.see('Tower.rvt, until');
  expect((await preview('Tower')).status).toBe('ok');
  expect((await sandbox.run(['agent', 'previews', 'forbid', '--json'])).json.ended).toHaveLength(2);
  expect((await preview('Tower')).error).toBe('preview_unsafe');
});

test('a refusal whose answer was lost is recovered as one', async () => {
  const { host, change } = await start();
  await host.set({ active: 'Tower' });
  await host.next({ drop: 'after_record' });
  expect(await change(setMark('x'))).toMatchObject({ error: 'document_changed', safe_to_resend: true });
});

test("with no copy of ours, the host's record shows the caller's script, error and line", async () => {
  const { sandbox, call, show } = await start();
  const script = 'text = """\n    a\n"""\nraise ValueError(text)';
  const { request_id } = (await call('run_query', { script, inputs: { a: 1 } })).json;
  rmSync(path.join(sandbox.home, 'journal', 'v1', 'data'), { recursive: true });
  const shown = await show(request_id);
  expect([shown.script, shown.request.inputs]).toEqual([script, { a: 1 }]);
  expect(shown.response.error.traceback).toContain('line 4,');
});

test('a frame that was deleted is put back', async () => {
  const { sandbox, mark } = await start();
  await mark();
  rmSync(path.join(sandbox.home, 'frame'), { recursive: true });
  const run = await sandbox.run(['agent', 'run', '-', '--mode=dry_run'], { input: 'pass' });
  expect(run.json.error).toBe('preview_unsafe');
});

describe('a saved button', () => {
  const click = async (sandbox, mode, approved) => {
    const file = sandbox.write('button/script.py', launcherFor('ironpython'));
    sandbox.write('button/approved.py', approved);
    sandbox.write('button/pyrevit-tui.json', JSON.stringify({ name: 'Count', mode, inputs: {} }));
    const input = `exec(open(inputs["file"]).read(), {"__file__": inputs["file"], "__revit__": uiapp})`;
    const inputs = `--inputs=${JSON.stringify({ file })}`;
    return (await sandbox.run(['agent', 'run', '-', '--mode=modify', inputs], { input })).json;
  };

  test('that only reads cannot change the model', async () => {
    const { sandbox, host, mark } = await start();
    const { error } = await click(sandbox, 'query', setMark('x'));
    expect([error.type, host.commits(), await mark()]).toEqual(['InvalidOperationException', 0, 'D-412877']);
  });

  test('that fails after a commit names what may remain, and otherwise says nothing', async () => {
    const { sandbox, mark, call } = await start();
    expect((await click(sandbox, 'modify', `${setMark('x')}1 // 0`)).output).toMatch(/^CHECK THE MODEL.*: 412877\n$/);
    expect(await mark()).toBe('x');
    for (const approved of ['1 // 0', setMark('y')]) expect((await click(sandbox, 'modify', approved)).output).toBe('');
    expect((await call('run_query', { script: 'result = app.DocumentChanged.handlers' })).json.result).toEqual([]);
  });
});
