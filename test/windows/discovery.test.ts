import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { startScriptedHost } from '../support/scripted-host.ts';
import { commandLineAndHost } from './harness/agent.ts';
import { windowsSandbox } from './harness/sandbox.ts';

const rewrite = (sandbox, host, change) =>
  sandbox.write(
    host.instanceFile,
    JSON.stringify({ ...JSON.parse(readFileSync(host.instanceFile, 'utf8')), ...change }),
  );

test('only live hosts are listed, and only provably stale files are deleted', async (t) => {
  const { sandbox, host, status } = await commandLineAndHost(t);
  const [dead, otherName, laterStart, halfWritten, upperCase] = await Promise.all(
    [{}, { processName: 'notepad' }, {}, {}, { processName: 'REVIT' }].map((options) =>
      startScriptedHost(sandbox, options),
    ),
  );
  await dead.kill();
  rewrite(sandbox, laterStart, { started: '2020-01-01T00:00:00.0000000Z' });
  sandbox.write(halfWritten.instanceFile, readFileSync(halfWritten.instanceFile, 'utf8').slice(0, 40));

  const listed = await status();
  assert.deepEqual(listed.map(({ pid }) => pid).sort(), [host.pid, upperCase.pid].sort());
  assert.ok(listed.every(({ responding }) => responding));
  const others = [dead, otherName, laterStart, halfWritten];
  assert.deepEqual(
    others.map(({ instanceFile }) => existsSync(instanceFile)),
    [false, false, false, true],
  );
  assert.deepEqual(
    others.flatMap((other) => other.events('connected')),
    [],
  );
});

test('with no start time to go by, the pipe decides and the file stays', async (t) => {
  const { sandbox, host, status } = await commandLineAndHost(t);
  rewrite(sandbox, host, { started: null });
  assert.equal((await status()).length, 1);
  assert.equal(host.events('connected').length, host.lines().length);

  rewrite(sandbox, host, { pipe: 'pyrevit-agent-1' });
  assert.deepEqual([await status(), existsSync(host.instanceFile)], [[], true]);
});

test('of two Revits none is guessed, and a stopped one is never replaced by the other', async (t) => {
  const { sandbox, host } = await commandLineAndHost(t, { year: 2025 });
  const newer = await startScriptedHost(sandbox, { year: 2026 });
  const change = (...args) => sandbox.run(['agent', 'run', '-', '--mode=modify', ...args], { input: 'wall()' });

  assert.equal((await change()).json.error, 'ambiguous_revit');
  assert.equal((await change('--revit=2026')).code, 0);
  await newer.kill();
  assert.equal((await change('--revit=2026')).code, 3);
  assert.deepEqual([host.executions(), newer.executions()], [0, 1]);
});

test('a profile with spaces and Cyrillic letters works, even when APPDATA is not passed on', async (t) => {
  const sandbox = windowsSandbox(t);
  const USERPROFILE = path.join(sandbox.root, 'Анна Müller');
  const agentDir = path.join(USERPROFILE, 'AppData', 'Roaming', 'pyRevit', 'agent');
  const host = await startScriptedHost(sandbox, { generation: 'R', agentDir });
  await host.next({ drop: 'after_commit' });
  const script = sandbox.write('Проекты/двери 2.py', 'wall()');
  const env = { USERPROFILE, HOME: undefined, APPDATA: undefined };
  const { code, json } = await sandbox.run(['agent', 'run', script, '--mode=modify'], { env });
  assert.deepEqual([code, json.title, json.decision], [0, 'двери 2.py', 'committed']);
  assert.ok(existsSync(path.join(USERPROFILE, '.pyrevit-tui')));
});
