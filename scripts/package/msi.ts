// The installer for the whole machine, built by wixl from a WiX 3 source.
import { createHash, randomUUID } from 'node:crypto';
import { mkdirSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { execa } from 'execa';
import { type Files, PRODUCT } from './product.ts';
import { element, type Xml, xmlDocument } from './xml.ts';

const NODE = 'runtime/node.exe';
const SETUP = 'pyrevit-tui-setup.cmd';
const INCLUDE_BOTH_ENDS = 256 | 512;

const PROPERTIES = {
  ALLUSERS: '1',
  ARPNOMODIFY: '1',
  // A silent upgrade that meets a file in use must not restart a machine with an unsaved model on it.
  REBOOT: 'ReallySuppress',
  // wixl records no file versions, so Windows would keep the old node.exe, and then remove it with the old release.
  REINSTALLMODE: 'amus',
  // Expanded for whoever opens a shortcut.
  UserFolder: '%USERPROFILE%',
};

export const writeMsi = async (files: Files, scratch: string, target: string): Promise<void> => {
  for (const [name, bytes] of files) {
    mkdirSync(path.dirname(path.join(scratch, 'files', name)), { recursive: true });
    writeFileSync(path.join(scratch, 'files', name), bytes);
  }
  writeFileSync(path.join(scratch, 'product.wxs'), xmlDocument(source([...files.keys()])));
  await execa({ cwd: scratch })`wixl --arch x64 --output ${target} product.wxs`;
  await execa('msibuild', [target, ...beyondWixl().flatMap((query) => ['-q', query])]);
};

const source = (names: string[]): Xml => {
  const { name, version, publisher, description, upgradeCode } = PRODUCT;
  const components = [...names.map((file) => idOf('component', file)), 'Shortcuts'];
  return element(
    'Wix',
    { xmlns: 'http://schemas.microsoft.com/wix/2006/wi' },
    element(
      'Product',
      {
        Id: randomUUID().toUpperCase(),
        UpgradeCode: upgradeCode,
        Name: name,
        Version: version,
        Manufacturer: publisher,
        Language: 1033,
      },
      element('Package', { InstallerVersion: 500, Compressed: 'yes', Description: description }),
      element('Media', { Id: 1, Cabinet: 'files.cab', EmbedCab: 'yes' }),
      ...Object.entries(PROPERTIES).map(([Id, Value]) => element('Property', { Id, Value })),
      ...upgrading(),
      element(
        'Directory',
        { Id: 'TARGETDIR', Name: 'SourceDir' },
        element(
          'Directory',
          { Id: 'ProgramFiles64Folder' },
          element('Directory', { Id: 'INSTALLDIR', Name: name }, ...contents(names, '')),
        ),
        element('Directory', { Id: 'ProgramMenuFolder' }, shortcuts()),
      ),
      element('Feature', { Id: 'Program', Level: 1 }, ...components.map((Id) => element('ComponentRef', { Id }))),
    ),
  );
};

/** Any build up to this version is removed first, inside the transaction, so a failed upgrade brings it back. */
const upgrading = (): Xml[] => [
  element(
    'Upgrade',
    { Id: PRODUCT.upgradeCode },
    element('UpgradeVersion', { Property: 'OLDER', Minimum: '0.0.0', Maximum: PRODUCT.version }),
    element('UpgradeVersion', { Property: 'NEWER', Minimum: PRODUCT.version, IncludeMinimum: 'no', OnlyDetect: 'yes' }),
  ),
  element('Condition', { Message: 'A later pyrevit-tui is installed. Remove it first.' }, 'Installed OR NOT NEWER'),
  element('InstallExecuteSequence', {}, element('RemoveExistingProducts', { After: 'InstallInitialize' })),
];

const contents = (names: string[], folder: string): Xml[] => {
  const inside = names.filter((name) => name.startsWith(folder)).map((name) => name.slice(folder.length));
  return [...new Set(inside.map((name) => name.replace(/\/.*/, '/')))].map((name) => {
    const full = folder + name;
    if (name.endsWith('/'))
      return element('Directory', { Id: idOf('folder', full), Name: name.slice(0, -1) }, ...contents(names, full));
    const file = element('File', { Id: idOf('file', full), Name: name, Source: `files/${full}`, KeyPath: 'yes' });
    return element('Component', { Id: idOf('component', full), Guid: '*', Win64: 'yes' }, file);
  });
};

const shortcuts = (): Xml =>
  element(
    'Component',
    { Id: 'Shortcuts', Guid: '0B7A5E1C-3D94-4F26-A8B1-57C9E2D46F03', Win64: 'yes' },
    element('Shortcut', {
      Id: 'Console',
      Name: 'pyrevit-tui',
      Description: 'Watch and control what agents do in Revit',
      Target: `[#${idOf('file', NODE)}]`,
      Arguments: `"[#${idOf('file', 'dist/cli.js')}]"`,
      WorkingDirectory: 'UserFolder',
    }),
    element('Shortcut', {
      Id: 'Setup',
      Name: 'pyrevit-tui setup',
      Description: 'Connect your agent to Revit, and check the connection',
      Target: `[#${idOf('file', SETUP)}]`,
      WorkingDirectory: 'UserFolder',
    }),
    // Also what a deployment tool can detect.
    element('RegistryValue', {
      Root: 'HKLM',
      Key: String.raw`Software\pyrevit-tui`,
      Name: 'Version',
      Type: 'string',
      Value: PRODUCT.version,
      KeyPath: 'yes',
    }),
  );

/** wixl drops IncludeMaximum, and has no Environment element and no custom action that starts in a folder. */
const beyondWixl = (): string[] => {
  const sequence = (action: string, at: number, condition: string = ''): string =>
    `INSERT INTO InstallExecuteSequence (Action, Condition, Sequence) VALUES ('${action}', '${condition}', ${at})`;
  // Type 226 starts a program as the person who clicked, and does not wait for it.
  const openSetup = `"[System64Folder]cmd.exe" /c ${SETUP}`;
  return [
    "DELETE FROM Upgrade WHERE ActionProperty = 'OLDER'",
    `INSERT INTO Upgrade (UpgradeCode, VersionMin, VersionMax, Attributes, ActionProperty) VALUES ('{${PRODUCT.upgradeCode}}', '0.0.0', '${PRODUCT.version}', ${INCLUDE_BOTH_ENDS}, 'OLDER')`,
    'CREATE TABLE `Environment` (`Environment` CHAR(72) NOT NULL, `Name` CHAR(255) NOT NULL LOCALIZABLE, `Value` CHAR(255) LOCALIZABLE, `Component_` CHAR(72) NOT NULL PRIMARY KEY `Environment`)',
    // Set at install (=), taken out at removal (-), for the machine (*), after what is there ([~]).
    `INSERT INTO Environment (Environment, Name, Value, Component_) VALUES ('Path', '=-*PATH', '[~];[INSTALLDIR]', '${idOf('component', NODE)}')`,
    sequence('RemoveEnvironmentStrings', 3300),
    sequence('WriteEnvironmentStrings', 5200),
    `INSERT INTO CustomAction (Action, Type, Source, Target) VALUES ('OpenSetup', 226, 'INSTALLDIR', '${openSetup}')`,
    // Only a first install by double click: /qn, /qb and /passive have lower levels.
    sequence('OpenSetup', 6601, 'UILevel > 3 AND NOT Installed AND NOT OLDER'),
  ];
};

const idOf = (kind: string, name: string): string =>
  `${kind}_${createHash('sha256').update(name).digest('hex').slice(0, 16)}`;
