// What an install made besides the entry. Clients refuse or drop unknown keys, so it cannot be noted in their files.
import { crc32 } from 'node:zlib';
import * as z from 'zod';
import { isWindows } from '../platform/paths.ts';
import { jsonFiles, STORES } from '../platform/stores.ts';
import { MARKS } from './config.ts';

const lenient = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> => schema.optional().catch(undefined);

const receiptSchema = z.object({
  file: lenient(z.string()),
  made: lenient(z.enum(['root', 'parent'])),
  emptySpace: lenient(z.string().regex(/^[ \t\r\n]*$/)),
  /** How many parts of the path were made: 1 for the file, 2 with its folder, and so on. */
  madeLevels: lenient(z.number()),
  /** The mark that the file lost when it was saved as plain UTF-8, and the digest of its text at that time. */
  lostMark: lenient(z.enum(MARKS)),
  digest: lenient(z.string()),
});

export type Receipt = Partial<z.infer<typeof receiptSchema>>;

const receipts = jsonFiles<Receipt>(STORES.clientReceipts, receiptSchema);

/** Without a usable receipt, uninstall removes the entry and nothing else. */
export const readReceipt = (file: string): Receipt => receipts.read(nameOf(file)) ?? {};

export const writeReceipt = (file: string, receipt: Receipt): void =>
  receipts.write(nameOf(file), { ...receipt, file }, { fsync: false });

export const removeReceipt = (file: string): void => receipts.remove(nameOf(file));

/** The files in which we made an entry, and have not removed it. */
export const receiptedFiles = (): string[] => [...receipts.readAll().values()].flatMap(({ file }) => file ?? []);

export const digestOf = (text: string): string => `${crc32(text).toString(16)}-${text.length}`;

const nameOf = (file: string): string => `${digestOf(isWindows ? file.toLowerCase() : file)}.json`;
