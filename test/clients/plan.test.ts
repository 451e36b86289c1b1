import { readFileSync } from 'node:fs';
import { parse } from 'smol-toml';
import { expect, test } from 'vitest';
import { CLIENT_IDS } from '../../src/clients/names.ts';
import { planInstall, planUninstall } from '../../src/clients/plan.ts';
import { account, apply, readJson, START } from './support.ts';

const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le');
const cursorWith = ({ user, write }, entry) =>
  write(user('.cursor', 'mcp.json'), JSON.stringify({ mcpServers: { 'pyrevit-tui': entry } }, undefined, 2));

test('each client gets the entry in its own shape', async () => {
  account();
  const done = await apply(planInstall([...CLIENT_IDS]));
  const read = (file) => (file.endsWith('.toml') ? parse(readFileSync(file, 'utf8')) : readJson(file));
  const ours = (entry) => ({ 'pyrevit-tui': entry });
  expect(Object.fromEntries(done.map(({ client, file }) => [client, read(file)]))).toEqual({
    claude: { mcpServers: ours({ type: 'stdio', ...START }) },
    codex: { mcp_servers: ours({ ...START, tool_timeout_sec: 3900, env_vars: expect.arrayContaining(['APPDATA']) }) },
    cursor: { mcpServers: ours({ type: 'stdio', ...START }) },
    vscode: { servers: ours({ type: 'stdio', ...START }) },
    opencode: { mcp: ours({ type: 'local', command: [START.command, ...START.args], enabled: true }) },
    'claude-desktop': { mcpServers: ours(START) },
    gemini: { mcpServers: ours({ ...START, timeout: 3_900_000 }) },
    windsurf: { mcpServers: ours(START) },
  });
});

test.each([
  ['an empty file', ''],
  ['blank lines', '\r\n \r\n'],
  ['a BOM alone', '\uFEFF'],
  ['an empty object', '{ }'],
  ['an empty list of servers', '{\n  "mcpServers": {\n  }\n}\n'],
  ['no list of servers', '{"theme":"Türen","id":9007199254740993}'],
  ['a trailing comma', '{\n\t"mcpServers": {\n\t\t"a": {"args": []},\n\t},\n}'],
  ['a BOM and CRLF', '\uFEFF{\r\n    "mcpServers": {\r\n        "a": {}\r\n    }\r\n}\r\n'],
  ['UTF-16', utf16('{"a": "Проекты"}\r\n')],
  ['big-endian UTF-16', utf16('{}').swap16()],
])('installing twice and uninstalling restores a file with %s', async (_, content) => {
  const { user, write, snapshot } = account();
  const clients = ['cursor', 'gemini'];
  write(user('.cursor', 'mcp.json'), content);
  write(user('.gemini', 'settings.json'), content);
  const before = snapshot();
  expect(await apply(planInstall(clients))).toMatchObject([{ action: 'add' }, { action: 'add' }]);
  expect(await apply(planInstall(clients))).toMatchObject([{ action: 'none' }, { action: 'none' }]);
  await apply(planUninstall(clients));
  expect(snapshot()).toEqual(before);
});

test('uninstalling removes the files and folders that installing made, but no file that has gained content', async () => {
  const { cwd, user, write, snapshot } = account();
  write(user('.config', 'other'), '');
  const before = snapshot();
  for (const project of [undefined, cwd]) {
    await apply(planInstall([...CLIENT_IDS], { project }));
    await apply(planUninstall([...CLIENT_IDS], { project }));
  }
  expect(snapshot()).toEqual(before);

  const [{ file }] = await apply(planInstall(['claude']));
  write(file, JSON.stringify({ numStartups: 1, ...readJson(file) }, undefined, 2));
  await apply(planUninstall(['claude']));
  expect(readFileSync(file, 'utf8')).toBe('{\n  "numStartups": 1\n}');
});

test('a BOM stays for a client that reads it, and goes for one that would refuse the file', async () => {
  const { user, write } = account();
  const files = [write(user('.claude.json'), '\uFEFF{}'), write(user('.gemini', 'settings.json'), '\uFEFF{}')];
  const [, gemini] = await apply(planInstall(['claude', 'gemini']));
  expect(files.map((file) => readFileSync(file, 'utf8')[0])).toEqual(['\uFEFF', '{']);
  expect(gemini.notices.join()).toContain('without a BOM');
});

test("installing again mends the paths and keeps the user's additions, whose values no diff shows", async () => {
  const env = { TOKEN: 'secret-value' };
  const args = ['--max-old-space-size=512', '/old/cli.js', 'mcp', '--revit', '2024', '--toolsets=core'];
  const file = cursorWith(account(), { command: '/old/node', args, env, disabled: true });
  const [change] = await apply(planInstall(['cursor']));
  expect(readJson(file).mcpServers['pyrevit-tui']).toEqual({
    type: 'stdio',
    command: START.command,
    args: args.with(1, START.args[0]),
    env,
    disabled: true,
  });
  expect(change.diff).toContain('-   "command": "/old/node"');
  expect(JSON.stringify(change)).not.toContain('secret-value');
  expect(change.notices.join()).toMatch(/switched off.*--revit=2024/);
});

test('the default Revit is replaced when given, and dropped when empty', async () => {
  const file = cursorWith(account(), {
    command: 'npx',
    args: ['-y', 'pyrevit-tui', 'mcp', '--revit', '2024', '--wait=9'],
  });
  await apply(planInstall(['cursor'], { revit: '2026' }));
  expect(readJson(file).mcpServers['pyrevit-tui'].args).toEqual([...START.args, '--revit=2026', '--wait=9']);
  await apply(planInstall(['cursor'], { revit: '' }));
  expect(readJson(file).mcpServers['pyrevit-tui'].args).toEqual([...START.args, '--wait=9']);
});

test("Codex keeps the user's timeout and variables, and gains ours", async () => {
  const { user, write } = account();
  const text =
    '[mcp_servers.pyrevit-tui]\ncommand = "x"\ntool_timeout_sec = 90.5\nenv_vars = ["MINE", { name = "B" }]\n';
  const file = write(user('.codex', 'config.toml'), text);
  await apply(planInstall(['codex']));
  const entry = parse(readFileSync(file, 'utf8')).mcp_servers['pyrevit-tui'];
  expect(entry).toMatchObject({ ...START, tool_timeout_sec: 90.5 });
  expect(entry.env_vars.slice(0, 3)).toEqual(['MINE', { name: 'B' }, 'APPDATA']);
});

test.each([
  ['cursor', '{\n  "key": "secret-value"\n  "b": 1\n}', 3],
  ['cursor', '\n[1]', 2],
  ['cursor', '{\n"mcpServers": []}', 2],
  ['cursor', '{"mcpServers": {\n\n"pyrevit-tui": "x"}}', 3],
  ['cursor', '{"mcpServers": {},\n"mcpServers": {}}', 2],
  ['cursor', '['.repeat(100_000), 1],
  ['codex', 'key = "secret-value"\npath = "C:\\Users"\n', 2],
  ['codex', '[a]\nkey = "secret-value"\n[a]\n', 3],
  ['codex', '\n[[mcp_servers]]\n', 2],
])('a broken file is left alone, with its line named and its text never quoted (%#)', async (client, text, line) => {
  const { write } = account();
  const file = write(planInstall([client])[0].file, text);
  const [change] = await apply(planInstall([client]), { force: true });
  expect(change.error.toJSON()).toMatchObject({ error: 'broken_config', line });
  expect(JSON.stringify(change)).not.toContain('secret-value');
  expect(readFileSync(file, 'utf8')).toBe(text);
});

test('a pasted character that is hard to see is named', () => {
  const { user, write } = account();
  write(user('.codex', 'config.toml'), '\nmodel =\u00A0"x"');
  expect(planInstall(['codex'])[0].error.message).toMatch(/line 2: .*no-break space/);
});

test('a remote server by our name is not turned into a local one', () => {
  cursorWith(account(), { url: 'http://localhost/mcp' });
  expect(planInstall(['cursor'])).toMatchObject([{ action: 'fail', error: { type: 'entry_in_use' } }]);
});

test('the notices tell of trust, of quitting first, and of syntax that the client refuses', () => {
  const { cwd, user, write } = account();
  write(user('.gemini', 'settings.json'), '{\n"a": 1,\n}');
  const notices = (client, options) => planInstall([client], options)[0].notices.join(' ');
  expect(notices('claude-desktop')).toContain('Quit it from the tray first');
  expect(notices('codex', { project: cwd })).toContain('until you trust the project');
  expect(notices('claude', { project: cwd })).toContain('approve');
  expect(notices('gemini')).toMatch(/line 2: Gemini CLI reads this file only without the trailing comma.*trusted/);
});
