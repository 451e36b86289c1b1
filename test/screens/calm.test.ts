import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { appendEvent } from '../../src/requests/journal.ts';
import { setMark } from '../frame/support.ts';
import { agentAndHost, change } from '../support/agent.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { testSandbox } from '../support/test-sandbox.ts';

let made = 0;

/** Journals a request that has ended well, and returns its id. */
const record = (title: string, more = {}) => {
  const [id, at] = [`req-${String(++made).padStart(12, '0')}`, Date.now() + made];
  const facts = { owner: '1_1', client: 'test', tool: 'run_query', access: 'script', method: 'run', mode: 'query' };
  appendEvent(at, { id, at, event: 'submitted', title, ...facts, ...more });
  appendEvent(at, { id, at, event: 'answered', digest: { status: 'ok' } });
  return id;
};

test('a warning is shown in its own words with no alarm, and one key clears every alarm', async () => {
  const { sandbox, call } = await agentAndHost();
  const ui = await openConsole(sandbox);
  await call('run_query', { script: 'x = 1', inputs: { host: { response: { warnings: ['Two Marks are equal'] } } } });
  expect(await ui.see('Two Marks are equal')).not.toContain('CHECK');
  expect(ui.bells()).toBe(0);
  for (const script of ['x = 1', 'x = 2', 'x = 3'])
    await call('run_modify', change(script, { response: { status: 'error', decision: 'rollback_incomplete' } }));
  await ui.see('Esc clears all 3');
  await ui.press(KEY.escape, without('CHECK THE MODEL'));
});

test('the check of a rollback is no row of its own', async () => {
  const { sandbox, call } = await agentAndHost({ documents: [{ title: 'Clinic', workshared: true }] });
  const ui = await openConsole(sandbox);
  await call('run_modify', change(`${setMark('x')}1 // 0`));
  await call('run_query', { script: 'x = 1', title: 'Afterwards' });
  expect(await ui.see(/ok +.*Afterwards/)).not.toContain('rollback held');
});

test('a batch is one row that opens, and look-ups are hidden until asked for or searched', async () => {
  const sandbox = testSandbox();
  record('get_context', { access: 'read', method: 'get_context', mode: undefined });
  const parentId = record('Audit', { method: 'batch' });
  for (let model = 0; model < 250; model++) record(`Model ${model}`, { parentId });
  const ui = await openConsole(sandbox, { ready: /▸ Audit[\s\S]*1 of 1 / });
  await ui.press(' ', /▾ Audit[\s\S]*Model 0[\s\S]*1 of 251/);
  record('Model 250', { parentId });
  await ui.see('1 of 252');
  await ui.press(' ', '1 of 1 ');
  await ui.press('.', /look-up +get_context/);
  await ui.press('.', without('get_context'));
  await ui.press('/get_con', selecting('get_context'));
});

test('the model is named when there is room, and in any width once there are two', async () => {
  const sandbox = testSandbox();
  record('First', { document: { title: 'Arch', path: 'D:\\Block A\\Arch.rvt' } });
  const ui = await openConsole(sandbox, { cols: 170, ready: selecting('Arch +First') });
  ui.resize(60, 16);
  await ui.see(without('MODEL'));
  record('Second', { document: { title: 'Arch', path: 'D:\\Block B\\Arch.rvt' } });
  await ui.see(/Block A\/A.* First[\s\S]*Block B\/A.* Second/);
});

test('the first screen sets up pyRevit and the agents that are installed, after showing what it will do', async () => {
  const sandbox = testSandbox();
  const ini = pyrevitFiles(sandbox).user('[agent]\n');
  const file = sandbox.write(path.join(sandbox.env.HOME, '.cursor', 'mcp.json'), '{}\n');
  const ui = await openConsole(sandbox, { ready: 'Set it up now' });
  expect(await ui.press('s', 'Set up now?')).toMatch(/Connect Cursor[\s\S]*model provider[\s\S]*\+ .*"pyrevit-tui"/);
  expect(readFileSync(file, 'utf8')).toBe('{}\n');
  await ui.agree(/✓ Let agents into Revit[\s\S]*✓ Connect your coding agent[\s\S]*Restart Revit/);
  await expect.poll(ui.screen).not.toContain('Set it up now');
  expect(readFileSync(ini, 'utf8')).toMatch(/enabled = true/);
  expect(readFileSync(file, 'utf8')).toContain('pyrevit-tui');
});
