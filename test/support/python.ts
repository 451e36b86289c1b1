import { spawnSync } from 'node:child_process';

let found: string | undefined;

/** This machine's Python 3 itself, not a shim that needs the PATH. Empty when there is none. */
export const findPython = () => {
  for (const name of ['python3', 'python']) {
    found ||= spawnSync(name, ['-c', 'import sys; print(sys.executable)'], { encoding: 'utf8' }).stdout?.trim();
  }
  return found ?? '';
};
