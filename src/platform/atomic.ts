import {
  closeSync,
  fchmodSync,
  fchownSync,
  fsyncSync,
  openSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { errorCode } from './errors.ts';
import { ifPresent, withFolder } from './files.ts';
import { isWindows } from './paths.ts';

const RETRY_DELAYS_MS = [5, 10, 20, 40, 80, 160, 320, 640];

/**
 * Replaces a file whole or not at all, keeping its mode, owner and symlink. `fsync: false` suits files that can be
 * made again. Not write-file-atomic, which ignores a short write and so cuts the file on a full disk.
 */
export const writeAtomic = (
  file: string,
  data: string | Buffer,
  { mode, fsync = true }: { mode?: number; fsync?: boolean } = {},
): void => {
  const target = ifPresent(() => realpathSync.native(file)) ?? file;
  const before = statSync(target, { throwIfNoEntry: false });
  // It ends in a number, so pyRevit never takes it for its config.
  const temporary = `${target}.${process.pid}${Math.floor(Math.random() * 1e9)}`;
  const keptMode = mode ?? before?.mode;
  const fd = withFolder(temporary, () => openSync(temporary, 'wx', keptMode));
  try {
    try {
      writeFileSync(fd, data);
      if (keptMode !== undefined && !isWindows) fchmodSync(fd, keptMode);
      if (before && process.getuid?.() === 0) fchownSync(fd, before.uid, before.gid);
      if (fsync) fsyncSync(fd);
    } finally {
      closeSync(fd);
    }
    retryWhileHeld(() => renameSync(temporary, target));
  } catch (error) {
    rmSync(temporary, { force: true });
    throw error;
  }
};

/** Windows refuses a rename while a reader or a virus scanner has the target open. */
export const retryWhileHeld = <T>(change: () => T): T => {
  for (let attempt = 0; ; attempt++) {
    try {
      return change();
    } catch (error) {
      const delay = RETRY_DELAYS_MS[attempt];
      if (!isWindows || !delay || !['EPERM', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
};
