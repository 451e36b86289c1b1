// Runs on Windows Node, which is on no PATH and starts nothing of the product. The tests follow one another.
import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { after, test } from 'node:test';
import { Client } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { unzipSync } from 'fflate';
import { PRODUCT } from '../../scripts/package/product.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { createSandbox } from '../support/sandbox.ts';

const FOLDER = String.raw`C:\Program Files\pyrevit-tui`;
const START_MENU = String.raw`Microsoft\Windows\Start Menu\Programs`;
const POLICY = String.raw`HKLM\SOFTWARE\Policies\pyrevit-tui`;
const COUNT_LEVELS = { script: 'result = DB.FilteredElementCollector(doc).OfClass(DB.Level).GetElementCount()' };
const timeout = 120_000;

const account = createSandbox();
const cursorConfig = path.join(account.env.HOME, '.cursor', 'mcp.json');
const ORIGINAL = '{\r\n  "mcpServers": { "other": { "command": "other", "env": { "KEY": "secret" } } }\r\n}\r\n';
after(() => account.dispose());

const system = (program, args, stdio) =>
  spawnSync(path.join(process.env.SystemRoot, 'system32', program), args, { encoding: 'utf8', stdio, timeout });
// The services that Wine starts for it would hold a pipe open for good.
const msiexec = (...args) => system('msiexec.exe', [...args, '/qn'], 'ignore').status;
const reg = (...args) => system('reg.exe', args, 'pipe').stdout;
const machinePath = () =>
  reg('query', String.raw`HKLM\System\CurrentControlSet\Control\Session Manager\Environment`, '/v', 'PATH')
    .match(/REG_(?:EXPAND_)?SZ\s+(.*)/)[1]
    .trim();
// Wine leaves the semicolon of an entry that it takes out.
const pathEntries = () => machinePath().split(';').filter(Boolean);
// Wine puts them in the installing user's menu, where Windows uses everyone's.
const shortcuts = () =>
  [process.env.ProgramData, process.env.APPDATA]
    .map((folder) => path.join(folder, START_MENU))
    .flatMap((menu) => readdirSync(menu).map((name) => path.join(menu, name)))
    .filter((file) => path.basename(file).startsWith('pyrevit-tui'))
    .sort();
const installedVersions = () =>
  [
    ...reg('query', String.raw`HKLM\Software\Microsoft\Windows\CurrentVersion\Uninstall`, '/s').matchAll(
      /DisplayVersion.*?([\d.]+)/g,
    ),
  ].map(([, version]) => version);

/** Types a command into a new terminal, whose PATH is the machine's. */
const typed = (line, PATH = pathEntries().join(';')) => {
  const ran = spawnSync(process.env.ComSpec, ['/c', line], {
    cwd: account.cwd,
    env: { ...account.env, PATH, PATHEXT: '.EXE;.CMD' },
    encoding: 'utf8',
    windowsVerbatimArguments: true,
    timeout,
  });
  return { code: ran.status, text: ran.stdout + ran.stderr, json: () => JSON.parse(ran.stdout) };
};

/** Starts a server as a client would, and gives what one tool call answers. */
const ask = async ({ command, args }, name, input) => {
  const client = new Client({ name: 'test-agent', version: '1.0.0' });
  await client.connect(new StdioClientTransport({ command, args, env: account.env, cwd: account.cwd }));
  try {
    return (await client.callTool({ name, arguments: input }, { timeout })).content[0].text;
  } finally {
    await client.close();
  }
};

const registered = () => JSON.parse(readFileSync(cursorConfig, 'utf8')).mcpServers['pyrevit-tui'];

const withPracticeHost = async (work) => {
  const { command, args } = registered();
  const host = spawn(command, [args[0], 'practice', '--json'], {
    env: account.env,
    stdio: ['ignore', 'pipe', 2, 'ipc'],
  });
  const ended = once(host, 'exit');
  assert.match(String(await Promise.race([once(host.stdout, 'data'), ended])), /"ready"/);
  await work().finally(() => host.disconnect() ?? ended);
};

const unpack = (archive, folder) => {
  for (const [name, bytes] of Object.entries(unzipSync(readFileSync(archive))))
    account.write(path.join(folder, name), bytes);
};

const pathBefore = pathEntries();

test('the MSI installs in silence, on the PATH and in the Start menu, and brings no Node or .ps1 there', () => {
  assert.notEqual(typed('node --version').code, 0);
  assert.equal(msiexec('/i', 'older.msi'), 0);
  assert.deepEqual(pathEntries(), [...pathBefore, `${FOLDER}\\`]);
  assert.deepEqual(
    shortcuts().map((file) => path.basename(file)),
    ['pyrevit-tui setup.lnk', 'pyrevit-tui.lnk'],
  );
  const link = readFileSync(shortcuts()[1], 'latin1').replaceAll('\0', '');
  assert.ok(link.includes(`${FOLDER}\\runtime\\node.exe`) && link.includes(`"${FOLDER}\\dist\\cli.js"`));
  assert.equal(typed('pyrevit-tui --version').text.trim(), PRODUCT.version);
  assert.equal(typed('pyrevit-tui no-such-command').code, 2);
  assert.notEqual(typed('node --version').code, 0);
  assert.ok(!readdirSync(FOLDER, { recursive: true }).some((name) => name.endsWith('.ps1')));
  for (const [licence] of readFileSync(path.join(FOLDER, 'LICENCES.txt'), 'utf8').matchAll(/\w+\\[\w\\.-]+/g))
    assert.ok(existsSync(path.join(FOLDER, licence)), licence);
});

test('setup registers it, the doctor finds no fault, and the registered command answers a query', async () => {
  pyrevitFiles(account).clone();
  account.write(cursorConfig, ORIGINAL);
  const setup = typed('pyrevit-tui setup --yes --revit=practice');
  assert.equal(setup.code, 0, setup.text);
  assert.equal(registered().command, `${FOLDER}\\runtime\\node.exe`);
  await withPracticeHost(async () => {
    const doctor = typed('pyrevit-tui doctor --revit=practice');
    assert.equal(doctor.code, 0, doctor.text);
    assert.equal(JSON.parse(await ask(registered(), 'run_query', COUNT_LEVELS)).result, 3);
  });
});

test('an elevated run, as every one is under Wine, keeps no compiled code with the user', () => {
  assert.deepEqual(
    readdirSync(account.home, { recursive: true }).filter((name) => name.includes('.v8')),
    [],
  );
});

test('the registry and the file both bind, as Group Policy or a script writes them, and a slip fails closed', (t) => {
  t.after(() => reg('delete', POLICY, '/f'));
  const set = (name, type, value) => reg('add', POLICY, '/v', name, '/t', `REG_${type}`, '/d', value, '/f');
  const inForce = () => typed('pyrevit-tui lock --status --json').json();
  const file = path.join(account.env.ProgramData, 'pyrevit-tui', 'policy.json');
  account.write(file, '{"saved_tools_only": true, "max_policy": "ask", "deny_tools": ["show_elements"]}');
  set('saved_tools_only', 'DWORD', '0');
  set('Confirm_Tokens', 'SZ', 'false');
  set('max_policy', 'SZ', 'ReadOnly');
  set('deny_tools', 'MULTI_SZ', String.raw`capture_view\0run_automation`);
  set('contact', 'SZ', 'Zoë');
  const { saved_tools_only, tokens_off, max_policy, deny_tools, contact, locked, office_files } = inForce();
  assert.deepEqual(
    [saved_tools_only, tokens_off, max_policy, deny_tools, contact, locked, office_files],
    ['office', 'office', 'readonly', ['capture_view', 'run_automation', 'show_elements'], 'Zoë', false, [POLICY, file]],
  );
  // Wine says that the account owns every file.
  assert.match(
    typed('pyrevit-tui doctor').text,
    /Not only administrators can change .*pyrevit-tui\.\s+S-1-5-21-.* owns it/,
  );
  set('locked', 'DWORD', '0');
  assert.match(inForce().problem, /HKLM.*unknown name "locked" \(did you mean "lock"/);
});

test('an upgrade replaces the older release, and the registration still works', async () => {
  const before = readFileSync(cursorConfig, 'utf8');
  assert.deepEqual(installedVersions(), ['0.0.1']);
  assert.equal(msiexec('/i', 'new.msi'), 0);
  assert.deepEqual(installedVersions(), [PRODUCT.version]);
  assert.deepEqual(pathEntries(), [...pathBefore, `${FOLDER}\\`]);
  assert.equal(readFileSync(cursorConfig, 'utf8'), before);
  assert.match(await ask(registered(), 'get_skill', { name: 'revit-scripting' }), /Transaction/);
});

test('uninstall restores the account, and removing the MSI restores the machine', () => {
  const uninstall = typed('pyrevit-tui uninstall --yes');
  assert.match(uninstall.text, /This account is clear/);
  assert.deepEqual([readFileSync(cursorConfig, 'utf8'), existsSync(account.home)], [ORIGINAL, false]);
  assert.equal(msiexec('/x', 'new.msi'), 0);
  assert.deepEqual([existsSync(FOLDER), shortcuts(), installedVersions(), pathEntries()], [false, [], [], pathBefore]);
});

test('the zip works from any folder', () => {
  const folder = path.join(account.env.HOME, 'My tools é');
  unpack('new.zip', folder);
  const setup = typed('pyrevit-tui setup --yes --revit=practice', path.join(folder, 'pyrevit-tui'));
  assert.match(setup.text, /Cursor starts a server that answers/);
  assert.equal(registered().args[0], path.join(folder, 'pyrevit-tui', 'dist', 'cli.js'));
});

test("the bundle's own command serves Claude Desktop", async () => {
  const folder = path.join(account.env.APPDATA, 'Claude Extensions', 'pyrevit-tui');
  unpack('new.mcpb', folder);
  const { command, args } = JSON.parse(readFileSync(path.join(folder, 'manifest.json'), 'utf8')).server.mcp_config;
  const expand = (word) => word.replace(/\$\{__dirname\}/, () => folder);
  const server = { command: expand(command), args: args.map(expand) };
  assert.match(await ask(server, 'get_skill', { name: 'revit-scripting' }), /Transaction/);
});
