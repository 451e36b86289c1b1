// Most of a start is CPython's own, so its memory is saved once, with the Revit face imported, and restored from then on.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { loadPyodide, version } from 'pyodide';
import { baseTypes } from '../../knowledge/revit-api/lineage.ts';
import { codeCacheFolder, readCodeCache, writeCodeCache } from '../../platform/code-cache.ts';
import { packagePath } from '../../platform/paths.ts';
import { enums } from '../api/enums.ts';
import { categories } from '../ifc/categories.ts';

const FACE_FOLDER = '/lib/python3.14/site-packages/_practice';

/** The stand-ins that a ribbon command gets inside Revit, and what they import. */
const STAND_INS = ['forms.py', 'output.py', 'values.py'];

export const PYODIDE_OPTIONS = {
  jsglobals: {},
  stdin: (): null => null,
  stdout: (): void => {},
  stderr: (): void => {},
};

export const savedSnapshot = (): Uint8Array | undefined => {
  const file = cacheFileFor(faceFiles());
  const saved = file ? readCodeCache(file) : undefined;
  // Pyodide needs the bytes aligned, which only a copy is.
  return saved && new Uint8Array(saved);
};

/** Hands it over before saving it, so that the one need not wait for the other. */
export const makeSnapshot = async (handOver: (snapshot: Uint8Array) => void): Promise<void> => {
  const files = faceFiles();
  const pyodide = await loadPyodide({ ...PYODIDE_OPTIONS, _makeSnapshot: true });
  pyodide.FS.mkdirTree(`${FACE_FOLDER}/frame`);
  for (const [name, text] of files) pyodide.FS.writeFile(`${FACE_FOLDER}/${name}`, text);
  pyodide.runPython('import _practice.runner');
  const snapshot = pyodide.makeMemorySnapshot();
  handOver(snapshot);
  const file = cacheFileFor(files);
  if (file) writeCodeCache(file, snapshot);
};

const faceFiles = (): [name: string, text: string][] => [
  ['tables.json', JSON.stringify({ bases: baseTypes, enums, categories })],
  ...readdirSync(packagePath('src', 'practice', 'python'))
    .filter((name) => name.endsWith('.py'))
    .map((name): [string, string] => [name, readFileSync(packagePath('src', 'practice', 'python', name), 'utf8')]),
  ...STAND_INS.map((name): [string, string] => [
    `frame/${name}`,
    readFileSync(packagePath('src', 'frame', 'python', name), 'utf8'),
  ]),
];

// Memory saved under one Node can crash another, whose WebAssembly has other features.
const cacheFileFor = (files: string[][]): string | undefined => {
  const hash = files
    .flat()
    .reduce((sum, text) => sum.update(text), createHash('sha256').update(version + process.version));
  const folder = codeCacheFolder(packagePath('dist'));
  return folder && path.join(folder, `python-${hash.digest('hex').slice(0, 16)}.v8`);
};
