// What the MSI, the zip and the bundle all hold: the npm package, with Node and koffi for Windows.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { execaSync } from 'execa';
import { globSync } from 'tinyglobby';
import { packagePath } from '../../src/platform/paths.ts';
import { policyTemplates } from './policy-templates.ts';
import type { Files } from './product.ts';
import { KOFFI_BINARY, windowsKoffi } from './windows-parts.ts';

// Types, source maps, C sources and the browser builds: 20 MB that never runs.
const UNUSED = [
  /^node_modules\/.*\.(d\.ts|map|html|lib)$/,
  /^node_modules\/@types\//,
  /^node_modules\/web-ifc\/web-ifc(-api(-iife)?\.js|(-mt)?\.wasm)$/,
];

// No .ps1: PowerShell would prefer it, and a default Windows refuses to run one.
// node.exe has a folder of its own, since this one goes on the PATH and must not hide the user's Node.
const COMMAND = String.raw`@echo off
"%~dp0runtime\node.exe" "%~dp0dist\cli.js" %*
exit /b %errorlevel%
`;

// Explorer unpacks only the one file that is opened inside a zip.
const SETUP_COMMAND = String.raw`@echo off
title pyrevit-tui setup
if not exist "%~dp0runtime\node.exe" goto packed
"%~dp0runtime\node.exe" "%~dp0dist\cli.js" setup %*
goto end
:packed
echo Extract the whole zip to a folder where it can stay, then open this file there.
:end
pause
`;

const LICENCES = String.raw`Licences of what this folder holds

pyrevit-tui        MIT        LICENSE
Bundled libraries  various    dist\THIRD-PARTY-NOTICES.txt
Node.js            MIT        runtime\LICENSE, which covers its own libraries too
koffi              MIT        node_modules\koffi\LICENSE.txt, and the LICENSE files in its vendor folder
ws                 MIT        node_modules\ws\LICENSE
web-ifc            MPL-2.0    node_modules\web-ifc\LICENSE.md
                              Source: https://github.com/ThatOpen/engine_web-ifc
Pyodide            MPL-2.0    the same licence text as web-ifc's
                              Source: https://github.com/pyodide/pyodide
Python, in Pyodide PSF-2.0    Copyright (c) 2001 Python Software Foundation; All Rights Reserved
                              https://docs.python.org/3/license.html
`;

export const payload = async (nodeFolder: string): Promise<Files> => {
  const listing = execaSync({ cwd: packagePath() })`npm pack --dry-run --json --ignore-scripts --loglevel=error`;
  const [{ files: packed }]: [{ files: { path: string }[] }] = JSON.parse(listing.stdout);
  const koffi = globSync(['node_modules/koffi/**/{*.cjs,package.json,LICENSE*}'], { cwd: packagePath() });
  const binary = await windowsKoffi();
  const texts = { 'pyrevit-tui.cmd': COMMAND, 'pyrevit-tui-setup.cmd': SETUP_COMMAND, 'LICENCES.txt': LICENCES };
  const files = [
    ...read(packagePath(), [...packed.map((file) => file.path), ...koffi], ''),
    ...read(binary, globSync('**', { cwd: binary }), `node_modules/${KOFFI_BINARY}/`),
    ...read(nodeFolder, ['node.exe', 'LICENSE'], 'runtime/'),
    ...Object.entries({ ...texts, ...policyTemplates() }).map(([name, text]): [string, Buffer] => [
      name,
      Buffer.from(text.replaceAll('\n', '\r\n')),
    ]),
  ];
  return new Map(files.filter(([name]) => !UNUSED.some((pattern) => pattern.test(name))));
};

const read = (folder: string, names: string[], prefix: string): [string, Buffer][] =>
  names.map((name) => [prefix + name, readFileSync(path.join(folder, name))]);
