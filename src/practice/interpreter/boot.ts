import { createHash } from 'node:crypto';
import { readdirSync, readFileSync } from 'node:fs';
import { loadPyodide, type PyodideInterface, version } from 'pyodide';
import { readCodeCache, writeCodeCache } from '../../platform/code-cache.ts';
import { packagePath } from '../../platform/paths.ts';
import { revitNames } from '../api/revit-names.ts';

const FACE_FOLDER = '/lib/python3.14/site-packages/_practice';
const CACHE_NAME = 'python.snapshot';

const OPTIONS = { jsglobals: {}, stdin: (): null => null, stdout: (): void => {}, stderr: (): void => {} };

/**
 * CPython with the Revit face imported. Most of a start is CPython's own, so its memory is saved after the first and
 * restored from then on.
 */
export const bootPython = async (): Promise<PyodideInterface> => {
  const files = faceFiles();
  const key = createHash('sha256')
    .update(JSON.stringify([version, files]))
    .digest('hex');
  const saved = readCodeCache(packagePath('dist'), CACHE_NAME).get(key);
  // Pyodide needs the bytes aligned, which only a copy is.
  const pyodide = await loadPyodide({
    ...OPTIONS,
    ...(saved ? { _loadSnapshot: new Uint8Array(saved) } : { _makeSnapshot: true }),
  });
  if (saved) return pyodide;

  pyodide.FS.mkdirTree(FACE_FOLDER);
  for (const [name, text] of files) pyodide.FS.writeFile(`${FACE_FOLDER}/${name}`, text);
  pyodide.runPython('import _practice.runner');
  writeCodeCache(packagePath('dist'), CACHE_NAME, new Map([[key, Buffer.from(pyodide.makeMemorySnapshot())]]));
  return pyodide;
};

const faceFiles = (): [name: string, text: string][] => [
  ['revit-names.json', JSON.stringify(revitNames)],
  ...readdirSync(packagePath('src', 'practice', 'python'))
    .filter((name) => name.endsWith('.py'))
    .map((name): [string, string] => [name, readFileSync(packagePath('src', 'practice', 'python', name), 'utf8')]),
];
