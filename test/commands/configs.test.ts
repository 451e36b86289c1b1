import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test } from 'vitest';
import { cliPath } from '../../src/platform/paths.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

let sandbox: Sandbox;
let files: ReturnType<typeof pyrevitFiles>;
beforeEach(() => {
  sandbox = testSandbox();
  files = pyrevitFiles(sandbox);
});
const configs = (words, ...more) => sandbox.run(['configs', ...words.split(' '), ...more]);
const text = (file) => readFileSync(file, 'utf8');
const CYRILLIC =
  '\uFEFF; офис\r\n[core]\r\nuserextensions = ["C:\\\\Проекты"]\r\ntoken = s3cret\r\n\r\n[agent]\r\n# ours\r\nengine = "ironpython"\r\n';

test("changes made at once all land, and each reads back in pyRevit's words", async () => {
  const changes = ['enable', 'policy ReadOnly', 'engine cpython', 'skills enable', 'tab-highlight disable'];
  const done = await Promise.all(changes.map((words) => configs(`agent ${words}`)));
  for (const { code, stdout } of done) expect([code, stdout]).toEqual([0, expect.stringContaining(files.userIni)]);
  expect(done[0].stdout).toContain('It takes effect when you reload pyRevit');
  const read = await Promise.all(['', ' policy', ' engine', ' skills'].map((word) => configs(`agent${word}`)));
  expect(read.map(({ stdout }) => stdout)).toEqual([
    'Agent host is Enabled\n',
    'Agent policy: readonly\n',
    'Agent default engine: cpython\n',
    'Agent user skills are Enabled\n',
  ]);
  expect((await configs('agent tab-highlight --json')).json).toMatchObject({
    tab_highlight: false,
    file: { source: 'user' },
  });
});

test('a locked machine file wins, is named, and refuses the change; unlocked, the user file is written', async () => {
  files.machine('[agent]\npolicy = readonly\n', { locked: true });
  files.user('[agent]\npolicy = auto\n');
  expect(await configs('agent policy')).toMatchObject({
    stdout: 'Agent policy: readonly\n',
    stderr: expect.stringContaining(files.machineIni),
  });
  const refused = await configs('agent policy ask --json');
  expect([refused.code, refused.json]).toMatchObject([2, { error: 'config_locked', file: files.machineIni }]);
  expect(text(files.userIni)).toBe('[agent]\npolicy = auto\n');

  chmodSync(files.machineIni, 0o644);
  expect((await configs('agent policy ask --json')).json.change).toMatchObject({
    from: 'auto',
    files: [files.userIni],
  });
  expect([text(files.userIni), text(files.machineIni)]).toEqual([
    '[agent]\npolicy = "ask"\n',
    '[agent]\npolicy = readonly\n',
  ]);
});

test('one line differs in a file with a BOM, CRLF, comments and Cyrillic, and nothing else is printed or logged', async () => {
  files.user(CYRILLIC);
  const { stdout, stderr } = await configs('agent engine cpython --log=run.log --verbose --debug');
  expect(text(files.userIni)).toBe(CYRILLIC.replace('ironpython', 'cpython'));
  const log = text(path.join(sandbox.cwd, 'run.log'));
  expect(log).toContain('Agent default engine: cpython');
  expect(stdout + stderr + log).not.toMatch(/s3cret|Проекты/);
});

test.skipIf(process.platform === 'win32')(
  'a write that fails halfway leaves the file untouched, and no other behind',
  () => {
    const long = CYRILLIC + '; padding\r\n'.repeat(500);
    files.user(long);
    const words = [
      '-c',
      'ulimit -f 1; exec "$@"',
      'sh',
      process.execPath,
      cliPath(),
      'configs',
      'agent',
      'engine',
      'cpython',
    ];
    const { status, stderr } = spawnSync('/bin/sh', words, { env: sandbox.env, encoding: 'utf8' });
    expect([status === 0, stderr]).toEqual([false, expect.stringContaining('EFBIG')]);
    expect([text(files.userIni), readdirSync(sandbox.pyrevit)]).toEqual([long, ['pyRevit_config.ini']]);
  },
);

test('settings of later hosts are shown when present, and tightened but not loosened without a person', async () => {
  expect((await configs('agent show')).stdout).not.toContain('reckless');
  files.user('[agent]\nreckless = true\n');
  expect((await configs('agent')).stdout).toBe('Agent host is Disabled\nAgent reckless mode is Enabled\n');
  expect((await configs('agent reckless disable')).code).toBe(0);
  expect((await configs('agent reckless enable --json')).json.error).toBe('terminal_required');
  expect(text(files.userIni)).toBe('[agent]\nreckless = false\n');
});

test("--revit, or the Revit that runs, reaches the config of that year's clone", async () => {
  const old = files.clone('old');
  files.attach(old, 2024);
  files.attach(files.clone(), 2026);
  const local = sandbox.write(path.join(old, 'pyRevit_config.ini'), '');
  expect((await configs('agent enable --revit=2024 --json')).json.change.files).toEqual([local]);
  expect(await configs('agent')).toMatchObject({
    stdout: 'Agent host is Disabled\n',
    stderr: expect.stringContaining(`Revit 2024 reads ${local} instead`),
  });
  await startScriptedHost(sandbox, { year: 2024 });
  expect((await configs('agent policy readonly --json')).json.change.files).toEqual([local]);
});

test("an isolated Revit's own folder is followed, and its clone's config ignored", async () => {
  const clone = files.clone();
  const local = sandbox.write(path.join(clone, 'pyRevit_config.ini'), '');
  const own = sandbox.write('isolated/pyRevit_config.ini', '');
  const { instanceFile } = await startScriptedHost(sandbox, { generation: 'D' });
  const changedWith = async (config_root, per_launch, policy) => {
    const instance = { ...JSON.parse(text(instanceFile)), clone_path: clone, config_root, per_launch };
    sandbox.write(instanceFile, JSON.stringify(instance));
    return (await configs(`agent policy ${policy} --json`)).json.change.files;
  };
  expect(await changedWith(sandbox.pyrevit, true, 'auto')).toEqual([local]);
  expect(await changedWith(path.dirname(own), false, 'ask')).toEqual([local]);
  expect(await changedWith(path.dirname(own), true, 'readonly')).toEqual([own]);
  expect((await sandbox.run(['agent', 'status'])).stdout).toContain('Policy: readonly');
});

test('a later host that was launched from another clone gets the change there', async () => {
  files.attach(files.clone(), 2025);
  const launched = files.clone('launched');
  const local = sandbox.write(path.join(launched, 'pyRevit_config.ini'), '');
  const { instanceFile } = await startScriptedHost(sandbox, { generation: 'D' });
  sandbox.write(instanceFile, JSON.stringify({ ...JSON.parse(text(instanceFile)), clone_path: launched }));
  expect((await configs('agent policy readonly --json')).json.change.files).toEqual([local]);
});

test.each([
  ['agent policy yolo', 'readonly, ask, auto'],
  ['agent polcy', 'policy'],
  ['agent enable --log=missing/run.log', 'does not exist'],
  ['tui data_day 3', 'Did you mean data_days?'],
  ['tui data_days 1,5', 'expected number'],
  ['tui clone .', 'not a pyRevit clone'],
  ['tui --reset', 'takes one setting'],
])('configs %s is refused and changes nothing', async (words, advice) => {
  expect(await configs(words)).toMatchObject({ code: 2, stderr: expect.stringContaining(advice) });
  expect([files.userIni, path.join(sandbox.home, 'settings.json')].filter(existsSync)).toEqual([]);
});

test('the policy can be tightened while our own settings are broken', async () => {
  sandbox.write(path.join(sandbox.home, 'settings.json'), '{');
  expect((await configs('agent policy readonly')).code).toBe(0);
  expect(text(files.userIni)).toContain('readonly');
});

test('our own settings are set, listed and reset', async () => {
  const clone = files.clone('my clone');
  await Promise.all([configs('tui clone', 'my clone'), configs('tui Data-Days 0'), configs('tui disabled_skills a b')]);
  expect((await configs('tui --json')).json).toMatchObject({ clone, data_days: 0, disabled_skills: ['a', 'b'] });
  expect((await configs('tui data_days --reset')).stdout).toBe('data_days: 14\n');
});

test('a guard of ours is tightened by anyone, and loosened only by a yes at a terminal', async () => {
  await Promise.all([configs('tui saved_tools_only on'), configs('tui confirm_tokens off')]);
  for (const words of ['saved_tools_only off', 'saved_tools_only --reset', 'confirm_tokens on']) {
    const { json } = await sandbox.run(['configs', 'tui', ...words.split(' '), '--json'], { input: 'y\n' });
    expect(json.error).toBe('terminal_required');
  }
  for (const [answer, kept] of [
    ['', true],
    ['y', false],
  ]) {
    const terminal = openTerminal(sandbox, ['configs', 'tui', 'saved_tools_only', 'off']);
    await terminal.see('[y/N]');
    terminal.type(`${answer}\r`);
    await terminal.ended;
    expect((await configs('tui --json')).json).toMatchObject({ saved_tools_only: kept, confirm_tokens: false });
  }
});

test('what an office policy imposes is shown, and cannot be lifted', async () => {
  sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui/policy.json'), '{"saved_tools_only": true}');
  expect((await configs('tui saved_tools_only')).stdout).toBe('saved_tools_only: true\n');
  expect((await configs('tui saved_tools_only off --json')).json.error).toBe('policy_blocked');
});

test('a config that cannot be read whole is never reported as the defaults', async () => {
  files.clone();
  // A crash leaves NULs at the end of a file, and pyRevit still reads what comes before them.
  files.user('[agent]\r\npolicy = "readonly"\r\n\0\0\0');
  for (const words of ['agent policy', 'agent show', 'agent policy readonly'])
    expect(await configs(words)).toMatchObject({ code: 2, stdout: '', stderr: expect.stringContaining('not known') });
  const { stdout } = await sandbox.run(['agent', 'status']);
  expect([stdout.includes('not known'), stdout.includes('Policy:')]).toEqual([true, false]);
  expect((await sandbox.run(['doctor', '--json'])).json.first.code).toBe('config_unreadable');
});

test.each([
  ['[core]\n[agent] ; ours\npolicy = readonly\n', 2],
  ['[core]\n\uFEFF[agent]\npolicy = readonly\n', 2],
  ['[agent]\r\n; ours\r\n\r\npolicy: readonly\r\n', 4],
])('a line that pyRevit passes over in %j is named', async (ini, line) => {
  files.user(ini);
  expect((await configs('agent policy')).stderr).toContain(`pyRevit ignores line ${line} of`);
});
