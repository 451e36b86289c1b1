import {
  closeSync,
  type FSWatcher,
  mkdirSync,
  openSync,
  readdirSync,
  readFileSync,
  realpathSync,
  unlinkSync,
  watch,
} from 'node:fs';
import path from 'node:path';
import { errorCode } from './errors.ts';

export const makePrivateFolder = (folder: string): void => {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
  } catch (error) {
    // A recursive mkdir reports a read-only disk as ENOENT. One level at a time, it gives the real cause.
    if (errorCode(error) !== 'ENOENT' || path.dirname(folder) === folder) throw error;
    makePrivateFolder(path.dirname(folder));
    mkdirSync(folder, { mode: 0o700 });
  }
};

/** For a file whose existence is the message. It takes no space, so this works on a full disk. */
export const placeMark = (file: string): void => withFolder(file, () => closeSync(openSync(file, 'a', 0o600)));

/** Runs `write`, making the file's folder if that turns out to be missing. */
export const withFolder = <T>(file: string, write: () => T): T => {
  try {
    return write();
  } catch (error) {
    if (errorCode(error) !== 'ENOENT') throw error;
    makePrivateFolder(path.dirname(file));
    return write();
  }
};

/** The result of `read`, or undefined when its path does not exist. Other errors are thrown. */
export const ifPresent = <T>(read: () => T): T | undefined => {
  try {
    return read();
  } catch (error) {
    if (['ENOENT', 'ENOTDIR'].includes(errorCode(error) ?? '')) return undefined;
    throw error;
  }
};

/** For files that programs write. Files that people save go through `readText`. */
export const readIfPresent = (file: string): string | undefined => ifPresent(() => readFileSync(file, 'utf8'));

export const listFolder = (folder: string): string[] => ifPresent(() => readdirSync(folder)) ?? [];

export const removeFile = (file: string): void => ifPresent(() => unlinkSync(file));

/**
 * Calls back when the folder may have changed, and returns the function that stops it. Events are hints: rescan on
 * each. The slow timer covers missed events and a folder that does not exist yet.
 */
export const watchFolder = (folder: string, onChange: () => void, pollMs: number = 1000): (() => void) => {
  let watcher: FSWatcher | undefined;
  const drop = (): void => {
    watcher?.close();
    watcher = undefined;
  };
  const attach = (): void => {
    try {
      // libuv aborts on Windows when a watched path is in 8.3 short form.
      watcher ??= watch(realpathSync.native(folder), onChange).on('error', drop);
    } catch {
      // Tried again at the next tick.
    }
  };
  attach();
  const timer = setInterval(() => {
    attach();
    onChange();
  }, pollMs);
  return (): void => {
    clearInterval(timer);
    drop();
  };
};

/** Resolves with the first value of `check` that is not undefined, trying again whenever the folder may have changed. */
export const waitInFolder = async <T>(
  folder: string,
  check: () => T | undefined,
  { signal, pollMs = 100 }: { signal?: AbortSignal; pollMs?: number } = {},
): Promise<T> => {
  const first = check();
  if (first !== undefined) return first;
  let wake = (): void => {};
  const notify = (): void => wake();
  const stop = watchFolder(folder, notify, pollMs);
  signal?.addEventListener('abort', notify);
  try {
    for (;;) {
      const value = check();
      if (value !== undefined) return value;
      signal?.throwIfAborted();
      await new Promise<void>((resolve) => {
        wake = resolve;
      });
    }
  } finally {
    stop();
    signal?.removeEventListener('abort', notify);
  }
};
