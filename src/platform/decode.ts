import { readFileSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Failure } from './errors.ts';

const SAVE_AS_UTF8 = 'Save it as UTF-8 (in PowerShell, write it with -Encoding utf8).';

/** The text of a file as users save it: UTF-8, or UTF-16 with its BOM. Anything else is refused, never guessed. */
export const decodeText = (bytes: Uint8Array, source: string, wayOut: string = SAVE_AS_UTF8): string => {
  const encoding = getBOMEncoding(bytes) ?? 'utf-8';
  try {
    const text = new TextDecoder(encoding, { fatal: true }).decode(bytes);
    if (!text.includes('\0')) return text;
  } catch {
    // Refused below.
  }
  const [readable = ''] = new TextDecoder(encoding).decode(bytes).split(/[\0\uFFFD]/, 1);
  const line = readable.split(/\r\n?|\n/).length;
  const message = `${source} is not UTF-8 text, nor UTF-16 with a BOM: see line ${line}. ${wayOut}`;
  throw new Failure('bad_encoding', message, { line });
};

export const readText = (file: string): string => decodeText(readFileSync(file), file);
