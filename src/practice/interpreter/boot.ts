import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { loadPyodide, type PyodideInterface } from 'pyodide';
import { workerPath } from '../../platform/paths.ts';
import { PYODIDE_OPTIONS, savedSnapshot } from './snapshot.ts';

/** CPython with the Revit face imported. The first time, another thread prepares it, so models can load meanwhile. */
export const bootPython = (): Promise<PyodideInterface> => {
  // Pyodide compiles its WebAssembly while it waits for this.
  const snapshot = savedSnapshot() ?? once(new Worker(workerPath('snapshot')), 'message').then(([made]) => made);
  return loadPyodide({ ...PYODIDE_OPTIONS, _loadSnapshot: snapshot });
};
