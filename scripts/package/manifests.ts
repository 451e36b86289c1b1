// What describes the finished files. Signing changes their bytes, so a release writes these after it.
import { createHash } from 'node:crypto';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { stringify } from 'yaml';
import { PRODUCT, releaseName } from './product.ts';

const WINGET_ID = 'pyrevit-tui.pyrevit-tui';
const WINGET_SCHEMA = '1.9.0';

/** Gives the paths of the three files. */
export const writeChecksums = (folder: string): string[] => {
  const files = ['msi', 'zip', 'mcpb'].map((ending) => path.join(folder, releaseName(ending)));
  const lines = files.map((file) => `${checksumOf(file)}  ${path.basename(file)}\n`);
  writeFileSync(path.join(folder, 'SHA256SUMS.txt'), lines.join(''));
  return files;
};

/** `address` is where the files of this release are downloaded from. */
export const writeWingetManifest = (folder: string, address: string): void => {
  const msi = path.join(folder, releaseName('msi'));
  const productCode = execaSync`msiinfo export ${msi} Property`.stdout.match(/^ProductCode\t(\S+)/m)?.[1];
  const parts = {
    '': { DefaultLocale: 'en-US', ManifestType: 'version' },
    '.installer': {
      InstallerType: 'msi',
      Scope: 'machine',
      UpgradeBehavior: 'install',
      Commands: [PRODUCT.name],
      Installers: [
        {
          Architecture: 'x64',
          InstallerUrl: `${address}/${releaseName('msi')}`,
          InstallerSha256: checksumOf(msi).toUpperCase(),
          ProductCode: productCode,
        },
      ],
      ManifestType: 'installer',
    },
    '.locale.en-US': {
      PackageLocale: 'en-US',
      Publisher: PRODUCT.publisher,
      PackageName: PRODUCT.name,
      License: PRODUCT.license,
      ShortDescription: PRODUCT.description,
      ManifestType: 'defaultLocale',
    },
  };
  mkdirSync(path.join(folder, 'winget'), { recursive: true });
  for (const [part, fields] of Object.entries(parts)) {
    const schema = `https://aka.ms/winget-manifest.${fields.ManifestType}.${WINGET_SCHEMA}.schema.json`;
    const whole = { PackageIdentifier: WINGET_ID, PackageVersion: PRODUCT.version, ...fields };
    writeFileSync(
      path.join(folder, 'winget', `${WINGET_ID}${part}.yaml`),
      `# yaml-language-server: $schema=${schema}\n${stringify({ ...whole, ManifestVersion: WINGET_SCHEMA })}`,
    );
  }
};

const checksumOf = (file: string): string => createHash('sha256').update(readFileSync(file)).digest('hex');
