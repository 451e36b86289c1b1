import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Failure } from './errors.ts';

/** The text of a file as users save it: UTF-8, or UTF-16 with its BOM. Anything else is refused, never guessed. */
export const decodeText = (bytes: Uint8Array, source: string): string => {
  try {
    const text = new TextDecoder(getBOMEncoding(bytes) ?? 'utf-8', { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Refused below.
  }
  throw new Failure('bad_encoding', `${source} is not UTF-8 text, nor UTF-16 with a BOM. Save it as UTF-8.`);
};

export const readText = (file: string): string => decodeText(readFileSync(file), file);
