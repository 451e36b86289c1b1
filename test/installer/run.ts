// npm run test:installer [-- <folder of a release>]
// Builds a release, unless one is named, and tries it under Wine. These tests change the machine, so it is a new one.
import { randomUUID } from 'node:crypto';
import { copyFileSync, mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { execaSync } from 'execa';
import { PRODUCT, releaseName } from '../../scripts/package/product.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { bundle } from '../windows/harness/stage.ts';
import { runUnderWine } from '../windows/harness/wine.ts';

const stage = mkdtempSync(path.join(os.tmpdir(), 'pyrevit-tui-installer-'));
process.on('SIGINT', () => {});
try {
  const release = process.argv[2] ?? path.join(stage, 'release');
  if (!process.argv[2]) execaSync('npm', ['run', 'package', '--', `--out=${release}`], { cwd: packagePath() });
  for (const ending of ['msi', 'zip', 'mcpb'])
    copyFileSync(path.join(release, releaseName(ending)), path.join(stage, `new.${ending}`));

  // The same files as an earlier release would have installed them.
  const older = path.join(stage, 'older.msi');
  const guid = () => `{${randomUUID().toUpperCase()}}`;
  copyFileSync(path.join(stage, 'new.msi'), older);
  const changes = [
    "UPDATE Property SET Value = '0.0.1' WHERE Property = 'ProductVersion'",
    `UPDATE Property SET Value = '${guid()}' WHERE Property = 'ProductCode'`,
    "UPDATE Registry SET Value = '0.0.1' WHERE Name = 'Version'",
  ];
  execaSync('msibuild', [older, ...changes.flatMap((query) => ['-q', query])]);
  execaSync('msibuild', [older, '-s', PRODUCT.name, PRODUCT.publisher, 'x64;1033', guid()]);

  const tests = bundle(stage, ['test/installer/installer.test.ts']);
  const args = ['--test', '--test-reporter=spec', '--test-timeout=900000', ...tests];
  process.exitCode = await runUnderWine(stage, args, path.join(stage, 'machine'));
} finally {
  rmSync(stage, { recursive: true, force: true, maxRetries: 5 });
}
