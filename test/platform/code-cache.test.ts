import { cpSync, existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const freshInstall = () => {
  const sandbox = testSandbox();
  const dist = path.join(sandbox.root, 'dist');
  cpSync(packagePath('dist'), dist, { recursive: true, filter: (file) => path.basename(file) !== 'cache' });
  const help = async (...words) =>
    (await sandbox.node([path.join(dist, 'cli.js'), 'mcp', ...words, '--help']).ended).stdout;
  return { help, folder: path.join(process.platform === 'win32' ? sandbox.home : dist, 'cache') };
};

test('the server does not inherit the cached code of its subcommands, which call other functions', async () => {
  const { help, folder } = freshInstall();
  await help('install');
  const isCached = (...words) => existsSync(path.join(folder, readdirSync(folder)[0], ...words, 'cli.js'));
  expect([isCached('install'), isCached()]).toEqual([true, false]);
});

test('a damaged or cut code cache costs only time, and is replaced', async () => {
  const { help, folder } = freshInstall();
  const expected = await help();
  expect(expected).toContain('--toolsets');

  const file = path.join(folder, readdirSync(folder)[0], 'cli.js');
  const whole = readFileSync(file);
  for (const damaged of [
    whole.subarray(0, whole.length / 2),
    Buffer.from(whole).fill(0x55, 200, 900),
    Buffer.alloc(0),
  ]) {
    writeFileSync(file, damaged);
    expect(await help()).toBe(expected);
    expect(readFileSync(file).equals(damaged)).toBe(false);
  }
});
