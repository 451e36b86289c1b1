import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { buttonFolder, writeButton } from '../../src/workflows/buttons/store.ts';
import { workstation } from '../doctor/workstation.ts';
import { change } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { seedTool } from '../support/saved-tools.ts';
import { openTerminal } from '../support/terminal.ts';

const CURSOR = '// mine\r\n{ "mcpServers": { "other": { "command": "x", "env": { "KEY": "secret" } } } }\r\n';
const INI = '[core]\ncheckupdates = false\n[agent]\nenabled = false\n';
const text = (file) => readFileSync(file, 'utf8');

const setUp = async (hostOptions = null, ini = INI) => {
  const station = await workstation(hostOptions);
  const { sandbox, files, cursorConfig } = station;
  files.user(ini);
  sandbox.write(cursorConfig, CURSOR);
  await sandbox.run(['setup', '--yes', '--force']);
  expect(text(cursorConfig)).toContain('pyrevit-tui');
  return { ...station, uninstall: (...words) => sandbox.run(['uninstall', ...words]) };
};

const addButton = (name) => {
  const facts = { name, description: '', mode: 'query', engine: 'ironpython', inputs: {}, created: '', author: '' };
  writeButton(facts, { 'script.py': 'x = 1' });
  return buttonFolder(name);
};

test('after a day of use it leaves the account as it found it', async () => {
  const { sandbox, files, cursorConfig, uninstall } = await setUp({});
  const practice = await startPractice(sandbox);
  sandbox.write('a.py', 'result = 1');
  for (const line of [
    'mcp install vscode --project',
    'agent run a.py --mode=modify --revit=2025',
    'agent run a.py --revit=practice',
    'agent runs',
    'configs tui data_days 7',
    'agent pause',
    'lock',
  ])
    expect((await sandbox.run(line.split(' '))).code, line).toBe(0);
  expect(await uninstall('--yes')).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('practice host is running'),
  });
  await practice.stop();

  expect(await uninstall('--yes')).toMatchObject({ code: 0, stdout: expect.stringContaining('This account is clear') });
  expect([text(cursorConfig), text(files.userIni), readdirSync(sandbox.cwd)]).toEqual([CURSOR, INI, ['a.py']]);
  expect(existsSync(sandbox.home) && readdirSync(sandbox.home, { recursive: true })).toBe(false);
  expect((await uninstall('--yes', '--json')).json).toMatchObject({ done: true, clients: [], left: [] });
});

test('it lists what it will do, and needs --yes or a yes at a terminal', async () => {
  const { sandbox, cursorConfig, uninstall } = await setUp();
  expect(await uninstall()).toMatchObject({
    code: 2,
    stdout: expect.stringMatching(/take our entry out.*switch pyRevit's agent host off.*delete our history/s),
  });
  for (const [answer, code] of Object.entries({ n: 2, y: 0 })) {
    expect(text(cursorConfig)).toContain('pyrevit-tui');
    const terminal = openTerminal(sandbox, ['uninstall']);
    await terminal.see('Go on?');
    terminal.type(`${answer}\r`);
    expect(await terminal.ended).toBe(code);
  }
  expect(text(cursorConfig)).toBe(CURSOR);
});

test("saved tools and buttons stay unless purged, and the user's own files and host always do", async () => {
  const { sandbox, files, uninstall } = await setUp(null, '[agent]\nenabled = true\n');
  await seedTool();
  const [button, edited] = ['Plain', 'Edited'].map(addButton);
  sandbox.write(path.join(edited, 'script.py'), 'x = 2');
  const own = ['notes.txt', 'sessions/notes/a.txt', 'locks/bike/code.txt'].map((name) =>
    sandbox.write(path.join(sandbox.home, name), 'mine'),
  );

  const { stdout } = await uninstall('--yes');
  expect(stdout).toMatch(/It keeps:\s+1 saved tool \(mark_doors\) and 1 ribbon button \(Plain\).*agent host on/s);
  expect((await sandbox.run(['tools', 'list', '--json'])).json.tools).toHaveLength(1);
  expect(existsSync(button)).toBe(true);

  expect((await uninstall('--yes', '--purge', '--json')).json.left).toEqual(['locks', 'notes.txt', 'sessions']);
  expect([button, edited, ...own].map(existsSync)).toEqual([false, true, true, true, true]);
  expect(text(files.userIni)).toBe('[agent]\nenabled = true\n');
});

test("another install's entry stays unless that install is gone, and a stranger's broken file is no obstacle", async () => {
  const { sandbox, uninstall } = await setUp();
  const other = sandbox.write('other/cli.js', '');
  const entry = JSON.stringify({ mcpServers: { 'pyrevit-tui': { command: process.execPath, args: [other, 'mcp'] } } });
  const gemini = sandbox.write(path.join(sandbox.env.HOME, '.gemini/settings.json'), entry);
  sandbox.write(path.join(sandbox.env.HOME, '.claude.json'), '{ broken');
  expect([(await uninstall('--yes')).code, text(gemini)]).toEqual([0, entry]);
  rmSync(other);
  await uninstall('--yes');
  expect(text(gemini)).not.toContain('pyrevit-tui');
});

test('a file that cannot be restored fails it, the keys are deleted even so, and a second try finishes', async () => {
  const { sandbox, cursorConfig, uninstall } = await setUp();
  mkdirSync(path.join(sandbox.home, 'cache'), { recursive: true });
  chmodSync(cursorConfig, 0o444);
  expect(await uninstall('--yes')).toMatchObject({ code: 2, stdout: expect.stringContaining('not finished') });
  expect(existsSync(path.join(sandbox.home, 'clients/backups'))).toBe(false);
  chmodSync(cursorConfig, 0o644);
  expect([(await uninstall('--yes')).code, text(cursorConfig), existsSync(sandbox.home)]).toEqual([0, CURSOR, false]);
});

test('it refuses while a change waits for Keep or Discard', async () => {
  const { sandbox, host, uninstall } = await setUp({ policy: 'ask' });
  const waiting = (await connectMcp(sandbox)).call('run_modify', change());
  await expect.poll(() => host.requests().some(({ method }) => method === 'run')).toBe(true);
  expect(await uninstall('--yes')).toMatchObject({ code: 3, stderr: expect.stringContaining('is under way') });
  await host.answer('keep');
  expect((await waiting).json.decision).toBe('committed');
});
