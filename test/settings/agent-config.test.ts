import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { beforeEach, expect, test, vi } from 'vitest';
import { readAgentConfig } from '../../src/settings/agent-config.ts';
import { planAgentChange, setAgentConfig } from '../../src/settings/change-agent-config.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import type { Sandbox } from '../support/sandbox.ts';
import { testSandbox } from '../support/test-sandbox.ts';

let sandbox: Sandbox;
let files: ReturnType<typeof pyrevitFiles>;
beforeEach(() => {
  sandbox = testSandbox();
  files = pyrevitFiles(sandbox);
});
const text = (file) => readFileSync(file, 'utf8');

test('with no file the defaults hold, and reading writes nothing', () => {
  const config = readAgentConfig();
  expect(config).toMatchObject({
    enabled: false,
    policy: 'ask',
    engine: 'ironpython',
    user_skills: false,
    tab_highlight: true,
  });
  expect(config).not.toHaveProperty('reckless');
  expect([sandbox.pyrevit, sandbox.home].filter(existsSync)).toEqual([]);
});

test('values that pyRevit ignores fall back and are named, but never quoted', () => {
  files.user(
    '[a.extension]\ntoken = "s3cret"\n[Agent]\nPOLICY = s3cret\nengine = CPython\nreckless = True\nkey = s3cret',
  );
  const config = readAgentConfig();
  expect(config).toMatchObject({ policy: 'ask', engine: 'cpython', reckless: true });
  expect(config.problems).toEqual([expect.stringContaining('does not understand "policy"')]);
  expect(JSON.stringify(config)).not.toContain('s3cret');
});

test('the result is cached until a file changes, appears or is locked', async () => {
  const settled = () => vi.waitFor(() => expect(readAgentConfig()).toBe(readAgentConfig()), 20_000);
  files.user('[agent]\npolicy = auto');
  await settled();
  files.user('[agent]\npolicy = ask ');
  expect(readAgentConfig().policy).toBe('ask');
  files.machine('[agent]\npolicy = readonly');
  await settled();
  chmodSync(files.machineIni, 0o444);
  expect(readAgentConfig().policy).toBe('readonly');
  const clone = files.clone();
  await settled();
  sandbox.write(path.join(clone, 'pyRevit_config.ini'), '[agent]\npolicy = auto');
  expect(readAgentConfig().policy).toBe('auto');
});

test("a config in the clone's root beats even a locked machine file, unless the variable says to skip it", async () => {
  files.machine('[agent]\npolicy = readonly', { locked: true });
  const local = sandbox.write(path.join(files.clone(), 'pyRevit_config.ini'), '');
  expect((await setAgentConfig('engine', 'cpython')).files).toEqual([local]);
  expect(readAgentConfig()).toMatchObject({ policy: 'ask', engine: 'cpython', file: { source: 'clone' } });
  process.env.PYREVIT_IGNORE_LOCAL_CONFIG = '1';
  expect(readAgentConfig().file.source).toBe('locked');
});

test('a file of another name counts when the usual one is missing, but not one for a single year', () => {
  for (const name of ['a_config.2025.ini', 'desktop.ini', 'config.ini.bak'])
    sandbox.write(path.join(sandbox.pyrevit, name), '');
  expect(readAgentConfig().file.path).toBe(files.userIni);
  const custom = sandbox.write(path.join(sandbox.pyrevit, 'Office-CONFIG.INI'), '');
  expect(readAgentConfig().file.path).toBe(custom);
  files.user('');
  expect(readAgentConfig().file.path).toBe(files.userIni);
});

test("the first change copies the machine's config, as pyRevit would have", async () => {
  const seed = '[core]\nrocketmode = true\n[agent]\npolicy = "readonly"\n';
  files.machine(seed);
  expect(readAgentConfig()).toMatchObject({ policy: 'readonly', file: { source: 'seeded', path: files.userIni } });
  await setAgentConfig('enabled', true);
  expect([text(files.userIni), text(files.machineIni)]).toEqual([`${seed}enabled = true\n`, seed]);
});

test('pins win, the policy pin is a ceiling, and no variable moves them', async () => {
  files.machine('[agent.admin]\nenabled = "true"\npolicy = "ask"\n');
  files.user('[agent]\nenabled = false\npolicy = auto\n');
  process.env.PYREVIT_PROGRAMDATA_PATH_OVERRIDE = sandbox.cwd;
  expect(readAgentConfig()).toMatchObject({ enabled: true, policy: 'ask', pinsFile: files.machineIni });
  await expect(setAgentConfig('enabled', false)).rejects.toMatchObject({ type: 'setting_pinned' });
  await expect(setAgentConfig('policy', 'auto')).rejects.toThrow('allows no policy looser than ask');
  // This pyRevit may ignore pins, so the user's own value is set too.
  expect(await setAgentConfig('enabled', true)).toMatchObject({ changed: false, files: [files.userIni] });
  await setAgentConfig('engine', 'cpython');
  // Stored too, so that lifting the ceiling does not bring auto back.
  await setAgentConfig('policy', 'ask');
  expect(text(files.userIni)).toBe('[agent]\nenabled = true\npolicy = "ask"\nengine = "cpython"\n');
  expect((await setAgentConfig('policy', 'readonly')).changed).toBe(true);
});

test('a second config in the machine folder cannot hide or loosen a pin', () => {
  files.machine('[agent.admin]\npolicy = auto\n');
  sandbox.write(path.join(files.machineIni, '../office_config.ini'), '[agent.admin]\npolicy = readonly\n');
  expect(readAgentConfig().policy).toBe('readonly');
});

test.each([
  ['malformed', 'enabled = 1\npolicy = anything\nengine = pypy\nuser_skills = yes\n'],
  ['blank', 'enabled =\npolicy = ""\nengine = " "\nuser_skills = \n'],
])('a %s pin fails closed', (_, lines) => {
  files.machine(`[agent.admin]\n${lines}`);
  expect(readAgentConfig().pins).toEqual({
    enabled: false,
    policy: 'readonly',
    engine: 'ironpython',
    user_skills: false,
  });
});

test('a plan says whether a change loosens and when it takes effect, and writes nothing', () => {
  expect(planAgentChange('policy', 'auto')).toMatchObject({ from: 'ask', loosens: true });
  expect(planAgentChange('policy', 'readonly')).toMatchObject({ loosens: false, takesEffect: 'at the next request' });
  expect(planAgentChange('enabled', true)).toMatchObject({
    loosens: true,
    takesEffect: expect.stringContaining('reload'),
  });
  expect(planAgentChange('engine', 'cpython').loosens).toBe(false);
  expect(existsSync(files.userIni)).toBe(false);
});

test('a read-only user file, an unreadable one and a wrongly named clone are refused', async () => {
  files.user(Buffer.from('[agent]\npolicy = auto', 'utf16le'));
  expect(readAgentConfig()).toMatchObject({
    policy: 'readonly',
    problems: [expect.stringContaining('Save it as UTF-8')],
  });
  await expect(setAgentConfig('enabled', true)).rejects.toMatchObject({ type: 'bad_encoding' });
  chmodSync(files.user('[agent]\n'), 0o444);
  await expect(setAgentConfig('enabled', true)).rejects.toThrow('Clear its read-only attribute');
  process.env.PYREVIT_TUI_CLONE = sandbox.cwd;
  await expect(setAgentConfig('enabled', true)).rejects.toMatchObject({ type: 'clone_not_found' });
  expect(text(files.userIni)).toBe('[agent]\n');
});

test.skipIf(process.platform === 'win32')('a symlink and the mode of its file survive', async () => {
  const target = sandbox.write('synced.ini', '[agent]\n');
  chmodSync(target, 0o600);
  sandbox.write(path.join(sandbox.pyrevit, 'other'), '');
  symlinkSync(target, files.userIni);
  await setAgentConfig('enabled', true);
  expect([lstatSync(files.userIni).isSymbolicLink(), statSync(target).mode & 0o777]).toEqual([true, 0o600]);
  expect([text(target), readdirSync(sandbox.cwd)]).toEqual(['[agent]\nenabled = true\n', ['synced.ini']]);
});

test('asking for what holds already makes no config, so an uninstall leaves none behind', async () => {
  await setAgentConfig('enabled', false);
  files.machine('[agent]\nenabled = false\n');
  await setAgentConfig('enabled', false);
  expect(existsSync(files.userIni)).toBe(false);
});
