import { chownSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const rewrite = (host, fields) =>
  writeFileSync(
    host.instanceFile,
    JSON.stringify({ ...JSON.parse(readFileSync(host.instanceFile, 'utf8')), ...fields }),
  );

test('dead, renamed and reused processes are left out and their files deleted; half-written files are kept', async () => {
  const sandbox = testSandbox();
  const start = (options) => startScriptedHost(sandbox, options);
  const [a, b, dead, renamed, reused] = await Promise.all(
    [{ year: 2024 }, { nonce: true }, {}, { processName: 'notepad' }, {}].map(start),
  );
  await dead.kill();
  rewrite(reused, { started: '2020-01-01T00:00:00.0000000Z' });
  const half = sandbox.write(path.join(a.agentDir, 'instances', '77.json'), '{"pid": 77, "pi');
  const escaping = sandbox.write(
    path.join(a.agentDir, 'instances', '78.json'),
    JSON.stringify({ pid: a.pid, pipe: '../x', revit_version: '2025' }),
  );

  const { json } = await sandbox.run(['agent', 'status', '--json']);
  expect(json.map(({ pid }) => pid).sort()).toEqual([a.pid, b.pid].sort());
  expect([dead, renamed, reused].map(({ instanceFile }) => existsSync(instanceFile))).toEqual([false, false, false]);
  expect([half, escaping].map(existsSync)).toEqual([true, true]);
});

test('without a readable start time the pipe decides, and the file is kept either way', async () => {
  const sandbox = testSandbox();
  const [present, absent] = await Promise.all([startScriptedHost(sandbox), startScriptedHost(sandbox)]);
  rewrite(present, { started: 'soon' });
  rewrite(absent, { started: null, pipe: 'pyrevit-agent-1' });
  expect((await sandbox.run(['agent', 'status', '--json'])).json).toMatchObject([{ pid: present.pid }]);
  expect(existsSync(absent.instanceFile)).toBe(true);
});

test('with two Revits the server asks which, keeps to it, and never moves a change to the other', async () => {
  const { sandbox, host: chosen, call } = await agentAndHost({ year: 2025 });
  const other = await startScriptedHost(sandbox, { year: 2025 });
  const refusal = (await call('get_context')).json;
  expect(refusal).toMatchObject({ error: 'ambiguous_revit', outcome: 'not_sent' });
  expect(refusal.instances).toHaveLength(2);

  await call('get_context', { revit: chosen.pid });
  expect((await call('run_modify', change())).json.decision).toBe('committed');
  await chosen.stop();
  expect((await call('run_modify', change('y = 2'))).json.error).toBe('no_revit');
  expect((await call('get_context')).json.error).toBe('no_revit');
  expect(other.requests()).toEqual([]);
});

test('after a look at a second Revit, a change that names none is refused', async () => {
  const { sandbox, host, call } = await agentAndHost({ year: 2024 });
  await call('get_context');
  await startScriptedHost(sandbox, { year: 2026 });
  await call('get_context', { revit: '2026' });
  expect((await call('run_modify', change())).json.error).toBe('ambiguous_revit');
  expect(host.executions()).toBe(0);
});

test('a restart of the same year is followed for reads, and for changes only after a new look', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K' });
  await call('get_context');
  await host.kill();
  const restarted = await startScriptedHost(sandbox, { generation: 'K', documents: ['Tower', 'Clinic'] });
  expect((await call('run_modify', change())).json.error).toBe('no_revit');
  // "doc-1" is now Tower, so the old key must not be used.
  expect((await call('run_query', { script: 'x' })).json).toMatchObject({ status: 'ok', document: 'Clinic' });
  expect((await call('run_modify', { script: 'x' })).json).toMatchObject({ decision: 'committed', document: 'Clinic' });
  expect(restarted.commits()).toBe(1);
});

test('the practice host is used only when named, and never makes the choice ambiguous', async () => {
  const sandbox = testSandbox();
  await startScriptedHost(sandbox, {
    generation: 'D',
    agentDir: path.join(sandbox.home, 'practice'),
    processName: 'node',
  });
  const { call } = await connectMcp(sandbox);
  expect((await call('get_context')).json.error).toBe('no_revit');
  expect((await call('get_context', { revit: 'Practice' })).json).toMatchObject({ practice: true });
  expect((await call('get_context')).json.error).toBe('no_revit');
  await startScriptedHost(sandbox);
  expect((await call('get_context')).json).toMatchObject({ revit: { version: '2025' } });
});

test.runIf(process.getuid?.() === 0)("another user's socket gets no byte", async () => {
  const { host, call } = await agentAndHost({ generation: 'D' });
  chownSync(host.address, 65534, 65534);
  expect((await call('get_context')).json).toMatchObject({ error: 'wrong_pipe_server', outcome: 'not_sent' });
  expect(host.events('connected')).toEqual([]);
});
