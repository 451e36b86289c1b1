// What a script says of itself in its first lines.
import { getBOMEncoding, TextDecoder } from '@exodus/bytes/encoding-lite.js';
import { decodeText } from './decode.ts';
import { Failure } from './errors.ts';

const CODING = /^(?:[ \t\f]*(?:#.*)?(?:\r\n?|\n))??[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;
const WAY_OUT = 'Save it as UTF-8, or name its code page in the first line, as in "# coding: cp1252".';

/** Python's names for Windows' code pages, where the Encoding Standard has another. */
const DOUBLE_BYTE: Record<string, string> = { cp932: 'shift_jis', cp936: 'gbk', cp949: 'euc-kr', cp950: 'big5' };

/** Python's rule: a BOM, else the coding line, else UTF-8. */
export const decodeScript = (bytes: Buffer, source: string): string => {
  const coding = bytes.toString('latin1', 0, 1000).match(CODING)?.[1]?.toLowerCase();
  if (getBOMEncoding(bytes)) return decodeText(bytes, source);
  if (!coding) return decodeText(bytes, source, WAY_OUT);
  if (/^(utf|u8$|(us.)?ascii)/.test(coding)) return decodeText(bytes, source);
  const label = coding
    .replace(/^latin[-_]?/, 'latin')
    .replace(/^iso[-_]?(\d+)[-_]/, 'iso-$1-')
    .replace(/^cp(?=874$)/, 'windows-')
    .replace(/(?<!shift)_/, '-');
  try {
    // Node's own decoder takes cp1252 for Latin-1 in some releases, which loses the euro sign and curly quotes.
    const Decoder = /^(cp125|windows-125|latin|iso-8859)/.test(label) ? TextDecoder : globalThis.TextDecoder;
    return new Decoder(DOUBLE_BYTE[label] ?? label, { fatal: true }).decode(bytes);
  } catch {
    const message = `${source} cannot be read as ${coding}, which it declares. Save it as UTF-8, and take that line out.`;
    throw new Failure('bad_encoding', message);
  }
};

/** pyRevit runs a script on CPython when its first line says `#! python3`. */
export const declaredEngine = (script: string): 'cpython' | undefined =>
  /^\uFEFF?[ \t]*#! ?python3/.test(script) ? 'cpython' : undefined;
