import { spawnSync } from 'node:child_process';
import { constants, copyFileSync, cpSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test.skipIf(process.platform === 'win32')('a registration outlives the version of Node that nvm had', () => {
  const sandbox = testSandbox();
  const run = (command, ...args) => spawnSync(command, args, { env: sandbox.env, cwd: sandbox.cwd, encoding: 'utf8' });
  const install = (version) => {
    const folder = path.join(sandbox.env.HOME, '.nvm/versions/node', version);
    const [node, dist] = [path.join(folder, 'bin/node'), path.join(folder, 'lib/node_modules/pyrevit-tui/dist')];
    mkdirSync(path.dirname(node), { recursive: true });
    copyFileSync(process.execPath, node, constants.COPYFILE_FICLONE);
    cpSync(packagePath('dist'), dist, { recursive: true, filter: (file) => path.basename(file) !== 'cache' });
    const cli = (...words) => run(node, path.join(dist, 'cli.js'), ...words);
    return { cli, remove: () => rmSync(folder, { recursive: true }) };
  };
  const config = path.join(sandbox.env.HOME, '.cursor/mcp.json');
  const startRegistered = () => {
    const { command, args } = JSON.parse(readFileSync(config, 'utf8')).mcpServers['pyrevit-tui'];
    return run(command, ...args, '--help');
  };

  const old = install('v20.19.0');
  expect(old.cli('mcp', 'install', 'cursor').status).toBe(0);
  const next = install('v22.12.0');
  old.remove();
  expect(startRegistered().stdout).toContain('--toolsets');
  expect(next.cli('doctor').stdout).toContain('Cursor starts a server that answers');
  expect(next.cli('mcp', 'install', 'cursor').stdout).toContain('already registered');
  next.remove();
  expect(startRegistered()).toMatchObject({ status: 1, stderr: expect.stringContaining('Install it again') });
});
