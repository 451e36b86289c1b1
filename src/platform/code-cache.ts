import { accessSync, constants, mkdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { deserialize, serialize } from 'node:v8';
import { crc32 } from 'node:zlib';
import { homePath } from './paths.ts';

type CodeCache = Map<string, Buffer>;

/** V8 does not checksum cached code and can crash on a damaged copy, so the file starts with a CRC. */
export const readCodeCache = (installFolder: string, name: string): CodeCache => {
  try {
    const file = readFileSync(path.join(cacheFolder(installFolder), name));
    const body = file.subarray(4);
    return file.readUInt32LE() === crc32(body) ? deserialize(body) : new Map();
  } catch {
    return new Map();
  }
};

export const writeCodeCache = (installFolder: string, name: string, cache: CodeCache): void => {
  const body = serialize(cache);
  const checksum = Buffer.alloc(4);
  checksum.writeUInt32LE(crc32(body));
  try {
    const file = path.join(cacheFolder(installFolder), name);
    mkdirSync(path.dirname(file), { recursive: true, mode: 0o700 });
    writeFileSync(`${file}.${process.pid}`, Buffer.concat([checksum, body]));
    renameSync(`${file}.${process.pid}`, file);
  } catch {
    // Without a cache the next start is slower, and that is all.
  }
};

/** Cached code is as trusted as the program, so it stays beside it or in the user's private folder. */
const cacheFolder = (installFolder: string): string => {
  // Windows' access check ignores ACLs, and would call Program Files writable.
  if (process.platform === 'win32') return homePath('cache');
  try {
    accessSync(installFolder, constants.W_OK);
    return path.join(installFolder, 'cache');
  } catch {
    return homePath('cache');
  }
};
