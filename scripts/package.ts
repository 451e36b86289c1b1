// npm run package [-- --out=<folder>] [--node=nodejs.org|conda-forge|<folder with node.exe and LICENSE>]
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { packagePath } from '../src/platform/paths.ts';
import { bundleFiles, zipFiles } from './package/archives.ts';
import { writeChecksums } from './package/manifests.ts';
import { writeMsi } from './package/msi.ts';
import { payload } from './package/payload.ts';
import { releaseName } from './package/product.ts';
import { isInstalled, windowsNode } from './package/windows-parts.ts';

const { values } = parseArgs({
  options: { out: { type: 'string', default: packagePath('release') }, node: { type: 'string' } },
});
if (!isInstalled('wixl')) throw new Error('The MSI needs wixl and msitools. On Debian: apt-get install wixl msitools');

const out = path.resolve(values.out);
const target = (ending: string): string => path.join(out, releaseName(ending));
const files = await payload(await windowsNode(values.node));
const scratch = mkdtempSync(path.join(os.tmpdir(), 'pyrevit-tui-package-'));
mkdirSync(out, { recursive: true });
try {
  const archives = async (): Promise<void> => {
    writeFileSync(target('zip'), await zipFiles(files, 'pyrevit-tui/'));
    writeFileSync(target('mcpb'), await zipFiles(bundleFiles(files)));
  };
  await Promise.all([writeMsi(files, scratch, target('msi')), archives()]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
console.log(writeChecksums(out).join('\n'));
