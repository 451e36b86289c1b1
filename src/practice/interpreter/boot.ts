import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import { loadPyodide, type PyodideInterface } from 'pyodide';
import { workerPath } from '../../platform/paths.ts';
import { PYODIDE_OPTIONS, savedSnapshot } from './snapshot.ts';

/** CPython with the Revit face imported. The first time, another thread prepares it, so models can load meanwhile. */
export const bootPython = async (): Promise<PyodideInterface> => {
  const snapshot = savedSnapshot() ?? (await once(new Worker(workerPath('snapshot')), 'message'))[0];
  return loadPyodide({ ...PYODIDE_OPTIONS, _loadSnapshot: snapshot });
};
