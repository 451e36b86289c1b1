// Runs test/windows/*.test.ts with node:test on Windows Node: this machine's own on Windows, else Node 22 under Wine.
//
//   npm run test:windows                                       every file
//   npm run test:windows -- pipe discovery                     files whose names contain these words
//   npm run test:windows -- pipe --test-name-pattern=busy      options go to `node --test`
//
// To add a file, use node:test and node:assert (not Vitest), and `windowsSandbox(t)` from harness/sandbox.ts. It is
// bundled, so it may import from src/, test/support/ and any package. It runs in the unpacked `npm pack` release, where
// `packagePath` and `cliPath` work and `fixtures` folders under test/ are present. Build first: this does not.
//
// Wine cannot prove access lists, pipe listing, symlinks or cmd.exe quoting, and Wine 8 calls every process elevated.
// Skip such tests with `{skip: underWine}`. Node and the Wine prefix are kept in ~/.cache/pyrevit-tui-windows.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { stagePackage } from './harness/stage.ts';
import { addWindowsKoffi, runUnderWine } from './harness/wine.ts';

const given = process.argv.slice(2);
const options = given.filter((argument) => argument.startsWith('-'));
const words = given.filter((argument) => !argument.startsWith('-')).map((word) => path.basename(word));
const tests = readdirSync(import.meta.dirname)
  .filter((name) => name.endsWith('.test.ts'))
  .filter((name) => words.length === 0 || words.some((word) => name.includes(word)));
if (tests.length === 0) throw new Error(`No file in test/windows has ${words.join(' or ')} in its name.`);

const stage = mkdtempSync(path.join(os.tmpdir(), 'pyrevit-tui-windows-'));
// Ctrl+C reaches the tests too; outliving them lets the stage be removed.
process.on('SIGINT', () => {});
try {
  const args = ['--test', '--test-reporter=spec', '--test-timeout=600000', ...options, ...stagePackage(stage, tests)];
  if (process.platform === 'win32') {
    process.exitCode = spawnSync(process.execPath, args, { cwd: stage, stdio: 'inherit' }).status ?? 1;
  } else {
    await addWindowsKoffi(stage);
    process.exitCode = await runUnderWine(stage, args);
  }
} finally {
  rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
}
