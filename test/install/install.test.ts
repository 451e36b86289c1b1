// `npm run test:install`. Needs the npm registry and git; the git cases install HEAD, so commit first.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, readFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, expect, onTestFinished, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { connectMcp } from '../support/mcp.ts';
import { createSandbox } from '../support/sandbox.ts';
import { openTerminal } from '../support/terminal.ts';

const scratch = createSandbox();
const head = execFileSync('git', ['rev-parse', 'HEAD'], { cwd: packagePath(), encoding: 'utf8' }).trim();
const sources = { git: `git+${pathToFileURL(packagePath()).href}#${head}`, tarball: '' };

const npm = (cwd: string, ...args: string[]) => {
  const inherited = Object.entries(process.env).filter(([name]) => !/^npm_/.test(name));
  const userconfig = process.env.npm_config_userconfig ?? path.join(os.homedir(), '.npmrc');
  const env = { ...Object.fromEntries(inherited), HOME: scratch.env.HOME, npm_config_userconfig: userconfig };
  return execFileSync(process.execPath, [process.env.npm_execpath, ...args, '--loglevel=error'], {
    cwd,
    env,
    encoding: 'utf8',
  });
};

beforeAll(() => {
  const [{ filename }] = JSON.parse(npm(packagePath(), 'pack', '--json', `--pack-destination=${scratch.root}`));
  sources.tarball = path.join(scratch.root, filename);
});
afterAll(() => scratch.dispose());

test.each([
  ['tarball', 'globally', ['--ignore-scripts']],
  ['tarball', 'locally', []],
  ['tarball', 'locally', ['--ignore-scripts', '--offline', `--cache=${path.join(scratch.root, 'empty-cache')}`]],
  ['git', 'globally', []],
  ['git', 'locally', []],
])('installed from the %s, %s %j, the demo, server, console and registration work', async (source, where, flags) => {
  const sandbox = createSandbox();
  onTestFinished(sandbox.dispose);
  const prefix = path.join(sandbox.root, 'Program Files é');
  mkdirSync(prefix);
  const isGlobal = where === 'globally';
  npm(prefix, 'install', `--prefix=${prefix}`, ...(isGlobal ? ['--global'] : []), ...flags, sources[source]);
  const folder = path.join(
    prefix,
    isGlobal && process.platform !== 'win32' ? 'lib' : '',
    'node_modules',
    'pyrevit-tui',
  );
  const cli = path.join(folder, 'dist', 'cli.js');
  expect(readFileSync(path.join(folder, 'dist', 'THIRD-PARTY-NOTICES.txt'), 'utf8')).toMatch(/^ink \d/m);
  if (process.platform !== 'win32')
    expect(existsSync(path.join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'pyrevit-tui'))).toBe(true);

  expect(await sandbox.node([cli, 'demo']).ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('practice'),
  });
  const { call } = await connectMcp(sandbox, { cli });
  expect((await call('get_skill', { name: 'revit-scripting' })).text).toContain('Transaction');
  const terminal = openTerminal(sandbox, [], { cli });
  await terminal.see('Runs');
  terminal.type('q');
  expect(await terminal.ended).toBe(0);
  expect((await sandbox.node([cli, 'mcp', 'install', 'cursor']).ended).code).toBe(0);
  const { mcpServers } = JSON.parse(readFileSync(path.join(sandbox.env.HOME, '.cursor', 'mcp.json'), 'utf8'));
  expect(mcpServers['pyrevit-tui'].args).toEqual([cli, 'mcp']);
});
