import { readFileSync, statSync } from 'node:fs';
import { getBOMEncoding } from '@exodus/bytes/encoding-lite.js';
import { decodeText } from '../platform/decode.ts';
import { Failure } from '../platform/errors.ts';
import { ifPresent } from '../platform/files.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { type Parsed, SyntaxProblem } from './formats/format.ts';
import { ENTRY_NAME } from './names.ts';
import type { Client } from './table.ts';

/** The encodings that a byte order mark can name. */
export const MARKS = ['utf-8', 'utf-16le', 'utf-16be'] as const;
export type Mark = (typeof MARKS)[number];

/** A client's file. One that does not exist has no `bytes`, and reads as empty. */
export type Config = Omit<Parsed, 'root'> & {
  file: string;
  bytes?: Buffer;
  mark?: Mark;
  text: string;
  servers: JsonObject;
  entry?: JsonObject;
};

const MAX_BYTES = 256 * 1024 * 1024;

export const readConfig = (client: Client, file: string): Config => {
  const stats = ifPresent(() => statSync(file));
  if (!stats) return { file, text: '', servers: {} };
  if (!stats.isFile() || stats.size > MAX_BYTES)
    throw new Failure('broken_config', `${file} is not a file of at most 256 MB. Move it away, then try again.`);
  const bytes = readFileSync(file);
  const text = decodeText(bytes, file);
  const mark = getBOMEncoding(bytes) ?? undefined;
  return { file, bytes, mark, text, ...namingLine({ file, text }, () => parseConfig(client, text)) };
};

export const parseConfig = ({ format, key }: Client, text: string): Omit<Config, 'file' | 'text'> => {
  const { root, ...lines } = format.parse(text);
  const { [key]: servers = {} } = root;
  if (!isJsonObject(servers)) throw new SyntaxProblem(`"${key}" must hold named servers`, format.lineOf(text, [key]));
  const entry = servers[ENTRY_NAME];
  if (entry === undefined || isJsonObject(entry)) return { servers, entry, ...lines };
  throw new SyntaxProblem(`"${ENTRY_NAME}" must hold named fields`, format.lineOf(text, [key, ENTRY_NAME]));
};

export const namingLine = <T>({ file, text }: { file: string; text: string }, work: () => T): T => {
  try {
    return work();
  } catch (error) {
    if (!(error instanceof SyntaxProblem)) throw error;
    // Text pasted from a web page or a chat brings these, and they are hard to see.
    const isPasted = /[\u00A0\u2018-\u201F]|^```/.test(text.split('\n', error.line).at(-1) ?? '');
    const hint = isPasted ? ' (it has a no-break space, a curly quote or a Markdown fence)' : '';
    const message = `${file}, line ${error.line}: ${error.message}${hint}. Mend that line, then try again.`;
    throw new Failure('broken_config', message, { line: error.line });
  }
};

export const encode = (text: string, mark: Mark | undefined): Buffer => {
  const bytes = Buffer.from(mark ? `\uFEFF${text}` : text, mark?.startsWith('utf-16') ? 'utf16le' : 'utf8');
  return mark === 'utf-16be' ? bytes.swap16() : bytes;
};

/** No client reads UTF-16, and some refuse the mark of UTF-8 too. */
export const readsMark = (client: Client, mark: Mark | undefined): boolean =>
  mark === undefined || (mark === 'utf-8' && !client.rejects?.includes('BOM'));

/** Syntax that we read and this client does not. */
export const rejectedSyntax = (client: Client, config: Config): { message: string; line: number } | undefined => {
  const lines = { comments: config.commentLine, 'trailing comma': config.trailingCommaLine, BOM: undefined };
  const quirk = client.rejects?.find((name) => lines[name]);
  const line = quirk && lines[quirk];
  if (!line) return undefined;
  return { message: `${config.file}, line ${line}: ${client.title} reads this file only without the ${quirk}.`, line };
};
