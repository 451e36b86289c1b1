import assert from 'node:assert/strict';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { loadWin32 } from '../../src/platform/load-win32.ts';
import { readAgentConfig } from '../../src/settings/agent-config.ts';
import { setAgentConfig } from '../../src/settings/change-agent-config.ts';
import { findClone } from '../../src/settings/clone.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { windowsSandbox } from './harness/sandbox.ts';

const text = (file) => readFileSync(file, 'utf8');

test('a clone is found from unescaped backslashes and from a manifest, in a Cyrillic folder', (t) => {
  const files = pyrevitFiles(windowsSandbox(t));
  const [registered, attached] = [files.clone('tools\\new'), files.clone('Проекты & Co')];
  files.user(`[environment]\r\nclones = {"dev":"${registered}"}\r\n`);
  assert.deepEqual(findClone(), { path: registered, source: 'registered' });
  files.attach(attached, 2025);
  assert.deepEqual(findClone({ year: 2025 }), { path: attached, source: 'attachment' });
});

test('the read-only attribute locks the machine config, and without it the user file is written', async (t) => {
  const sandbox = windowsSandbox(t);
  const files = pyrevitFiles(sandbox);
  files.machine('[agent]\r\npolicy = readonly\r\n', { locked: true });
  files.user('\uFEFF; офис\r\n[agent]\r\npolicy = auto\r\n');
  const refused = await sandbox.run(['configs', 'agent', 'policy', 'ask', '--json']);
  assert.deepEqual([refused.code, refused.json.error, refused.json.file], [2, 'config_locked', files.machineIni]);
  chmodSync(files.machineIni, 0o666);
  await setAgentConfig('policy', 'ask');
  assert.equal(text(files.userIni), '\uFEFF; офис\r\n[agent]\r\npolicy = "ask"\r\n');
});

const notElevated = !loadWin32().runsAs('administrators');

test("elevated on an all-users install, a change reaches the machine's config and the user's", {
  skip: notElevated,
}, async (t) => {
  const sandbox = windowsSandbox(t);
  const files = pyrevitFiles(sandbox);
  files.clone(path.join(sandbox.env.ProgramFiles, 'pyRevit-Master'));
  await setAgentConfig('enabled', true);
  assert.deepEqual([text(files.machineIni), existsSync(files.userIni)], ['[agent]\r\nenabled = true\r\n', false]);

  files.user('[agent]\r\npolicy = auto\r\n');
  assert.deepEqual((await setAgentConfig('policy', 'readonly')).files, [files.machineIni, files.userIni]);
  assert.equal(text(files.userIni), '[agent]\r\npolicy = "readonly"\r\n');
  process.env.PYREVIT_CONFIG_SCOPE = 'PerUser';
  assert.equal(readAgentConfig().file.source, 'user');
});
