import assert from 'node:assert/strict';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { handshake } from '../../src/clients/handshake.ts';
import { CLIENT_IDS } from '../../src/clients/names.ts';
import { planInstall } from '../../src/clients/plan.ts';
import { clientStatus } from '../../src/clients/status.ts';
import { cliPath } from '../../src/platform/paths.ts';
import { windowsSandbox } from './harness/sandbox.ts';

test("each client's file is where Windows keeps it, answers a handshake, and goes again", async (t) => {
  const { env, run } = windowsSandbox(t);
  const { json: installed } = await run(['mcp', 'install', ...CLIENT_IDS, '--json']);
  assert.deepEqual(
    installed.map(({ file }) => path.relative(env.USERPROFILE, file)),
    [
      '.claude.json',
      '.codex\\config.toml',
      '.cursor\\mcp.json',
      'AppData\\Roaming\\Code\\User\\mcp.json',
      '.config\\opencode\\opencode.json',
      'AppData\\Roaming\\Claude\\claude_desktop_config.json',
      '.gemini\\settings.json',
      'AppData\\Roaming\\devin\\mcp_config.json',
    ],
  );
  for (const { state, files } of clientStatus())
    assert.deepEqual([state, files[0].command, files[0].script], ['registered', process.execPath, cliPath()]);
  assert.ok((await handshake(installed[1], 60_000)).tools > 0);

  assert.equal((await run(['mcp', 'uninstall', '--all', '--owned'])).code, 0);
  assert.deepEqual(installed.map(({ file }) => file).filter(existsSync), []);
});

test("both of Claude Desktop's files are edited, and get their bytes back", async (t) => {
  const { env, run, write } = windowsSandbox(t);
  const text = '{\r\n  "mcpServers": {\r\n    "Проекты": { "args": [] }\r\n  }\r\n}\r\n';
  const packaged = path.join(env.LOCALAPPDATA, 'Packages\\Claude_pzs8sxrjxfjjc\\LocalCache\\Roaming');
  const files = [packaged, env.APPDATA].map((folder) => write(`${folder}\\Claude\\claude_desktop_config.json`, text));
  await run(['mcp', 'install', 'claude-desktop']);
  for (const file of files) assert.ok(readFileSync(file, 'utf8').includes('"pyrevit-tui": {\r\n'));
  await run(['mcp', 'uninstall', 'claude-desktop']);
  for (const file of files) assert.equal(readFileSync(file, 'utf8'), text);
});

test('an entry is ours whatever the case and the slashes of its script', (t) => {
  const { env, write } = windowsSandbox(t);
  const args = [cliPath().toUpperCase().replaceAll('\\', '/'), 'mcp'];
  write(`${env.USERPROFILE}\\.claude.json`, JSON.stringify({ mcpServers: { 'pyrevit-tui': { command: 'x', args } } }));
  assert.equal(clientStatus({ clients: ['claude'] })[0].files[0].ours, true);
});

test("a client on the PATH as npm's .cmd file counts as installed, and VS Code's profiles are found", (t) => {
  const { env, write } = windowsSandbox(t);
  write(`${env.PATH}\\codex.cmd`, '');
  assert.equal(clientStatus({ clients: ['codex'] })[0].installed, true);
  mkdirSync(`${env.APPDATA}\\Code - Insiders\\User\\profiles\\-1a2b`, { recursive: true });
  assert.match(planInstall(['vscode'])[1].file, /Insiders\\User\\profiles\\-1a2b\\mcp\.json$/);
});
