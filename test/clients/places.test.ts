import { mkdirSync } from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { installedClients, planInstall, planUninstall } from '../../src/clients/plan.ts';
import { account, apply, isWindows } from './support.ts';

const targets = (client, options) => planInstall([client], options).map((change) => change.file);
const folder = (at) => mkdirSync(at, { recursive: true });

test.each([
  ['claude', 'CLAUDE_CONFIG_DIR', '.claude.json'],
  ['codex', 'CODEX_HOME', 'config.toml'],
  ['opencode', 'XDG_CONFIG_HOME', 'opencode/opencode.json'],
  ['gemini', 'GEMINI_CLI_HOME', '.gemini/settings.json'],
])('%s follows %s', (client, variable, file) => {
  const { root } = account();
  process.env[variable] = path.join(root, 'ещё один');
  onTestFinished(() => delete process.env[variable]);
  expect(targets(client)).toEqual([path.join(root, 'ещё один', file)]);
});

test.each([
  ['claude', '.mcp.json'],
  ['codex', '.codex/config.toml'],
  ['cursor', '.cursor/mcp.json'],
  ['vscode', '.vscode/mcp.json'],
  ['opencode', 'opencode.json'],
  ['gemini', '.gemini/settings.json'],
  ['windsurf', '.devin/mcp_config.json'],
])("%s's project file is %s", (client, file) => {
  const { cwd } = account();
  expect(targets(client, { project: cwd })).toEqual([path.join(cwd, file)]);
});

test('VS Code gets the entry in each edition and profile that exists', () => {
  const { app } = account();
  folder(app('Code - Insiders', 'User', 'profiles', '-5f2a'));
  folder(app('Code - Insiders', 'User', 'profiles', 'builtin'));
  const insiders = [
    app('Code - Insiders', 'User', 'mcp.json'),
    app('Code - Insiders', 'User', 'profiles', '-5f2a', 'mcp.json'),
  ];
  expect(targets('vscode')).toEqual(insiders);
  folder(app('Code', 'User'));
  expect(targets('vscode')).toEqual([app('Code', 'User', 'mcp.json'), ...insiders]);
});

test("packaged Claude Desktop's file is edited when it exists, and made only when it hides no other", () => {
  const { app, env, write } = account();
  const home = path.join(env.LOCALAPPDATA, 'Packages', 'Claude_pzs8sxrjxfjjc');
  const packaged = path.join(home, 'LocalCache', 'Roaming', 'Claude', 'claude_desktop_config.json');
  const plain = app('Claude', 'claude_desktop_config.json');
  expect(targets('claude-desktop')).toEqual([plain]);
  folder(home);
  expect(targets('claude-desktop')).toEqual([packaged]);
  write(plain, '{}');
  expect(targets('claude-desktop')).toEqual([plain]);
  write(packaged, '{}');
  expect(targets('claude-desktop')).toEqual([packaged, plain]);
});

test('Windsurf gets the entry in each file whose folder exists', () => {
  const { app, user } = account();
  const devin = isWindows ? app('devin') : user('.config', 'devin');
  const cascade = user('.codeium', 'windsurf', 'mcp_config.json');
  folder(path.dirname(cascade));
  expect(targets('windsurf')).toEqual([cascade]);
  folder(devin);
  expect(targets('windsurf')).toEqual([path.join(devin, 'mcp_config.json'), cascade]);
});

test("Antigravity's file is edited when it exists, without Gemini CLI's timeout", () => {
  const { user, write } = account();
  const file = write(user('.gemini', 'config', 'mcp_config.json'), '');
  const [cli, antigravity] = planInstall(['gemini']);
  expect([cli.diff.includes('timeout'), antigravity.diff.includes('timeout')]).toEqual([true, false]);
  expect(antigravity.file).toBe(file);
});

test('OpenCode gets one entry between its two files, and loses it from both', async () => {
  const { user, write } = account();
  const jsonc = write(user('.config', 'opencode', 'opencode.jsonc'), '{}');
  await apply(planInstall(['opencode']));
  const json = write(user('.config', 'opencode', 'opencode.json'), '{}');
  expect(planInstall(['opencode'])).toMatchObject([{ file: jsonc, action: 'none' }]);
  write(json, '{"mcp": {"pyrevit-tui": {}}}');
  expect(await apply(planUninstall(['opencode']))).toMatchObject([
    { file: json, action: 'remove' },
    { file: jsonc, action: 'remove' },
  ]);
});

test('a client counts as installed once it has run or is on the PATH', () => {
  const { env, user, write } = account();
  expect(installedClients()).toEqual([]);
  write(path.join(env.PATH, 'codex'), '');
  folder(user('.claude'));
  folder(user('.cursor'));
  expect(installedClients()).toEqual(['claude', 'codex', 'cursor']);
});
