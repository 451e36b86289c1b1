import { readFileSync } from 'node:fs';
import { writeAtomic } from '../../platform/atomic.ts';
import { sha256 } from '../../platform/digest.ts';
import { homePath } from '../../platform/paths.ts';
import { version } from '../../platform/version.static.ts';
import type { Outline } from './types.ts';

export type CachedFile = { stamp: string } & ({ outline: Outline } | { problem: string });

// A new release may parse differently, so it starts afresh.
const VERSION = `1 ${version}`;

/** A cache that is absent, damaged or from another release is an empty one. */
export const readCache = (root: string): Map<string, CachedFile> => {
  try {
    const bytes = readFileSync(cacheFile(root));
    const start = bytes.indexOf('\n') + 1;
    // The digest shows that we wrote this, for far less than checking each entry would cost.
    const isOurs = bytes.toString('latin1', 0, start) === headerOf(bytes.subarray(start));
    if (isOurs) return new Map(JSON.parse(bytes.toString('latin1', start)));
  } catch {
    // It is made again.
  }
  return new Map();
};

export const writeCache = (root: string, files: Map<string, CachedFile>): void => {
  // ASCII is read back several times faster than UTF-8.
  const json = JSON.stringify([...files]).replace(
    /[^ -~]/g,
    (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
  try {
    writeAtomic(cacheFile(root), `${headerOf(json)}${json}`, { fsync: false });
  } catch {
    // A full or read-only home folder only makes the next start slower.
  }
};

const headerOf = (body: string | Uint8Array): string =>
  `${JSON.stringify({ version: VERSION, sha256: sha256(body) })}\n`;

const cacheFile = (root: string): string => homePath('cache', `library-${sha256(root).slice(0, 16)}.jsonl`);
