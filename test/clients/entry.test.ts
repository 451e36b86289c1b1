import { cpSync, existsSync, mkdirSync, readFileSync, realpathSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, onTestFinished, test } from 'vitest';
import { planInstall } from '../../src/clients/plan.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { account, readJson } from './support.ts';

/** Copies the program into `folder`, and gives a way to run the copy. */
const installAt = (sandbox, folder) => {
  const dist = path.join(sandbox.root, folder, 'dist');
  cpSync(packagePath('dist'), dist, { recursive: true, filter: (file) => path.basename(file) !== 'cache' });
  // Windows needs koffi.
  symlinkSync(packagePath('node_modules'), path.join(dist, 'node_modules'), 'junction');
  const script = path.join(dist, 'cli.js');
  return { script, mcp: (...args) => sandbox.node([script, 'mcp', ...args]).ended };
};

test("a copy in npx's cache refuses to register itself", async () => {
  const sandbox = account();
  const { code, stderr } = await installAt(sandbox, '_npx/4f2/node_modules/pyrevit-tui').mcp('install', 'claude');
  expect([code, existsSync(sandbox.user('.claude.json'))]).toEqual([2, false]);
  expect(stderr).toContain('npm install --global');
});

test('a path is refused by the clients that would expand part of it, and arrives whole in the others', async () => {
  const sandbox = account();
  const { script, mcp } = installAt(sandbox, "O'Neil Проекты $HOME %TEMP% $&");
  const { json } = await mcp('install', 'gemini', 'claude', '--json');
  expect(json).toMatchObject([{ error: { error: 'unstable_path' } }, { action: 'add' }]);
  expect(readJson(sandbox.user('.claude.json')).mcpServers['pyrevit-tui'].args).toEqual([script, 'mcp']);
});

test("--owned keeps another install's entry, though both share one Node", async () => {
  const sandbox = account();
  await installAt(sandbox, 'other').mcp('install', 'claude');
  await sandbox.mcp('install', 'codex');
  const { json } = await sandbox.mcp('uninstall', '--all', '--owned', '--json');
  expect(json.slice(0, 2)).toMatchObject([{ action: 'keep' }, { action: 'remove' }]);
  expect(readJson(sandbox.user('.claude.json')).mcpServers).toHaveProperty('pyrevit-tui');
});

test("fnm's link for one shell is resolved, and nvm's lasting link is kept", () => {
  const { root } = account();
  const { execPath } = process;
  onTestFinished(() => {
    process.execPath = execPath;
  });
  const registeredThrough = (link) => {
    mkdirSync(path.dirname(link), { recursive: true });
    symlinkSync(path.dirname(execPath), link, 'junction');
    process.execPath = path.join(link, path.basename(execPath));
    return JSON.parse(`{${planInstall(['cursor'])[0].entry}}`)['pyrevit-tui'].command;
  };
  expect(registeredThrough(path.join(root, 'fnm_multishells', '81_17'))).toBe(realpathSync.native(execPath));
  expect(registeredThrough(path.join(root, 'nvm4w', 'nodejs'))).toContain('nvm4w');
});

test('Codex forwards every variable of ours and of pyRevit that the program reads', () => {
  account();
  const sources = globSync('src/**/*.ts', { cwd: packagePath(), absolute: true });
  const names = sources.flatMap((file) => readFileSync(file, 'utf8').match(/(?<=env\.)PYREVIT_\w+/g) ?? []);
  const [{ entry }] = planInstall(['codex']);
  expect(names).toContain('PYREVIT_TUI_HOME');
  expect(names.filter((name) => !entry.includes(`"${name}"`))).toEqual([]);
});
