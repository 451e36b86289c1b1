// saved-tools/<name>/ holds one `<revision>.json` per revision, and `active`, which names the one that runs. Each is
// signed with the store's key. A replaced revision is signed anew as retired, so an old `active` cannot bring it back.
import { createHmac, randomBytes, timingSafeEqual } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { writeAtomic } from '../platform/atomic.ts';
import { ifPresent, listFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';

const hash = z.string().regex(/^[0-9a-f]{64}$/);

const toolSchema = z.strictObject({
  name: z.string(),
  description: z.string(),
  /** JSON Schema, as text. */
  parameters: z.string(),
  code: z.string(),
  mode: z.enum(['read', 'action']),
  engine: z.enum(['ironpython', 'cpython']),
  testedRevitYears: z.array(z.number()),
  revision: hash,
  replacedRevision: hash.optional(),
  created: z.string(),
  author: z.string(),
  /** The channel that the yes came through. */
  approvedVia: z.string(),
  /** What the syntax check could establish. */
  checked: z.string(),
});

const revisionSchema = z.strictObject({ tool: toolSchema, retired: z.boolean() });
const pointerSchema = z.strictObject({ name: z.string(), revision: hash, earlier: z.array(hash) });
const envelopeSchema = z.looseObject({ version: z.literal(1), signature: hash });

export type SavedTool = z.infer<typeof toolSchema>;
export type Revision = z.infer<typeof revisionSchema>;
export type Pointer = z.infer<typeof pointerSchema>;

const KEY_BYTES = 32;

export const storeFolder = (...parts: string[]): string => homePath('saved-tools', ...parts);

/** Windows reserves a few names for devices. No tool's name has a hyphen. */
export const toolFolder = (name: string): string => storeFolder(name.replace(/^(con|prn|aux|nul|(com|lpt)\d)$/, '$1-'));

/** Damaged entries too. Names that start with a dot are the store's own. */
export const entryNames = (): string[] =>
  listFolder(storeFolder())
    .filter((name) => !name.startsWith('.') && !/^(desktop\.ini|thumbs\.db)$/i.test(name))
    .map((name) => name.replace(/^(con|prn|aux|nul|(com|lpt)\d)-$/, '$1'))
    .sort();

export const readKey = (): Buffer | undefined => {
  const key = ifPresent(() => readFileSync(storeFolder('.approval-key')));
  return key?.length === KEY_BYTES ? key : undefined;
};

export const createKey = (): Buffer => {
  const key = randomBytes(KEY_BYTES);
  writeAtomic(storeFolder('.approval-key'), key, { mode: 0o600 });
  return key;
};

export const readPointer = (
  name: string,
  key: Buffer | undefined,
  folder: string = toolFolder(name),
): Pointer | undefined => {
  const pointer = readSigned(path.join(folder, 'active'), pointerSchema, key);
  return pointer?.name === name ? pointer : undefined;
};

export const readRevision = (
  name: string,
  revision: string,
  key: Buffer | undefined,
  folder: string = toolFolder(name),
): Revision | undefined => {
  const found = readSigned(path.join(folder, `${revision}.json`), revisionSchema, key);
  return found?.tool.name === name && found.tool.revision === revision ? found : undefined;
};

export const readActive = (name: string, key: Buffer | undefined, folder?: string): SavedTool | undefined => {
  const pointer = readPointer(name, key, folder);
  const found = pointer && readRevision(name, pointer.revision, key, folder);
  return found?.retired ? undefined : found?.tool;
};

export const writePointer = (folder: string, pointer: Pointer, key: Buffer): void =>
  writeSigned(path.join(folder, 'active'), pointerSchema.parse(pointer), key);

export const writeRevision = (folder: string, revision: Revision, key: Buffer): void =>
  writeSigned(path.join(folder, `${revision.tool.revision}.json`), revisionSchema.parse(revision), key);

/** What is returned is the very value that was verified. */
const readSigned = <T>(file: string, schema: z.ZodType<T>, key: Buffer | undefined): T | undefined => {
  try {
    const { version: _, signature, ...rest } = envelopeSchema.parse(JSON.parse(readFileSync(file, 'utf8')));
    const content = schema.parse(rest);
    return key && timingSafeEqual(Buffer.from(signature, 'hex'), sign(content, key)) ? content : undefined;
  } catch {
    return undefined;
  }
};

const writeSigned = (file: string, content: object, key: Buffer): void => {
  const signed = { version: 1, ...content, signature: sign(content, key).toString('hex') };
  writeAtomic(file, `${JSON.stringify(signed, undefined, 2)}\n`, { mode: 0o600 });
};

const sign = (content: unknown, key: Buffer): Buffer =>
  createHmac('sha256', key).update(JSON.stringify(content)).digest();
