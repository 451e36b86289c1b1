import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { checkGate } from '../../src/requests/gate.ts';
import { policyInForce, policyLabels, unlockWorkstation } from '../../src/settings/in-force.ts';
import { lockWorkstation } from '../../src/settings/lock.ts';
import { TOOL_NAMES } from '../../src/settings/tool-names.ts';
import { agentAndHost, setSettings } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { confirmed, markDoors, runMarkDoors, seedTool } from '../support/saved-tools.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const ACCESSES = ['read', 'host_read', 'fixed_script', 'script', 'saved_tool', 'store', 'host_change'];
const policyFile = (sandbox) => path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json');
const setPolicy = (sandbox, rules) => sandbox.write(policyFile(sandbox), JSON.stringify(rules));
const refusalOf = (intent) => {
  try {
    return checkGate({ tool: 'get_context', access: 'read', ...intent });
  } catch (error) {
    return error.type;
  }
};
const refusals = () =>
  ACCESSES.flatMap((access) => (refusalOf({ access }) ? `${access} ${refusalOf({ access })}` : []));
const allScripts = (type) => ACCESSES.slice(2).map((access) => `${access} ${type}`);

test('each restriction refuses exactly its kinds of access', () => {
  const sandbox = testSandbox();
  expect(refusals()).toEqual([]);
  sandbox.write(path.join(sandbox.pyrevit, 'pyRevit_config.ini'), '[agent]\npolicy = "readonly"\n');
  expect(refusals()).toEqual(['host_change policy_readonly']);
  setSettings(sandbox, { saved_tools_only: true });
  expect(refusals()).toEqual(['script saved_tools_only', 'host_change saved_tools_only']);
  setPolicy(sandbox, { saved_tools_only: true });
  expect(refusals()).toEqual(['script policy_blocked', 'host_change policy_blocked']);
  lockWorkstation();
  expect(refusals()).toEqual(allScripts('read_only'));
  setPolicy(sandbox, { lock: true });
  expect(refusals()).toEqual(allScripts('policy_blocked'));
  expect(unlockWorkstation).toThrow('cannot be lifted');
});

test('an office policy only tightens', () => {
  const sandbox = testSandbox();
  setSettings(sandbox, { saved_tools_only: true, confirm_tokens: false });
  lockWorkstation();
  setPolicy(sandbox, { lock: false, saved_tools_only: false, confirm_tokens: true });
  expect(policyLabels()).toEqual(['locked', 'saved tools only', 'tokens off']);
});

test('deny wins over allow, and denying run_modify covers every other way to change a model', () => {
  const sandbox = testSandbox();
  setPolicy(sandbox, { allow_tools: ['revit_run_tool', 'capture_view'], deny_tools: ['Capture_View', 'run_modify'] });
  for (const tool of ['capture_view', 'get_context']) expect(refusalOf({ tool })).toBe('policy_blocked');
  expect(refusalOf({ tool: 'get_run' })).toBeUndefined();
  const saved = { tool: 'revit_run_tool', access: 'saved_tool' };
  expect(refusalOf({ ...saved, mode: 'query' })).toBeUndefined();
  for (const mode of ['dry_run', 'modify']) expect(refusalOf({ ...saved, mode })).toBe('policy_blocked');
});

test('a denied tool is not reached through a routed change or a link', () => {
  setPolicy(testSandbox(), { deny_tools: ['run_modify', 'show_elements'] });
  expect(refusalOf({ tool: 'invoke_host_tool', access: 'host_change' })).toBe('policy_blocked');
  expect(refusalOf({ tool: 'invoke_host_tool', access: 'host_read' })).toBeUndefined();
  expect(refusalOf({ tool: 'navigate_revit_link' })).toBe('policy_blocked');
});

test("a routed change obeys the readonly policy of its own Revit year's config", () => {
  const sandbox = testSandbox();
  const files = pyrevitFiles(sandbox);
  files.attach(files.clone(), 2026);
  files.attach(files.clone('older'), 2024);
  sandbox.write('older/pyRevit_config.ini', '[agent]\npolicy = "readonly"\n');
  const refusalIn = (version) => refusalOf({ access: 'host_change', host: { version } });
  expect(['2024', '2026'].map(refusalIn)).toEqual(['policy_readonly', undefined]);
});

test('a slip in a policy that forbids tools does not bring them back', () => {
  const sandbox = testSandbox();
  const reads = () => ['capture_view', 'revit_get_tool', 'get_run'].map((tool) => refusalOf({ tool }));
  sandbox.write(policyFile(sandbox), '{"deny_tools": ["capture_view"],}');
  expect(reads()).toEqual(['policy_blocked', undefined, undefined]);
  sandbox.write(policyFile(sandbox), '{"lock": true,}');
  expect(reads()).toEqual([undefined, undefined, undefined]);
});

test.each([
  ['', 'JSON'],
  ['{"lock": false', 'JSON'],
  ['[]', 'object'],
  ['{"savedToolsOnly": true}', 'did you mean "saved_tools_only"'],
  ['{"lock": "true"}', 'lock'],
  ['{"deny_tools": ["run_modfy"]}', 'did you mean "run_modify"'],
  ['{"deny_tools": ["run_query"], "deny_tools": []}', 'given twice'],
  ['{"version": 2}', 'version'],
  [Buffer.from('{"contact": "Müller"}', 'latin1'), 'UTF-8'],
  [undefined, 'not a file'],
])('the policy %s fails closed and names the cause', (content, cause) => {
  const sandbox = testSandbox();
  if (content === undefined) mkdirSync(policyFile(sandbox), { recursive: true });
  else sandbox.write(policyFile(sandbox), content);
  expect(refusals()).toEqual(expect.arrayContaining(allScripts('policy_blocked')));
  expect(policyInForce()).toMatchObject({ tokens_off: 'office', redact_paths: true });
  expect(policyInForce().problem).toContain(cause);
});

test.each(['utf8', 'utf16le'])('a policy saved as %s with a BOM and CRLF is read', (encoding) => {
  const sandbox = testSandbox();
  const text = '\uFEFF{\r\n "confirm_tokens": false,\r\n "contact": "Müller: \\"BIM\\": 214"\r\n}\r\n';
  sandbox.write(policyFile(sandbox), Buffer.from(text, encoding));
  expect(policyLabels()).toEqual(['tokens off (office)']);
});

test('a damaged lock file still locks, and damaged settings refuse scripts with the cause', () => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.home, 'settings.json'), '{');
  expect(refusalOf({ access: 'script' })).toBe('invalid_settings');
  sandbox.write(path.join(sandbox.home, 'workstation.lock'), '');
  expect(refusals()).toEqual(allScripts('read_only'));
});

test('a policy can name every tool that the server lists', async () => {
  const { client } = await connectMcp(testSandbox());
  expect(TOOL_NAMES).toEqual(expect.arrayContaining((await client.listTools()).tools.map(({ name }) => name)));
});

test('the lock stops a queued script, leaves review, and is lifted only at a terminal', async () => {
  const { call, host, sandbox } = await agentAndHost({}, { args: ['--wait=0.2'] });
  await seedTool();
  await call('run_query', { script: 'first = 1', inputs: { host: { hold: true } } });
  await host.waitFor('held');
  const { request_id } = (await call('run_query', { script: 'second = 1' })).json;
  expect((await sandbox.run(['lock', '--reason=Issuing drawings'])).code).toBe(0);
  await host.release();
  expect((await call('get_run', { run_id: request_id, wait_s: 50 })).json.error_type).toBe('read_only');

  const patient = await connectMcp(sandbox);
  const blocked = {
    revit_save_tool: markDoors,
    revit_delete_tool: { name: 'mark_doors' },
    revit_run_tool: runMarkDoors,
  };
  for (const [tool, input] of Object.entries(blocked)) {
    expect((await patient.call(tool, input)).json).toMatchObject({
      error: 'read_only',
      message: expect.stringContaining('Issuing drawings'),
    });
  }
  expect((await patient.call('revit_list_tools')).json.tools).toHaveLength(1);
  expect((await patient.call('get_context')).isError).toBe(false);
  expect((await sandbox.run(['agent', 'run', '-'], { input: 'third = 1' })).code).toBe(3);
  expect(host.requests('run')).toHaveLength(1);

  expect((await sandbox.run(['unlock'], { input: 'y\n' })).stderr).toContain('terminal_required');
  const terminal = openTerminal(sandbox, ['unlock']);
  await terminal.see('[y/N]');
  terminal.type('y\r');
  expect(await terminal.ended).toBe(0);
  expect((await patient.call('run_query', { script: 'fourth = 1' })).json.status).toBe('ok');
});

test("an office policy shows in status, and neither commands nor pyRevit's override lift it", async () => {
  const sandbox = testSandbox();
  setPolicy(sandbox, { lock: true, saved_tools_only: true, contact: 'BIM desk' });
  const env = { PYREVIT_PROGRAMDATA_PATH_OVERRIDE: sandbox.cwd, PYREVIT_TUI_HOME: sandbox.cwd };
  expect((await sandbox.run(['agent', 'status'], { env })).stdout).toContain('locked (office)');
  for (const words of [['unlock'], ['configs', 'tui', 'saved_tools_only', 'false']]) {
    const terminal = openTerminal(sandbox, words, { env, cols: 400 });
    await terminal.see(/policy_blocked.*BIM desk/);
    expect(await terminal.ended).toBe(2);
  }
});

test("model paths are redacted from replies and commands, but not from a tool's own text", async () => {
  const { call, sandbox } = await agentAndHost({ generation: 'K' });
  setPolicy(sandbox, { redact_paths: true });
  const model = 'D:\\Jobs\\Clinic.rvt';
  const large = { host: { result: Array(9000).fill(`line\nRSN://Jobs/Türen.rvt ${model}`) } };
  const run = await call('run_query', { script: 'x = 1', inputs: large });
  const page = await call('get_run', { run_id: run.json.request_id, offset: 5000 });
  const replies = [await call('get_context'), run, page].map(({ text }) => text);
  const commands = [['context'], ['show', run.json.request_id], ['show', run.json.request_id, '--json']];
  for (const words of commands) replies.push((await sandbox.run(['agent', ...words])).stdout);
  for (const text of replies) {
    expect(text).toContain('<redacted>/Clinic.rvt');
    expect(text).not.toContain('Jobs');
  }

  const code = `result = r"${model}"\n`;
  expect((await call('revit_save_tool', { ...markDoors, code })).json.tool.code).toBe(code);
  await confirmed(call, 'revit_save_tool', { ...markDoors, code });
  expect((await call('revit_get_tool', { name: 'mark_doors' })).json.tool.code).toBe(code);
});

test.each([2, 2000, 6000])('with redaction on, the pages of a result of %i rows rejoin exactly', async (rows) => {
  const { call, host, sandbox } = await agentAndHost();
  setPolicy(sandbox, { redact_paths: true });
  const resultOf = (model) => Array(rows).fill({ model, note: 'Closed\nOpen Clinic.rvt' });
  await host.next({ result: resultOf('D:\\Jobs\\Clinic.rvt') });
  const run = await call('run_query', { script: 'x = 1' });
  expect(run.text).not.toContain('><');
  let text = '';
  for (let offset = 0; offset !== null; ) {
    const page = (await call('get_run', { run_id: run.json.request_id, offset })).json.result_page;
    expect([page.offset, page.length]).toEqual([offset, page.text.length]);
    text += page.text;
    offset = page.next_offset;
  }
  expect(JSON.parse(text)).toEqual(resultOf('<redacted>/Clinic.rvt'));
});
