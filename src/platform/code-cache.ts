import { accessSync, constants, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { homePath } from './paths.ts';

const CHECKSUM_BYTES = 4;

/** Cached code is as trusted as the program, so it stays beside it or in the user's private folder. */
export const codeCacheFolder = (installFolder: string): string => {
  // Windows' access check ignores ACLs, and would call Program Files writable.
  if (process.platform === 'win32') return homePath('cache');
  try {
    accessSync(installFolder, constants.W_OK);
    return path.join(installFolder, 'cache');
  } catch {
    return homePath('cache');
  }
};

/** V8 does not checksum cached code and can crash on a damaged copy, so the file ends in a CRC. */
export const readCodeCache = (file: string): Buffer | undefined => {
  try {
    const bytes = readFileSync(file);
    const code = bytes.subarray(0, -CHECKSUM_BYTES);
    return code.length > 0 && bytes.readUInt32LE(code.length) === crc32(code) ? code : undefined;
  } catch {
    return undefined;
  }
};

export const writeCodeCache = (file: string, code: Uint8Array): void => {
  const checksum = Buffer.alloc(CHECKSUM_BYTES);
  checksum.writeUInt32LE(crc32(code));
  const temporary = `${file}.${process.pid}`;
  try {
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    try {
      writeFileSync(temporary, Buffer.concat([code, checksum]));
      renameSync(temporary, file);
    } finally {
      rmSync(temporary, { force: true });
    }
  } catch {
    // Without a cache the next start is slower, and that is all.
  }
};
