import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { cliPath } from '../../src/platform/paths.ts';
import { testSandbox } from '../support/test-sandbox.ts';

export const isWindows = process.platform === 'win32';
export const START = { command: process.execPath, args: [cliPath(), 'mcp'] };

export const readJson = (file) => JSON.parse(readFileSync(file, 'utf8'));

/** A sandbox with the folders that clients use. */
export const account = () => {
  const sandbox = testSandbox();
  const user = (...parts) => path.join(sandbox.env.HOME, ...parts);
  const apps = { win32: sandbox.env.APPDATA, darwin: user('Library', 'Application Support') }[process.platform];
  return {
    ...sandbox,
    user,
    app: (...parts) => path.join(apps ?? user('.config'), ...parts),
    mcp: (...args) => sandbox.run(['mcp', ...args]),
    /** Every file and folder but our own, with the files' bytes. */
    snapshot: () =>
      readdirSync(sandbox.root, { recursive: true, withFileTypes: true })
        .map((entry) => ({ entry, file: path.join(entry.parentPath, entry.name) }))
        .filter(({ file }) => !file.startsWith(sandbox.home))
        .map(({ entry, file }) => [file, entry.isFile() ? readFileSync(file, 'latin1') : 'folder'])
        .sort(),
  };
};

export const apply = async (plan, options) => {
  const done = [];
  for (const change of plan) done.push(await change.apply(options));
  return done;
};
