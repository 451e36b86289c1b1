import { appendFileSync, copyFileSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { frameRun } from '../../src/frame/frame.ts';
import { installFrame } from '../../src/frame/install.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';
import { inTransaction, practiceWorld, WALLS } from './support.ts';

describe('on the practice host', () => {
  const world = practiceWorld();
  const { sandbox, call } = world;
  const sample = packagePath('samples', 'sample-building.ifc');
  const broken = sandbox.write('Job [A]/b broken.ifc', 'not a model');
  for (const name of ['a Türen.ifc', 'c.IFC']) copyFileSync(sample, path.join(sandbox.cwd, 'Job [A]', name));
  const openDocuments = () => world.host.query('result = [each.Title for each in app.Documents]');

  test('each model is given as doc and closed, and one failure does not stop the rest', async () => {
    const script = sandbox.write('count.py', `${WALLS}result = {"title": doc.Title, "walls": len(walls), "ui": uidoc}`);
    const run = await sandbox.run([
      'agent',
      'batch',
      script,
      'Job [A]/*.ifc',
      '--revit=practice',
      '--csv=out.csv',
      '--jsonl=out.jsonl',
    ]);
    expect(run).toMatchObject({ code: 1, stderr: expect.stringContaining('2 of 3 models ok. 1 failed.') });
    const rows = readFileSync(path.join(sandbox.cwd, 'out.jsonl'), 'utf8')
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line));
    const walls = await world.host.query(`${WALLS}result = len(walls)`);
    expect(rows).toMatchObject([
      { status: 'ok', result: { title: 'a Türen', walls, ui: null } },
      { status: 'error', model: broken },
      { status: 'ok', result: { title: 'c', walls } },
    ]);
    expect(readFileSync(path.join(sandbox.cwd, 'out.csv'), 'utf8')).toMatch(
      /^\uFEFFmodel,status,error,title,walls,ui,"Source: .*not Revit.*\r\n/,
    );
    const shown = await sandbox.run(['agent', 'show', rows[0].request_id, '--json']);
    expect(shown.json.response.closed_documents).toEqual([]);
    expect(await openDocuments()).toEqual(['sample-building']);
  });

  test('elements in a result outlive the close, and a model that the user has open stays open', async () => {
    const { results } = await call('batch_run', {
      script: `${WALLS}result = walls[0]`,
      models: ['Job [A]/c.IFC', sample],
    });
    expect(results).toMatchObject([{ result: { category: 'Walls' } }, { status: 'ok', already_open: true }]);
    expect(await openDocuments()).toEqual(['sample-building']);
  });

  test('a large result or error hides no other model', async () => {
    const script = 'result = "x" * 400000\nif doc.Title == "c": raise ValueError(result)';
    const reply = await call('batch_run', { script, models: ['Job [A]/a*', 'Job [A]/c.IFC'] });
    expect(reply.results).toMatchObject([{ error: { type: 'ValueError' } }, { status: 'ok', result_truncated: true }]);
    expect(readFileSync(reply.jsonl, 'utf8')).toContain('x'.repeat(400_000));
  });

  test('a workshared model is opened detached', async () => {
    // No IFC file is workshared, so this one is said to be.
    const PRETEND = `from types import SimpleNamespace as Stub
real_app, real_info = app, DB.BasicFileInfo
def open_file(path, options):
    DB.BasicFileInfo = real_info
    print(options.DetachFromCentralOption)
    return real_app.OpenDocumentFile(path, options)
app = Stub(Documents=app.Documents, OpenDocumentFile=open_file)
DB.BasicFileInfo = Stub(Extract=lambda path: Stub(IsWorkshared=True))
`;
    const features = { model: path.join(sandbox.cwd, 'Job [A]', 'c.IFC') };
    const { script, inputs } = await frameRun({ script: 'pass', mode: 'query', features }, installFrame());
    const response = await world.host.run(PRETEND + script, { inputs });
    expect(response).toMatchObject({ status: 'ok', output: 'DetachAndPreserveWorksets\n' });
  });

  test("pyRevit's own revit.doc is the batch's model, for that run only", async () => {
    const script = 'from pyrevit import revit\nresult = revit.doc.Title';
    expect((await call('batch_run', { script, models: ['Job [A]/c.IFC'] })).results[0].result).toBe('c');
    expect(await world.host.query(script)).toBe('sample-building');
  });

  test.each([
    [WALLS + inTransaction('doc.Delete(walls[0].Id)'), 'other_document_modified', 900],
    ['t = DB.Transaction(doc, "a")\nt.Start()\n1 / 0', 'ZeroDivisionError', 900],
    ['while True: pass', 'timeout', 2],
  ])('%j fails its model as %s, which is closed all the same', async (script, type, timeout_s) => {
    const { results } = await call('batch_run', { script, models: ['Job [A]/c.IFC'], timeout_s });
    expect(results[0].error.type).toBe(type);
    expect(await openDocuments()).toEqual(['sample-building']);
  });

  test.each([
    [{ script: 'from pyrevit import revit\nresult = revit.uidoc.Document.Title' }, /active model/],
    [{ models: ['Job [A]/*.rvt'] }, /No model matches/],
    [{ models: ['missing.ifc'] }, /does not exist/],
    [{ models: ['count.py'] }, /not a model/],
  ])('%j is refused before anything runs', async (input, message) => {
    expect((await call('batch_run', { script: 'pass', models: [sample], ...input })).message).toMatch(message);
  });
});

describe('on scripted hosts', () => {
  const setUp = async (amount, hosts = [{}]) => {
    const sandbox = testSandbox();
    const models = Array.from({ length: amount }, (_, index) => sandbox.write(`m/${index}.rvt`, ''));
    sandbox.write('m/0.0001.rvt', 'a backup');
    sandbox.write('q.py', 'result = 1');
    const started = await Promise.all(
      hosts.map((options) => startScriptedHost(sandbox, { generation: 'S', ...options })),
    );
    const start = (...more) => sandbox.start(['agent', 'batch', 'q.py', 'm', '--json', ...more]);
    const opened = (host) =>
      host.requests('run').flatMap(({ params }) => new Map(params.inputs.__frame__.features).get('model') ?? []);
    return { sandbox, models, hosts: started, host: started[0], start, opened };
  };

  test('a killed batch resumes without redoing finished models, unless they have changed', async () => {
    const { sandbox, models, host, start, opened } = await setUp(5);
    await host.next({}, {}, { hold: true });
    const first = start();
    await host.waitFor('held');
    expect((await start().ended).json.error).toBe('batch_running');
    first.kill('SIGKILL');
    await first.ended;
    await host.release();
    const history = (await sandbox.run(['agent', 'runs', '--json'])).json;
    expect(history).toContainEqual(
      expect.objectContaining({ method: 'batch', outcome: 'unknown', safe_to_resend: true }),
    );
    utimesSync(models[1], 5, 5);
    const batches = path.join(sandbox.home, 'batches', 'v1');
    appendFileSync(path.join(batches, readdirSync(batches)[0], 'ledger.jsonl'), '\n{"stamp":"cut sh');

    const second = await start().ended;
    expect([second.code, second.json]).toMatchObject([0, { status: 'ok', ok: 5, resumed: 1 }]);
    expect(second.json.results.map(({ model }) => model)).toEqual(models);
    expect(opened(host).slice(3)).toEqual(models.slice(1));
    expect((await start().ended).json.resumed).toBe(0);
  });

  test('a resumed batch reads a model again that is open in Revit, where it may have been edited', async () => {
    const { models, host, start } = await setUp(3);
    await host.next({}, {}, { error: 'KeyError' });
    expect((await start().ended).json).toMatchObject({ ok: 2, failed: 1 });
    await host.set({ documents: [{ title: '0', path: models[0] }] });
    expect((await start().ended).json).toMatchObject({ ok: 3, resumed: 1 });
  });

  test("results replace our own file, and another's only when told to", async () => {
    const { sandbox, start } = await setUp(1);
    const theirs = sandbox.write('report.csv', 'my notes');
    expect((await start('--csv=report.csv').ended).json.error).toBe('file_exists');
    expect(readFileSync(theirs, 'utf8')).toBe('my notes');
    expect((await start('--csv=report.csv', '--overwrite').ended).code).toBe(0);
    expect((await start('--csv=report.csv').ended).json).toMatchObject({ status: 'ok', csv: theirs });
  });

  test('the hosts that are named share the work, and the rest is finished when one dies', async () => {
    const { hosts, start, opened } = await setUp(6, [{ year: 2024 }, { year: 2025 }, { year: 2026 }]);
    expect((await start().ended).json.error).toBe('ambiguous_revit');
    await hosts[0].next({ die: 'after_start' });
    const { code, json } = await start('--revit=2024,2025').ended;
    expect([code, json]).toMatchObject([1, { status: 'error', ok: 5, failed: 1 }]);
    expect(hosts.map((host) => opened(host).length)).toEqual([1, 5, 0]);
    expect((await start('--revit=2025').ended).json).toMatchObject({ status: 'ok', resumed: 5 });
  });

  test('a model that crashes Revit is tried last the next time', async () => {
    const { sandbox, models, host, start, opened } = await setUp(3);
    await host.next({ die: 'after_start' });
    expect((await start().ended).json).toMatchObject({ status: 'interrupted', failed: 1, ok: 0 });
    const restarted = await startScriptedHost(sandbox, { generation: 'S' });
    await start().ended;
    expect(opened(restarted)).toEqual([models[1], models[2], models[0]]);
  });

  test('a running batch says how far it is, in progress and to any process', async () => {
    const { sandbox, host } = await setUp(3);
    const { call } = await connectMcp(sandbox);
    await host.next({}, { hold: true });
    let message = '';
    const onprogress = (progress) => {
      message = progress.message;
    };
    const reply = call('batch_run', { script: 'result = 1', models: ['m'] }, { onprogress });
    await vi.waitUntil(() => message.includes('1 of 3 models done.'), { timeout: 40_000 });
    const other = await connectMcp(sandbox, { era: 'legacy' });
    const { json } = await other.call('get_run', { run_id: message.split(':')[0] });
    expect(json).toMatchObject({ status: 'running', verdict: expect.stringMatching(/^1 of 3 models done\./) });
    await host.release();
    await reply;
    expect(readdirSync(path.join(sandbox.home, 'progress'))).toEqual([]);
  });

  test("a results file that cannot be written loses nothing, and the host's warnings are told", async () => {
    const { sandbox, host, start, opened } = await setUp(2);
    mkdirSync(path.join(sandbox.cwd, 'held.csv'));
    await host.next({ warnings: ['2 elements have vanished'] });
    const { code, json, stderr } = await start('--csv=held.csv').ended;
    expect([code, json.summary]).toEqual([1, expect.stringMatching(/warnings with 1 model.*could not be written/)]);
    expect(stderr).toContain('2 elements have vanished');
    expect(readFileSync(json.csv, 'utf8')).toContain('1.rvt,ok');
    expect((await start('--csv=free.csv').ended).code).toBe(0);
    expect(opened(host)).toHaveLength(2);
  });

  test('another agent gets its turn between two models', async () => {
    const { sandbox, host, start } = await setUp(3);
    await host.next({ hold: true });
    const batch = start();
    await host.waitFor('held');
    const { call } = await connectMcp(sandbox, { args: ['--wait=0.2'] });
    expect((await call('run_query', { script: 'other = 1' })).json.status).toBe('running');
    await host.release();
    await batch.ended;
    expect(host.requests('run')[1].params.script).toContain('other = 1');
  });

  test('a long batch has one id, which get_run collects and which stops it between models', async () => {
    const { sandbox, host, opened } = await setUp(3);
    const { call } = await connectMcp(sandbox, { args: ['--wait=0.2'] });
    await host.next({ hold: true });
    const { request_id } = (await call('batch_run', { script: 'result = 1', models: ['m'] })).json;
    await host.waitFor('held');
    expect((await sandbox.run(['agent', 'cancel', request_id, '--json'])).json.result).toBe('stopping');
    await host.release();
    const { json } = await call('get_run', { run_id: request_id, wait_s: 30 });
    expect(json).toMatchObject({ status: 'interrupted', ok: 1, total: 3 });
    expect(opened(host)).toHaveLength(1);
  });

  test('a terminal shows progress, and Ctrl+C stops after the open model', async () => {
    const { sandbox, host, start } = await setUp(4);
    await host.next({}, { hold: true });
    const terminal = openTerminal(sandbox, ['agent', 'batch', 'q.py', 'm']);
    await terminal.see(/\[#{6}-{18}\] 1\/4/);
    await host.waitFor('held');
    terminal.type('\x03');
    await terminal.see('Stopping');
    await host.release();
    expect(await terminal.ended).toBe(1);
    await terminal.see('2 did not run');
    expect((await start().ended).json).toMatchObject({ status: 'ok', resumed: 2 });
  });

  test('models may be listed in a file, as Explorer and PowerShell write one', async () => {
    const { sandbox, models } = await setUp(2);
    sandbox.write(
      'list.txt',
      Buffer.from(`\uFEFF"${models[1]}"\r\n\r\n m/0.rvt \r\nm/1.rvt\r\ngone.rvt\r\n`, 'utf16le'),
    );
    const { json } = await sandbox.run(['agent', 'batch', 'q.py', '@list.txt', '--json']);
    expect(json.results).toMatchObject([
      { model: models[1] },
      { model: models[0] },
      { error: { type: 'file_not_found' } },
    ]);
  });

  test('old results and idle sessions go in the daily pass', async () => {
    const { sandbox, start } = await setUp(1);
    const old = [
      'batches/v1/0123456789abcdef/ledger.jsonl',
      'sessions/session-old.json',
      'progress/req-0123456789ab',
    ].map((file) => sandbox.write(path.join(sandbox.home, file), ''));
    for (const each of [...old, path.dirname(old[0])]) utimesSync(each, 1, 1);
    const { csv } = (await start().ended).json;
    expect(readdirSync(path.join(sandbox.home, 'batches', 'v1'))).toEqual([path.basename(path.dirname(csv))]);
    for (const folder of ['sessions', 'progress']) expect(readdirSync(path.join(sandbox.home, folder))).toEqual([]);
  });

  test('when no host will run it, nothing ran and it is safe to send again', async () => {
    const { start } = await setUp(2, [{ generation: 'K', session: 'inactive' }]);
    const { code, json } = await start().ended;
    expect([code, json.error]).toEqual([3, 'session_inactive']);
  });

  test('results are never written over a model, or over the list of models', async () => {
    const { sandbox, start } = await setUp(2);
    sandbox.write('list.csv', 'm/0.rvt');
    expect((await start('@list.csv', '--csv=list.csv').ended).code).toBe(2);
    expect((await start('--csv', 'm/0.rvt').ended).code).toBe(2);
  });
});
