import { type Stats, statSync } from 'node:fs';

/** Stats a path, and makes the result that is being worked out depend on it. */
export type Look = (file: string) => Stats | undefined;

// File times are coarse: a second write this soon after the first can leave the same stamp.
const SETTLE_MS = 50;

const MAX_KEYS = 64;

/** A cache whose entries hold until one of the paths that `work` looked at changes. */
export const cacheByStamps = <T>(): ((key: unknown[], work: (look: Look) => T) => T) => {
  const cache = new Map<string, { value: T; stamps: [string, string][] }>();
  return (keyParts, work): T => {
    const key = JSON.stringify(keyParts);
    const hit = cache.get(key);
    if (hit?.stamps.every(([file, stamp]) => stampOf(statOf(file)) === stamp)) return hit.value;
    const seen = new Map<string, Stats | undefined>();
    const value = work((file) => {
      if (!seen.has(file)) seen.set(file, statOf(file));
      return seen.get(file);
    });
    if (cache.size >= MAX_KEYS) cache.clear();
    if ([...seen.values()].some(isSettling)) cache.delete(key);
    else cache.set(key, { value, stamps: [...seen].map(([file, stats]) => [file, stampOf(stats)]) });
    return value;
  };
};

export const isSettling = (stats: Stats | undefined): boolean =>
  stats !== undefined && Math.abs(Date.now() - stats.ctimeMs) < SETTLE_MS;

/** As in .NET, a path that may not be looked at does not exist. */
export const statOf: Look = (file) => {
  try {
    return statSync(file, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
};

const stampOf = (stats: Stats | undefined): string =>
  stats ? `${stats.ino} ${stats.ctimeMs} ${stats.mtimeMs} ${stats.size} ${stats.mode}` : '';
