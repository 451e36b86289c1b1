// Replaces a file that another program may be writing too: only if it still holds the bytes that we read.
import {
  chmodSync,
  chownSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readFileSync,
  readlinkSync,
  realpathSync,
  renameSync,
  rmdirSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { errorCode, Failure } from './errors.ts';
import { ifPresent, listFolder, removeFile } from './files.ts';
import { isWindows } from './paths.ts';
import { isAlive, ownTag } from './processes.ts';

/** No bytes stand for no file. `mode` is for a new file; `lock` is that program's own lock. */
export type Replacement = { file: string; before?: Buffer; after?: Buffer; mode: number; lock?: string };

/** How long to wait before each new try, after `replaceIfUnchanged` has said no. */
export const RETRY_DELAYS_MS = [0, 5, 10, 20, 40, 80, 160, 320, 640];

// No person's backup is named so, and pyRevit never takes it for its config.
const STAGED = '.pyrevit-tui-staged-';
const LOCK_WAIT_MS = 10_000;
// Its holder touches the lock every few seconds.
const LOCK_ABANDONED_MS = 60_000;

/** False when another program changed the file, or holds it for now. Nothing has been written then. */
export const replaceIfUnchanged = async ({ file, before, after, mode, lock }: Replacement): Promise<boolean> => {
  const target = followLinks(file);
  const staged = target + STAGED + ownTag();
  try {
    if (after) stage(staged, after, target, mode);
    const release = lock ? await takeLock(lock) : undefined;
    try {
      if (!holds(target, before)) return false;
      if (after) renameSync(staged, target);
      else removeFile(target);
      return true;
    } catch (error) {
      // Windows refuses a rename while a reader or a virus scanner has the target open.
      if (isWindows && ['EPERM', 'EBUSY'].includes(errorCode(error) ?? '')) return false;
      throw error;
    } finally {
      release?.();
    }
  } finally {
    removeFile(staged);
  }
};

export const keepsChanging = (file: string): Failure =>
  new Failure('busy', `Another program keeps changing or holding ${file}. Close it, then try again.`, {
    outcome: 'not_sent',
  });

/** Removes the copies that killed processes of ours left beside a file. They hold whatever keys the file does. */
export const sweepStaged = (file: string): void => {
  try {
    const { dir, base } = path.parse(followLinks(file));
    for (const name of listFolder(dir)) {
      const [original, tag = ''] = name.split(STAGED);
      if (original === base && /^\d+_\d+$/.test(tag) && !isAlive(tag)) removeFile(path.join(dir, name));
    }
  } catch {
    // The next sweep tries again, and the work that was asked for must not fail over it.
  }
};

/** How many parts at the end of a path do not exist yet. */
export const missingLevels = (file: string): number =>
  existsSync(file) || file === path.dirname(file) ? 0 : 1 + missingLevels(path.dirname(file));

/** Removes up to `levels` folders above a file, as long as they are empty. */
export const removeEmptyFolders = (file: string, levels: number): void => {
  if (levels <= 0) return;
  try {
    rmdirSync(path.dirname(file));
    removeEmptyFolders(path.dirname(file), levels - 1);
  } catch {
    // The client has put something there since.
  }
};

/** Also follows a link to a file that does not exist yet. */
const followLinks = (file: string): string => {
  const real = ifPresent(() => realpathSync(file));
  if (real) return real;
  if (!ifPresent(() => lstatSync(file))?.isSymbolicLink()) return file;
  return followLinks(path.resolve(realpathSync(path.dirname(file)), readlinkSync(file)));
};

const stage = (staged: string, bytes: Buffer, target: string, mode: number): void => {
  const old = ifPresent(() => statSync(target));
  if (!old) mkdirSync(path.dirname(target), { recursive: true });
  removeFile(staged);
  writeFileSync(staged, bytes, { flag: 'wx', mode: old ? 0o600 : mode, flush: true });
  if (!old || isWindows) return;
  try {
    chownSync(staged, old.uid, old.gid);
  } catch {
    // Only root may give a file away.
  }
  chmodSync(staged, old.mode);
};

/** Reading a large file takes time, so its stamp is checked again afterwards. */
const holds = (file: string, bytes: Buffer | undefined): boolean => {
  const stamp = stampOf(file);
  const now = ifPresent(() => readFileSync(file));
  return (now && bytes ? now.equals(bytes) : now === bytes) && stamp === stampOf(file);
};

const stampOf = (file: string): string => {
  const stats = ifPresent(() => statSync(file));
  return `${stats?.ino} ${stats?.size} ${stats?.mtimeMs}`;
};

/** The lock is a folder, as Claude Code makes it. An abandoned one is the client's to clear. */
const takeLock = async (lock: string): Promise<(() => void) | undefined> => {
  for (const deadline = Date.now() + LOCK_WAIT_MS; Date.now() < deadline; await sleep(25)) {
    try {
      mkdirSync(lock);
      return (): void => ifPresent(() => rmdirSync(lock));
    } catch (error) {
      if (errorCode(error) !== 'EEXIST') throw error;
    }
    const touched = ifPresent(() => statSync(lock))?.mtimeMs ?? Date.now();
    if (Date.now() - touched > LOCK_ABANDONED_MS) return undefined;
  }
  throw new Failure('busy', `The client holds ${lock}. Close it, then try again.`, { outcome: 'not_sent' });
};
