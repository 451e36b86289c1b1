// Each exported row carries a key: digests of its model, element and type, and of each cell as it was exported. So the
// file alone tells which cells were edited, on any machine and however it was sorted or saved.
import { crc32 } from 'node:zlib';
import { MAX_CELL } from '../../spreadsheets/sheet.ts';
import { foldHeader } from './headers.ts';
import type { Value } from './script.ts';
import { roundForSheet } from './units.ts';

export type RowKey = { model: string; element: string; type: string; cells: string };

// No digits and no vowels, so that Excel's Replace All seldom finds anything in a key.
const LETTERS = 'bcdfghjklmnpqrstvwxz';
const PAIRS = [...LETTERS].flatMap((first) => [...LETTERS].map((second) => first + second));
const VERSION = 'b';
const SIZE = { digest: 7, column: 4, check: 4 };
const CELL_SIZE = SIZE.column + SIZE.digest;
const CELLS_START = VERSION.length + 3 * SIZE.digest;

export const digest = (text: string): string => spell(crc32(text), SIZE.digest);

export const columnCode = (header: string): string => spell(crc32(foldHeader(header)), SIZE.column);

/** Line endings, and the digits that a sheet does not hold, do not count. */
export const cellCode = (column: string, value: Value): string => {
  if (value === null || value === '') return column + digest('');
  if (typeof value === 'string')
    return column + digest(`t${value.slice(0, MAX_CELL).replace(/\r\n?/g, '\n').normalize('NFC')}`);
  return column + digest(typeof value === 'number' ? `n${roundForSheet(value)}` : `b${value}`);
};

export const writeKey = ({ model, element, type, cells }: RowKey): string => {
  const body = VERSION + model + element + type + cells;
  return body + spell(crc32(body), SIZE.check);
};

/** Undefined for a key that was cut or changed. */
export const readKey = (cell: string): RowKey | undefined => {
  const text = cell.trim().toLowerCase();
  const part = (index: number): string => text.slice(VERSION.length + index * SIZE.digest).slice(0, SIZE.digest);
  const key = { model: part(0), element: part(1), type: part(2), cells: text.slice(CELLS_START, -SIZE.check) };
  return writeKey(key) === text ? key : undefined;
};

/** Whether the key has this column, or this cell. */
export const keyHas = ({ cells }: RowKey, code: string): boolean => {
  let at = cells.indexOf(code);
  while (at > 0 && at % CELL_SIZE !== 0) at = cells.indexOf(code, at + 1);
  return at >= 0;
};

export const columnsIn = (key: RowKey | undefined): string[] =>
  (key?.cells.match(new RegExp(`.{${CELL_SIZE}}`, 'g')) ?? []).map((cell) => cell.slice(0, SIZE.column));

const spell = (number: number, length: number): string => {
  let text = '';
  for (let rest = number; text.length < length; rest = Math.floor(rest / PAIRS.length))
    text = PAIRS[rest % PAIRS.length] + text;
  return text.slice(-length);
};
