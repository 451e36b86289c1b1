import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { Script } from 'node:vm';
import { crc32 } from 'node:zlib';
import { errorCode } from './errors.ts';
import { homePath, isWindows } from './paths.ts';

const CHECKSUM_BYTES = 4;

/**
 * Cached code is as trusted as the program, so it stays beside it or in the user's private folder. An elevated run
 * does without the second, where any program of the user could have put code for it to run.
 */
export const codeCacheFolder = (installFolder: string): string | undefined => {
  // Windows' access check ignores ACLs, and would call Program Files writable.
  if (!isWindows && isWritable(installFolder)) return path.join(installFolder, 'cache');
  return mayBeElevated() ? undefined : homePath('cache');
};

const isWritable = (folder: string): boolean => {
  try {
    accessSync(folder, constants.W_OK);
    return true;
  } catch {
    return false;
  }
};

/** Only administrators may list the registry's folder. Asking Win32 would load koffi, which costs what the cache saves. */
const mayBeElevated = (): boolean => {
  if (!isWindows) return process.geteuid?.() === 0;
  try {
    readdirSync(path.join(process.env.SystemRoot ?? String.raw`C:\Windows`, 'System32', 'config'));
    return true;
  } catch (error) {
    return !['EPERM', 'EACCES'].includes(errorCode(error) ?? '');
  }
};

/** `save` is there when the cache was of no use. It keeps the functions that have been called by then, so call it late. */
type CachedModule = { run: (module: { exports: unknown }, require: NodeJS.Require) => void; save?: () => void };

/** Compiles a CommonJS file. V8 tells sources apart only by length, so the name of `cacheFile` must change with it. */
export const compileModule = (filename: string, cacheFile: string | undefined): CachedModule => {
  const source = `(function(module,exports,require,__filename,__dirname){${readFileSync(filename, 'utf8')}\n})`;
  const script = new Script(source, { filename, cachedData: cacheFile ? readCodeCache(cacheFile) : undefined });
  const run: CachedModule['run'] = (module, require): void =>
    script.runInThisContext()(module, module.exports, require, filename, path.dirname(filename));
  if (!cacheFile || script.cachedDataRejected === false) return { run };
  return { run, save: (): void => writeCodeCache(cacheFile, script.createCachedData()) };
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
