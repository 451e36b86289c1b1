// INI text as pyRevit's parser sees it. .NET honours a BOM, takes the rest for UTF-8, and tolerates invalid bytes.
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { Failure } from '../platform/errors.ts';

/** Raw values by key, in lower case. */
export type IniSection = Map<string, string>;

/** `units` maps to the file's bytes one to one, so that bytes which are not text come back unchanged. */
type Source = {
  units: string;
  bomLength: number;
  toText: (units: string) => string;
  toBytes: (units: string) => Buffer;
};

/** A header, a key or a line that the parser drops, and where it is in the units. */
type Entry = { key?: string; value: string; isDropped?: boolean; start: number; end: number };

// The parser takes no other characters in a name, and nothing after the bracket.
const HEADER = /^\[([\p{L}\p{P}\p{M}\p{Nd}\s+=$~]+)\]$/u;
const NEAR_HEADER = /^\uFFFD*\[([^\]]+)/;

const MAX_IGNORED = 5;

/** One section alone: the others can hold credentials. The last of a repeated key wins. */
export const readIni = (bytes: Buffer, file: string, wanted: string): IniSection => {
  const values: IniSection = new Map();
  for (const { key, value } of entries(open(bytes, file), wanted)) {
    if (key !== undefined) values.set(key, value);
  }
  return values;
};

/** The numbers of the lines that were meant for this section, and that pyRevit passes over in silence. */
export const ignoredLines = (bytes: Buffer, file: string, wanted: string): number[] => {
  const source = open(bytes, file);
  const dropped = [...entries(source, wanted)].filter(({ isDropped }) => isDropped).slice(0, MAX_IGNORED);
  return dropped.map(({ start }) => source.units.slice(0, start).split(/\r\n?|\n/).length);
};

/** Replaces the value in force or adds its line, and keeps every other byte. The names and the value are ASCII. */
export const spliceIni = (bytes: Buffer, file: string, section: string, key: string, value: string): Buffer => {
  const source = open(bytes, file);
  const { units, bomLength, toBytes } = source;
  const replace = (start: number, end: number, text: string): Buffer =>
    toBytes(units.slice(0, start) + text + units.slice(end));
  const inSection = [...entries(source, section)].filter(({ isDropped }) => !isDropped);

  const current = inSection.findLast((entry) => entry.key === key);
  if (current) {
    const upToValue = units.slice(current.start, current.end).match(/^[^=]*=[ \t]*/)?.[0] ?? '';
    return replace(current.start + upToValue.length, current.end, value);
  }
  const newline = units.match(/\r\n|\n|\r/)?.[0] ?? '\r\n';
  const line = `${key} = ${value}`;
  const last = inSection.at(-1);
  if (last) return replace(last.end, last.end, newline + line);
  const gap = units.length === bomLength ? '' : newline.repeat(/[\r\n]/.test(units.slice(-1)) ? 1 : 2);
  return replace(units.length, units.length, `${gap}[${section}]${newline}${line}${newline}`);
};

/** The headers and keys of one section, which may come in several parts. */
function* entries({ units, bomLength, toText }: Source, wanted: string): Generator<Entry> {
  const lines = /[^\r\n]+/g;
  lines.lastIndex = bomLength;
  // The name's last ASCII word, which is the same in undecoded text and means nothing in a pattern.
  const mentions = new RegExp(wanted.match(/\w*$/)?.[0] ?? '', 'gi');
  let inside = false;
  for (let match = lines.exec(units); match; match = lines.exec(units)) {
    // JavaScript trims a stray BOM, as left by joining two files, and .NET does not.
    const line = toText(match[0]).replaceAll('\uFEFF', '\uFFFD').trim();
    const place = { start: match.index, end: lines.lastIndex };
    const header = line.match(HEADER)?.[1];
    const equals = line.indexOf('=');
    if (header !== undefined) {
      inside = fold(header) === wanted;
      if (inside) yield { value: '', ...place };
    } else if (inside && equals > 0 && !/^[#;]/.test(line)) {
      yield { key: fold(line.slice(0, equals)), value: line.slice(equals + 1).trim(), ...place };
    } else if (inside ? /^[^#;]/.test(line) : fold(line.match(NEAR_HEADER)?.[1] ?? '') === wanted) {
      yield { value: '', isDropped: true, ...place };
    }
    if (inside) continue;
    // Only a line that holds that word can open the section, so the others are not even decoded.
    mentions.lastIndex = lines.lastIndex;
    let start = mentions.exec(units)?.index ?? units.length;
    while (start > lines.lastIndex && !'\r\n'.includes(units.charAt(start - 1))) start--;
    lines.lastIndex = start;
  }
}

const fold = (name: string): string => name.trim().toLowerCase();

const open = (bytes: Buffer, file: string): Source => {
  const encoding = getBOMEncoding(bytes);
  const source = encoding?.startsWith('utf-16')
    ? openUtf16(bytes, encoding === 'utf-16be')
    : openUtf8(bytes, !!encoding);
  if (source && !source.units.includes('\0')) return source;
  throw new Failure(
    'bad_encoding',
    `${file} is not UTF-8 text, nor UTF-16 with a BOM, or a crash left NULs in it. Save it as UTF-8 without them.`,
  );
};

const openUtf8 = (bytes: Buffer, hasBom: boolean): Source => ({
  units: bytes.toString('latin1'),
  bomLength: hasBom ? 3 : 0,
  toText: (units) => Buffer.from(units, 'latin1').toString(),
  toBytes: (units) => Buffer.from(units, 'latin1'),
});

const openUtf16 = (bytes: Buffer, bigEndian: boolean): Source | undefined => {
  if (bytes.length % 2 !== 0) return undefined;
  const inOrder = (copy: Buffer): Buffer => (bigEndian ? copy.swap16() : copy);
  return {
    units: inOrder(Buffer.from(bytes)).toString('utf16le'),
    bomLength: 1,
    toText: (units) => units,
    toBytes: (units) => inOrder(Buffer.from(units, 'utf16le')),
  };
};
