import type { JsonObject } from '../../platform/json.ts';

/** Where an entry is: the key that holds all servers, and the server's name. */
export type EntryPath = { key: string; name: string };

/** What adding an entry had to make around it. It cannot be told from the text, and removing the entry undoes it. */
export type Scaffold = { made?: 'root' | 'parent'; emptySpace?: string };

export type Parsed = {
  root: JsonObject;
  /** The first line with each thing that strict JSON forbids. */
  commentLine?: number;
  trailingCommaLine?: number;
};

/** A config syntax. The splices take text that `parse` accepts, and change no byte outside the entry. */
export type Format = {
  parse: (text: string) => Parsed;
  add: (text: string, path: EntryPath, entry: JsonObject) => { text: string; scaffold: Scaffold };
  /** Sets these fields of an entry that exists, and leaves its others alone. */
  update: (text: string, path: EntryPath, fields: JsonObject) => string;
  remove: (text: string, path: EntryPath, scaffold: Scaffold) => string;
  /** The entry as a person would paste it. */
  show: (path: EntryPath, entry: JsonObject) => string;
  lineOf: (text: string, keys: string[]) => number;
};

/** Its message never quotes the file, which may hold keys. */
export class SyntaxProblem extends Error {
  readonly line: number;

  constructor(message: string, line: number) {
    super(message);
    this.line = line;
  }
}

export const lineAt = (text: string, offset: number): number => {
  let line = 1;
  for (let at = text.indexOf('\n'); at >= 0 && at < offset; at = text.indexOf('\n', at + 1)) line++;
  return line;
};

export const lineEndOf = (text: string): string => (text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n');

export const splice = (text: string, start: number, end: number, inserted: string = ''): string =>
  text.slice(0, start) + inserted + text.slice(end);

/** Where the line end just before `offset` starts, or `offset` when there is none. */
export const beforeLineEnd = (text: string, offset: number): number => {
  if (text[offset - 1] !== '\n') return offset;
  return offset - (text[offset - 2] === '\r' ? 2 : 1);
};

/** Where the line end at `offset` stops, or `offset` when there is none. */
export const afterLineEnd = (text: string, offset: number): number =>
  offset + (text.slice(offset, offset + 2).match(/^\r?\n/)?.[0].length ?? 0);
