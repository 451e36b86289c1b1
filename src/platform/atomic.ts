import writeFileAtomic from 'write-file-atomic';
import { errorCode } from './errors.ts';
import { withFolder } from './files.ts';
import { isWindows } from './paths.ts';

const RETRY_DELAYS_MS = [5, 10, 20, 40, 80, 160, 320, 640];

/**
 * Replaces a file whole or not at all, keeping its mode, owner and symlink. The temporary file ends in a number, so
 * pyRevit never takes it for its config. `fsync: false` suits files that can be made again.
 */
export const writeAtomic = (
  file: string,
  data: string | Buffer,
  options: { mode?: number; fsync?: boolean } = {},
): void => {
  for (let attempt = 0; ; attempt++) {
    try {
      withFolder(file, () => writeFileAtomic.sync(file, data, { ...options }));
      return;
    } catch (error) {
      // Windows refuses a rename while a reader or a virus scanner has the target open.
      const delay = RETRY_DELAYS_MS[attempt];
      if (!isWindows || !delay || !['EPERM', 'EBUSY'].includes(errorCode(error) ?? '')) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, delay);
    }
  }
};
