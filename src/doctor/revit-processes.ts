import { readFileSync } from 'node:fs';
import { listFolder } from '../platform/files.ts';
import { loadWin32 } from '../platform/load-win32.ts';
import { isWindows } from '../platform/paths.ts';
import { processFacts } from '../platform/processes.ts';

/** The Revits that this account runs, with or without a host. Windows does not tell us the names of other accounts'. */
export const revitProcesses = (): number[] => {
  const pids = isWindows ? loadWin32().listPids() : listFolder('/proc').map(Number);
  return pids.filter((pid) => processFacts(pid)?.name?.toLowerCase() === 'revit' && (isWindows || sharesHome(pid)));
};

/** Linux shows everyone's processes, and one with another home registers itself elsewhere. */
const sharesHome = (pid: number): boolean => {
  try {
    return readFileSync(`/proc/${pid}/environ`, 'utf8').split('\0').includes(`HOME=${process.env.HOME}`);
  } catch {
    return false;
  }
};
