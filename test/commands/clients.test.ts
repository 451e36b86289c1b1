import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { account, readJson, START } from '../clients/support.ts';
import { openTerminal } from '../support/terminal.ts';

const NEIGHBOUR = '    // keep me\r\n    "other": { "args": [], "env": { "KEY": "secret-value" } },';
const COMMENTED = `\uFEFF{\r\n  "mcpServers": {\r\n${NEIGHBOUR}\r\n  },\r\n}\r\n`;

test('a file with comments is left alone and the entry printed; --force splices it in and out', async () => {
  const { mcp, user, write } = account();
  const file = write(user('.cursor', 'mcp.json'), COMMENTED);
  const refused = await mcp('install', 'cursor');
  expect([refused.code, readFileSync(file, 'utf8')]).toEqual([2, COMMENTED]);
  expect(refused.stdout).toContain('"pyrevit-tui": {');
  expect(refused.stderr).toMatch(/line 3.*--force/);

  const { json } = await mcp('install', 'cursor', '--force', '--json');
  expect(readFileSync(json[0].backup, 'utf8')).toBe(COMMENTED);
  expect(readFileSync(file, 'utf8')).toContain(`${NEIGHBOUR}\r\n    "pyrevit-tui": {`);
  expect(await mcp('install', 'cursor')).toMatchObject({ code: 0, stdout: expect.stringContaining('already') });
  expect((await mcp('uninstall', 'cursor')).code).toBe(2);
  expect((await mcp('uninstall', 'cursor', '--force')).code).toBe(0);
  expect(readFileSync(file, 'utf8')).toBe(COMMENTED);
});

test.each([
  ['y', 0],
  ['n', 2],
])('at a terminal, answering %s about a file with comments exits with %i', async (answer, code) => {
  const sandbox = account();
  const file = sandbox.write(sandbox.user('.cursor', 'mcp.json'), COMMENTED);
  const terminal = openTerminal(sandbox, ['mcp', 'install', 'cursor'], { cols: 200 });
  await terminal.see('[y/N]');
  terminal.type(`${answer}\r`);
  expect(await terminal.ended).toBe(code);
  expect(readFileSync(file, 'utf8').includes('pyrevit-tui')).toBe(code === 0);
});

test('--dry-run prints the diff of our entry alone and writes nothing', async () => {
  const { home, mcp, snapshot, user, write } = account();
  write(user('.cursor', 'mcp.json'), COMMENTED);
  const before = snapshot();
  const { code, stdout, stderr } = await mcp('install', 'cursor', 'codex', '--dry-run');
  expect(code).toBe(0);
  expect(stdout).toMatch(/^\+ "pyrevit-tui": \{$.*^\+ \[mcp_servers\.pyrevit-tui\]$/ms);
  expect(stdout + stderr).not.toMatch(/secret-value|other/);
  expect([snapshot(), existsSync(path.join(home, 'clients'))]).toEqual([before, false]);
});

test("--all carries on past a broken file, and leaves project entries and pyRevit's settings alone", async () => {
  const { cwd, mcp, pyrevit, user, write } = account();
  write(user('.claude.json'), '{\n"a": }');
  const codex = write(user('.codex', 'config.toml'), 'model = "x"\n');
  await mcp('install', 'cursor', '--project');
  const installed = await mcp('install', '--all', '--json');
  expect(installed.code).toBe(2);
  expect(installed.json).toMatchObject([
    { client: 'claude', error: { error: 'broken_config', line: 2 } },
    { client: 'codex', action: 'add' },
  ]);
  expect((await mcp('uninstall', '--all')).code).toBe(2);
  expect(readFileSync(codex, 'utf8')).toBe('model = "x"\n');
  expect([existsSync(path.join(cwd, '.cursor', 'mcp.json')), existsSync(pyrevit)]).toEqual([true, false]);
});

test("--revit is registered, and pyRevit's --log and --verbose are taken", async () => {
  const { cwd, mcp, user } = account();
  expect((await mcp('install', 'Claude-Code', '--revit=2025', '--log=it.log', '--verbose')).code).toBe(0);
  expect(readJson(user('.claude.json')).mcpServers['pyrevit-tui'].args).toEqual([...START.args, '--revit=2025']);
  expect(readFileSync(path.join(cwd, 'it.log'), 'utf8')).toContain('Claude Code: registered in');
});

test('installs that run at once all succeed, and leave one entry that uninstalls cleanly', async () => {
  const { mcp, snapshot } = account();
  const before = snapshot();
  const runs = await Promise.all([1, 2, 3, 4].map(() => mcp('install', 'codex', '--json')));
  expect(runs.map(({ json }) => json[0].action).sort()).toEqual(['add', 'none', 'none', 'none']);
  await mcp('uninstall', 'codex');
  expect(snapshot()).toEqual(before);
});

test('status lists every client, and a project only where it has an entry', async () => {
  const { mcp, user, write } = account();
  write(user('.codex', 'config.toml'), '\nbroken');
  await mcp('install', 'cursor', '--project');
  const { code, stdout } = await mcp('status');
  expect(code).toBe(0);
  expect(stdout).toMatch(/claude +user +not installed.*codex +user +broken.*cursor +project +registered.*line 2/s);
  expect((await mcp('status', '--json')).json).toHaveLength(9);
});

test.each([
  [['install'], 'Give either --all or some of: claude'],
  [['install', 'cursor', 'codx'], 'Did you mean "codex"?'],
  [['install', '--all'], 'No client is installed'],
  [['install', 'cursor', '--revit=soon'], '--revit'],
  [['install', 'cursor', '--log=no/such/folder'], 'does not exist'],
  [['install', 'claude-desktop', '--project'], 'has no project file'],
  [['uninstall', '--all', '--project'], 'never touches project files'],
])('%j is refused and changes nothing', async (args, message) => {
  const { mcp, snapshot } = account();
  const before = snapshot();
  expect(await mcp(...args)).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
  expect(snapshot()).toEqual(before);
});
