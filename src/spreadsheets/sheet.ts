import { LosslessNumber } from 'lossless-json';
import { stringifyJson } from '../platform/json.ts';

export type Cell = string | number | boolean | null;

export type Column = {
  header: string;
  /** What a person types here stays text, so that `007` keeps its zeros. */
  isText?: boolean;
  /** How a workbook draws it: in grey, in amber, or not at all. */
  look?: 'muted' | 'caution' | 'hidden';
};

export type Sheet = { name: string; columns: Column[]; rows: Cell[][] };

/** Excel holds 32,767 characters in a cell. */
export const MAX_CELL = 32_000;
/** More keys than this are data, such as element ids, rather than the names of columns. */
export const MAX_COLUMNS = 500;
/** Excel keeps 15 digits of a number. */
const MAX_EXACT = 1e15;

/** Any JSON value as one cell. An integer that Excel would round becomes text. */
export const toCell = (value: unknown): Cell => {
  if (value == null) return null;
  if (typeof value === 'string') return value.length > MAX_CELL ? `${value.slice(0, MAX_CELL)}…` : value;
  if (typeof value === 'boolean') return value;
  if (value instanceof LosslessNumber) return toCell(Number(value.value));
  if (typeof value !== 'number') return toCell(stringifyJson(value));
  const isLongId = Number.isSafeInteger(value) && Math.abs(value) >= MAX_EXACT;
  return Number.isFinite(value) && !isLongId ? value : String(value);
};

/** `A` for 0, `AA` for 26. */
export const columnLetters = (index: number): string =>
  (index < 26 ? '' : columnLetters(Math.floor(index / 26) - 1)) + String.fromCharCode(65 + (index % 26));
