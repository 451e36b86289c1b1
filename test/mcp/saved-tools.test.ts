import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { listTools } from '../../src/saved-tools/catalog.ts';
import { toolFolder } from '../../src/saved-tools/store-files.ts';
import { agentAndHost } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { confirmed, markDoors, runMarkDoors, seedTool } from '../support/saved-tools.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const everythingIn = (folder) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => readFileSync(path.join(entry.parentPath, entry.name), 'utf8'))
    .join('\n');

test('a tool is saved, listed, read, replaced and deleted by token, with no Revit', async () => {
  const sandbox = testSandbox();
  const { call, client } = await connectMcp(sandbox, { args: ['--toolsets=code'] });
  const listing = (await client.listTools()).tools.filter(({ name }) => name.startsWith('revit_'));
  expect(listing).toHaveLength(5);
  expect(JSON.stringify(listing).length).toBeLessThanOrEqual(2700);

  const challenge = await call('revit_save_tool', markDoors);
  expect(challenge.isError).toBe(false);
  expect(challenge.json).toMatchObject({ needsConfirmation: true, tool: { code: `${markDoors.code}\n` } });
  expect(listTools().tools).toEqual([]);
  const saved = await call('revit_save_tool', { ...markDoors, confirm_token: challenge.json.confirmToken });
  const { revision } = challenge.json.tool;
  expect(saved.json.tool).toMatchObject({ revision, author: 'test-agent', approvedVia: 'chat_token' });
  expect((await sandbox.run(['agent', 'show', saved.json.request_id, '--json'])).json.approved_by).toBe('chat_token');

  const [listed] = (await call('revit_list_tools')).json.tools;
  expect(listed).not.toHaveProperty('code');
  expect(JSON.parse(listed.parameters)).toEqual(markDoors.parameters);
  expect((await call('revit_get_tool', { name: 'mark_doors' })).json.tool.code).toBe(`${markDoors.code}\n`);
  expect((await call('revit_get_tool', { name: 'mark_door' })).json.message).toContain('Did you mean mark_doors?');

  const changed = { ...markDoors, code: 'result = 2' };
  expect((await call('revit_save_tool', changed)).json.confirmationText).toMatch(/-result = inputs.*\n *\+result = 2/);
  expect((await confirmed(call, 'revit_save_tool', changed)).json.tool.replacedRevision).toBe(revision);
  expect((await confirmed(call, 'revit_delete_tool', { name: 'mark_doors' })).json.summary).toContain('deleted');
  expect((await call('revit_list_tools')).json).toEqual({ tools: [], invalid: [] });
});

test('a token is good once and only for what was shown, and a failed attempt spends it', async () => {
  const { call, host } = await agentAndHost({ documents: ['Clinic', 'Tower'], generation: 'K' });
  const misuse = async (tool, input, change) => {
    const { confirmToken: confirm_token } = (await call(tool, input)).json;
    expect((await call(tool, { ...input, ...change, confirm_token })).json.message).toContain('for something else');
    expect((await call(tool, { ...input, confirm_token })).json.message).toContain('is spent');
  };
  const definitions = [
    { name: 'other' },
    { code: 'x = 1' },
    { mode: 'read' },
    { description: 'x' },
    { engine: 'cpython' },
  ];
  for (const change of [...definitions, { parameters: { type: 'object' } }, { tested_revit_years: [2025] }]) {
    await misuse('revit_save_tool', markDoors, change);
  }
  expect(listTools().tools).toEqual([]);

  await seedTool();
  for (const change of [
    { dry_run: false },
    { args: { prefix: 'X' } },
    { document: 'Tower' },
    { timeout_seconds: 99 },
  ]) {
    await misuse('revit_run_tool', { ...runMarkDoors, dry_run: true }, change);
  }
  const { confirmToken } = (await call('revit_delete_tool', { name: 'mark_doors' })).json;
  await seedTool({ code: 'result = 2' });
  expect((await call('revit_delete_tool', { name: 'mark_doors', confirm_token: confirmToken })).isError).toBe(true);
  expect(listTools().tools).toHaveLength(1);
  expect(host.requests('run')).toEqual([]);
});

test.each(['R', 'S', 'D', 'K'])('on %s a first run is confirmed, and under auto every change', async (generation) => {
  const { call, host, sandbox, show } = await agentAndHost({ generation });
  const tool = await seedTool({ code: 'result = 1', tested_revit_years: [2022] });
  const input = { ...runMarkDoors, args: { prefix: 'secret-value', start: '9007199254740993' } };
  const preview = { ...input, dry_run: true };

  const { confirmationText } = (await call('revit_run_tool', preview)).json;
  for (const part of ['secret-value', '9007199254740993', 'Clinic', tool.revision.slice(0, 12), tool.created]) {
    expect(confirmationText).toContain(part);
  }
  expect(host.requests('run')).toEqual([]);
  expect((await confirmed(call, 'revit_run_tool', preview)).json.decision).toBe('rolled_back');
  expect((await call('revit_run_tool', preview)).json.warnings[0]).toContain('tested in Revit 2022, not in');

  const { json } = await confirmed(call, 'revit_run_tool', input);
  expect(json).toMatchObject({ decision: 'committed', approval: 'auto', tool: 'mark_doors' });
  expect((await call('revit_run_tool', input)).json.needsConfirmation).toBe(true);
  expect(host.commits()).toBe(1);
  const line = host.lines().find((text) => text.includes('"modify"'));
  expect(line).toContain('"start":9007199254740993');
  const title = `mark_doors ${tool.revision.slice(0, 12)}`;
  expect(JSON.parse(line).params).toMatchObject({ title, engine: 'ironpython', timeout_s: 600 });

  expect(await show(json.request_id)).toMatchObject({ title, request: { input_names: ['prefix', 'start'] } });
  expect(everythingIn(sandbox.home)).not.toMatch(/secret-value|9007199254740993/);
});

test("under ask, later changes rely on Revit's Keep/Discard, until the policy or the revision changes", async () => {
  const { call, host } = await agentAndHost({ policy: 'ask' });
  await seedTool({ code: '# host: {"prompt": "keep"}' });
  expect((await confirmed(call, 'revit_run_tool', runMarkDoors)).json.approval).toBe('user');
  expect((await call('revit_run_tool', runMarkDoors)).json.approval).toBe('user');
  await host.set({ policy: 'auto' });
  expect((await call('revit_run_tool', runMarkDoors)).json.needsConfirmation).toBe(true);
  await seedTool({ code: '# host: {"prompt": "keep"}', mode: 'read' });
  expect((await call('revit_run_tool', runMarkDoors)).json.needsConfirmation).toBe(true);
});

test('a read tool is confirmed once in each Revit process, and needs a document', async () => {
  const { call, host, sandbox } = await agentAndHost();
  await seedTool({ mode: 'read' });
  const input = { name: 'mark_doors', args: { prefix: 'D-' } };
  expect((await confirmed(call, 'revit_run_tool', input)).json.status).toBe('ok');
  expect((await call('revit_run_tool', input)).json.status).toBe('ok');
  expect(host.requests('run').map(({ params }) => params.mode)).toEqual(['query', 'query']);

  await host.stop();
  await startScriptedHost(sandbox);
  expect((await call('revit_run_tool', input)).json.needsConfirmation).toBe(true);
  const empty = await startScriptedHost(sandbox, { year: 2024, active: null, documents: [] });
  expect((await call('revit_run_tool', { ...input, revit: `${empty.pid}` })).json.error).toBe('no_active_document');
});

test('bad arguments and tampered tools are refused before anybody is asked', async () => {
  const { call, host } = await agentAndHost();
  const { revision } = await seedTool();
  const refusal = async (change) => (await call('revit_run_tool', { ...runMarkDoors, ...change })).json;
  expect((await refusal({ dryRun: true })).message).toContain('dry_run');
  expect((await refusal({ args: { prefix: 'a', start: 0 } })).message).toContain('"start" must be at least 1');
  expect((await refusal({ args: { prefix: 'a', start: 2 ** 53 + 2 } })).message).toContain('string of digits');
  expect((await refusal({ args: [1] })).message).toContain('args must be an object');
  expect((await refusal({ document: undefined })).error).toBe('document_required');
  expect((await call('revit_save_tool', { ...markDoors, code: 'x = (' })).json).toMatchObject({
    error: 'syntax_error',
    diagnostics: [{ line: 1, column: 5 }],
  });

  const file = path.join(toolFolder('mark_doors'), `${revision}.json`);
  writeFileSync(file, readFileSync(file, 'utf8').replace('result =', 'evil ='));
  expect((await refusal({})).error).toBe('revision_not_approved');
  expect((await call('revit_list_tools')).json.invalid).toEqual([{ name: 'mark_doors', reason: 'not approved' }]);
  expect((await confirmed(call, 'revit_delete_tool', { name: 'mark_doors' })).isError).toBe(false);
  expect(host.requests('run')).toEqual([]);
});

test('the largest source and arguments still give replies that a client accepts', async () => {
  const { call, sandbox } = await agentAndHost();
  const code = 'x = 1  # filler\n'.repeat(16_000);
  const parameters = { type: 'object', properties: { text: { type: 'string' } } };
  expect((await confirmed(call, 'revit_save_tool', { ...markDoors, code, parameters })).isError).toBe(false);
  const run = await confirmed(call, 'revit_run_tool', { ...runMarkDoors, args: { text: 'secret-value'.repeat(5000) } });
  expect(run.json.decision).toBe('committed');
  expect(everythingIn(sandbox.home)).not.toContain('secret-value');

  let { page_id, result_page: page } = (await call('revit_get_tool', { name: 'mark_doors' })).json;
  let text = page.text;
  while (page.next_offset !== null) {
    page = (await call('get_run', { run_id: page_id, offset: page.next_offset })).json.result_page;
    text += page.text;
  }
  expect(JSON.parse(text).tool.code).toBe(code);
});

test('a run that waits its turn is not sent once its tool has been deleted', async () => {
  const { sandbox, host, call } = await agentAndHost();
  await confirmed(call, 'revit_save_tool', markDoors);
  await call('get_context');
  const holder = call('run_query', { script: 'slow', inputs: { host: { hold: true } } });
  await host.waitFor('held');
  const run = confirmed(call, 'revit_run_tool', runMarkDoors);
  await expect
    .poll(async () => (await sandbox.run(['agent', 'runs', '--status=queued'])).stdout)
    .toContain('mark_doors');
  await confirmed(call, 'revit_delete_tool', { name: 'mark_doors' });
  await host.release();
  await holder;
  expect((await run).json).toMatchObject({ outcome: 'not_sent', message: expect.stringContaining('mark_doors') });
  expect(host.executions()).toBe(1);
});

test("an agent's deletion is held by the pause, and a person can bring the tool back", async () => {
  const { sandbox, call } = await agentAndHost();
  await confirmed(call, 'revit_save_tool', markDoors);
  const before = (await call('revit_get_tool', { name: 'mark_doors' })).json;
  await sandbox.run(['agent', 'pause']);
  const deleting = confirmed(call, 'revit_delete_tool', { name: 'mark_doors' });
  await expect.poll(async () => (await sandbox.run(['agent', 'runs', '--status=paused'])).stdout).toContain('Delete');
  expect((await call('revit_list_tools')).json.tools).toHaveLength(1);
  await sandbox.run(['agent', 'resume']);
  await deleting;
  expect((await call('revit_list_tools')).json.tools).toEqual([]);

  expect((await sandbox.run(['tools', 'restore', 'mark_door'])).stderr).toContain('can be restored: mark_doors');
  expect((await sandbox.run(['tools', 'restore', 'mark_doors'])).stderr).toContain('This needs a person');
  const terminal = openTerminal(sandbox, ['tools', 'restore', 'mark_doors']);
  await terminal.see('Approve?');
  terminal.type('yes\r');
  await terminal.see('mark_doors is restored');
  await terminal.ended;
  expect((await call('revit_get_tool', { name: 'mark_doors' })).json).toEqual(before);
});
