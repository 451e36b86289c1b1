// What an install made besides the entry. Clients refuse or drop unknown keys, so it cannot be noted in their files.
import { crc32 } from 'node:zlib';
import { writeAtomic } from '../platform/atomic.ts';
import { readIfPresent, removeFile } from '../platform/files.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { homePath, isWindows } from '../platform/paths.ts';
import { MARKS, type Mark } from './config.ts';
import type { Scaffold } from './formats/format.ts';

export type Receipt = Scaffold & {
  /** How many parts of the path were made: 1 for the file, 2 with its folder, and so on. */
  madeLevels?: number;
  /** The mark that the file lost when it was saved as plain UTF-8, and the digest of its text at that time. */
  lostMark?: Mark;
  digest?: string;
};

const VERSION = 1;

/** Without a usable receipt, uninstall removes the entry and nothing else. */
export const readReceipt = (file: string): Receipt => {
  const { made, emptySpace, madeLevels, lostMark, digest } = readStored(file);
  return {
    made: made === 'root' || made === 'parent' ? made : undefined,
    emptySpace: typeof emptySpace === 'string' && /^[ \t\r\n]*$/.test(emptySpace) ? emptySpace : undefined,
    madeLevels: typeof madeLevels === 'number' ? madeLevels : undefined,
    lostMark: MARKS.find((mark) => mark === lostMark),
    digest: typeof digest === 'string' ? digest : undefined,
  };
};

export const writeReceipt = (file: string, receipt: Receipt): void =>
  writeAtomic(receiptFile(file), JSON.stringify({ version: VERSION, file, ...receipt }), { fsync: false });

export const removeReceipt = (file: string): void => removeFile(receiptFile(file));

export const digestOf = (text: string): string => `${crc32(text).toString(16)}-${text.length}`;

const receiptFile = (file: string): string =>
  homePath('clients', 'receipts', `${digestOf(isWindows ? file.toLowerCase() : file)}.json`);

const readStored = (file: string): JsonObject => {
  try {
    const stored: unknown = JSON.parse(readIfPresent(receiptFile(file)) ?? '{}');
    return isJsonObject(stored) && stored.version === VERSION ? stored : {};
  } catch {
    return {};
  }
};
