import { chmodSync, mkdirSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { runsSentTo } from '../support/agent.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const withHost = async (options = {}) => {
  const sandbox = testSandbox();
  const host = await startScriptedHost(sandbox, options);
  const script = sandbox.write('Türen prüfen.py', 'result = 1\n');
  return { sandbox, host, run: (...flags: string[]) => sandbox.run(['agent', 'run', script, ...flags]) };
};

test("agent run sends every flag with its exact type, and prints the host's whole response", async () => {
  const { sandbox, host, run } = await withHost({ generation: 'R' });
  const inputs = sandbox.write('in.json', Buffer.from('\ufeff{"id": 9007199254740993, "height": 2.0}\r\n', 'utf16le'));
  const { code, json } = await run(
    '--mode=DRY_RUN',
    '--engine=ironpython',
    `--inputs=@${inputs}`,
    '--timeout=20',
    '--workspace=.',
    '--revit=2025',
    '--verbose',
  );
  expect(code).toBe(0);
  expect(json).toMatchObject({
    request_id: host.requests('run')[0].id,
    title: 'Türen prüfen.py',
    dialogs: [],
    changes: { modified_count: 1 },
  });
  expect(host.requests('run')[0].params).toMatchObject({
    mode: 'dry_run',
    engine: 'ironpython',
    timeout_s: 20,
    workspace: sandbox.cwd,
  });
  expect(host.lines().at(-1)).toContain('"inputs":{"id":9007199254740993,"height":2.0,');
});

test('a script from standard input or from Notepad reaches the host as clean text', async () => {
  const { sandbox, host } = await withHost();
  await sandbox.run(['agent', 'run', '-'], { input: '\ufeffa = "é"\r\nb = 2\r\n' });
  await sandbox.run(['agent', 'run', sandbox.write('wide.py', Buffer.from('\ufeffa = "é"\r\nb = 2\r\n', 'utf16le'))]);
  expect(runsSentTo(host).map(({ script }) => script.split('\n# ')[0])).toEqual(Array(2).fill('a = "é"\nb = 2\n'));
});

test('the exit code says what happened', async () => {
  const { sandbox, host, run } = await withHost({ generation: 'D' });
  await host.next({ error: 'KeyError' }, { prompt: 'discard' }, { die: true });
  expect(await run()).toMatchObject({ code: 1, json: { status: 'error' } });
  expect(await run('--mode=modify')).toMatchObject({ code: 1, json: { decision: 'discarded' } });
  expect(await run('--document=Tower')).toMatchObject({ code: 3, json: { error: 'document_changed' } });
  expect(await run('--mode=modify')).toMatchObject({ code: 4, json: { outcome: 'unknown' } });
  const none = await run();
  expect(none).toMatchObject({ code: 3, json: { error: 'no_revit', outcome: 'not_sent' } });
  expect((await sandbox.run(['agent', 'show', none.json.request_id])).stdout).toMatch(
    /^NOT SENT: .*Safe to send again/,
  );
  expect(await sandbox.run(['agent', 'status', '--json'])).toMatchObject({ code: 0, json: [] });
});

test('bad input is named, exits 2, and sends nothing', async () => {
  const { sandbox, host, run } = await withHost();
  const deep = sandbox.write('deep.json', `{"a":${'['.repeat(100_000)}${']'.repeat(100_000)}}`);
  const cases = [
    [run('--inputs={id: 1}'), '--inputs=@file.json'],
    [run('--inputs=[1]'), 'must be a JSON object'],
    [run(`--inputs=@${deep}`), 'nested too deeply'],
    [run('--mode=dry'), 'dry_run'],
    [run('--timeout=0'), '3600'],
    [run('--workspace=nowhere'), 'existing folder'],
    [run('--dry-run'), 'unknown option'],
    [sandbox.run(['agent', 'run', 'missing.py']), 'missing.py does not exist'],
    [sandbox.run(['agent', 'run', '-']), 'is empty'],
    [sandbox.run(['agent', 'run', sandbox.write('ansi.py', Buffer.from('# Tür', 'latin1'))]), 'Save it as UTF-8'],
  ];
  for (const [ended, message] of cases)
    expect(await ended).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(host.requests()).toEqual([]);
});

test('an earlier run can be previewed again, and its elements selected', async () => {
  const { sandbox, host, run } = await withHost({ generation: 'K' });
  const { request_id } = (await run('--mode=modify', '--inputs={"mark":"D-1"}')).json;
  expect((await sandbox.run(['agent', 'preview', request_id])).json).toMatchObject({
    mode: 'dry_run',
    decision: 'rolled_back',
  });
  expect(host.requests('run')[1].params).toMatchObject({ inputs: { mark: 'D-1' }, document: 'doc-1' });
  expect((await sandbox.run(['agent', 'select', request_id, '--isolate'])).stdout).toBe('Isolated 1 element.\n');
  expect((await sandbox.run(['agent', 'context'])).json.document.key).toBe('doc-1');
});

test('when the request cannot be journaled, it is not sent', async () => {
  const { sandbox, host, run } = await withHost();
  sandbox.write(path.join(sandbox.home, 'journal'), 'a file in the way');
  expect(await run('--mode=modify')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('could not be journaled'),
  });
  expect(host.requests()).toEqual([]);
});

test.runIf(process.platform === 'linux')('a full disk is named, and nothing is sent', async () => {
  const { sandbox, host, run } = await withHost();
  const journal = path.join(sandbox.home, 'journal', 'v1');
  mkdirSync(journal, { recursive: true });
  symlinkSync('/dev/full', path.join(journal, `${new Date().toISOString().slice(0, 10)}.jsonl`));
  expect(await run('--mode=modify')).toMatchObject({ code: 3, stderr: expect.stringContaining('The disk is full') });
  expect(host.requests()).toEqual([]);
});

test.runIf(process.getuid?.() > 0)('a read-only home refuses new requests, and still answers look-ups', async () => {
  const { sandbox, run } = await withHost();
  const { request_id } = (await run()).json;
  const queue = path.join(sandbox.home, 'locks');
  mkdirSync(queue, { recursive: true });
  chmodSync(queue, 0o500);
  sandbox.onDispose(() => chmodSync(queue, 0o700));
  expect(await run('--mode=modify')).toMatchObject({ code: 3, stderr: expect.stringContaining('permissions') });
  expect((await sandbox.run(['agent', 'show', request_id])).code).toBe(0);
});
