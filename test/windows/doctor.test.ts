import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { strFromU8, unzipSync } from 'fflate';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { windowsSandbox } from './harness/sandbox.ts';

test('setup leads to a sound chain, and the doctor tells a Revit without a host and a pipe that was taken over', async (t) => {
  const sandbox = windowsSandbox(t);
  pyrevitFiles(sandbox).clone();
  const [host, other] = await Promise.all(
    [{}, { register: false }].map((options) => startScriptedHost(sandbox, options)),
  );
  const { code, json } = await sandbox.run(['setup', 'cursor', '--yes', '--json']);
  const found = json.doctor.checks.map((check) => check.code);
  assert.equal(code, 0, JSON.stringify(json.doctor.first));
  for (const wanted of ['local_logon', 'host_enabled', 'document_open', 'handshake_ok'])
    assert.ok(found.includes(wanted), wanted);
  assert.ok(json.doctor.checks.some((check) => check.code === 'not_reloaded' && check.pid === other.pid));

  sandbox.write(host.instanceFile, readFileSync(host.instanceFile, 'utf8').replace(host.pipe, other.pipe));
  assert.equal((await sandbox.run(['doctor', '--json', '--bundle=a.zip'])).json.first.code, 'wrong_pipe_server');
  assert.deepEqual(other.lines(), []);
  const checks = strFromU8(unzipSync(readFileSync(path.join(sandbox.cwd, 'a.zip')))['doctor.json']);
  assert.ok(checks.includes('%APPDATA%\\\\pyRevit') && !checks.includes(path.basename(sandbox.root)));
});
