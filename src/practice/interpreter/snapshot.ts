// Most of a start is CPython's own, so its memory is saved once, with the Revit face imported, and restored from then on.
import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { loadPyodide, version } from 'pyodide';
import { readCodeCache, writeCodeCache } from '../../platform/code-cache.ts';
import { packagePath } from '../../platform/paths.ts';
import { revitNames } from '../api/revit-names.ts';

const FACE_FOLDER = '/lib/python3.14/site-packages/_practice';
const CACHE_NAME = 'python.snapshot';

export const PYODIDE_OPTIONS = {
  jsglobals: {},
  stdin: (): null => null,
  stdout: (): void => {},
  stderr: (): void => {},
};

export const savedSnapshot = (): Uint8Array | undefined => {
  const saved = readCodeCache(packagePath('dist'), CACHE_NAME).get(keyOf(faceFiles()));
  // Pyodide needs the bytes aligned, which only a copy is.
  return saved && new Uint8Array(saved);
};

/** Hands it over before saving it, so that the one need not wait for the other. */
export const makeSnapshot = async (handOver: (snapshot: Uint8Array) => void): Promise<void> => {
  const files = faceFiles();
  const pyodide = await loadPyodide({ ...PYODIDE_OPTIONS, _makeSnapshot: true });
  pyodide.FS.mkdirTree(FACE_FOLDER);
  for (const [name, text] of files) pyodide.FS.writeFile(`${FACE_FOLDER}/${name}`, text);
  pyodide.runPython('import _practice.runner');
  const snapshot = pyodide.makeMemorySnapshot();
  handOver(snapshot);
  writeCodeCache(packagePath('dist'), CACHE_NAME, new Map([[keyOf(files), Buffer.from(snapshot.buffer)]]));
};

const faceFiles = (): [name: string, text: string][] => [
  ['revit-names.json', JSON.stringify(revitNames)],
  ...readdirSync(packagePath('src', 'practice', 'python'))
    .filter((name) => name.endsWith('.py'))
    .map((name): [string, string] => [name, readFileSync(packagePath('src', 'practice', 'python', name), 'utf8')]),
];

// Memory saved under one Node can crash another, whose WebAssembly has other features.
const keyOf = (files: string[][]): string =>
  files
    .flat()
    .reduce((hash, text) => hash.update(text), createHash('sha256').update(version + process.version))
    .digest('hex');
