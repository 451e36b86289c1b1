import { readFileSync } from 'node:fs';
import { writeAtomic } from '../../platform/atomic.ts';
import { sha256 } from '../../platform/digest.ts';
import { homePath } from '../../platform/paths.ts';
import { asciiJsonText } from '../../platform/text.ts';
import { version } from '../../platform/version.static.ts';

// A new release may parse differently, so it starts afresh.
const VERSION = `1 ${version}`;

/** A cache that is absent, damaged or from another release is an empty one. */
export const readCache = <Entry>(name: string): Map<string, Entry> => {
  try {
    const bytes = readFileSync(cacheFile(name));
    const start = bytes.indexOf('\n') + 1;
    // The digest shows that we wrote this, for far less than checking each entry would cost.
    const isOurs = bytes.toString('latin1', 0, start) === headerOf(bytes.subarray(start));
    if (isOurs) return new Map(JSON.parse(bytes.toString('latin1', start)));
  } catch {
    // It is made again.
  }
  return new Map();
};

export const writeCache = (name: string, entries: Map<string, unknown>): void => {
  // ASCII is read back several times faster than UTF-8.
  const json = asciiJsonText(JSON.stringify([...entries]));
  try {
    writeAtomic(cacheFile(name), `${headerOf(json)}${json}`, { fsync: false });
  } catch {
    // A full or read-only home folder only makes the next start slower.
  }
};

const headerOf = (body: string | Uint8Array): string =>
  `${JSON.stringify({ version: VERSION, sha256: sha256(body) })}\n`;

const cacheFile = (name: string): string => homePath('cache', `library-${sha256(name).slice(0, 16)}.jsonl`);
