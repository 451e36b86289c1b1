// A script's result as sheets.
import { Failure } from '../platform/errors.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { type Cell, MAX_COLUMNS, type Sheet, toCell } from './sheet.ts';

type Table = { columns: string[]; rows: unknown[][] };

const MAX_SHEETS = 100;
const MAX_NESTING = 3;

/** A list is a sheet. In a dict each list or inner dict is a sheet, and the other members make a summary. */
export const tabulate = (result: unknown): Sheet[] => {
  if (result == null)
    throw new Failure('nothing_to_save', 'There is no result to save. Assign a list of rows to result.');
  if (!isJsonObject(result) || isTable(result)) return [toSheet('Result', result)];
  const { columns, rows, ...others } = result;
  const members = Object.entries(isTable({ columns, rows }) ? { rows: { columns, rows }, ...others } : result);
  const tables = members.filter(([, value]) => Array.isArray(value) || isJsonObject(value));
  if (tables.length === 0 || tables.length > MAX_SHEETS || isKeyedRows(result)) return [toSheet('Result', result)];
  const facts = members.filter((member) => !tables.includes(member));
  const summary = facts.length > 0 ? [toSheet('Summary', Object.fromEntries(facts))] : [];
  return [...summary, ...tables.map(([name, value]) => toSheet(name, value))];
};

/** Several sheets as the one table that a CSV can hold, with a column that names each row's sheet. */
export const joinSheets = (sheets: Sheet[]): Sheet => {
  const [only] = sheets;
  if (only && sheets.length === 1) return only;
  const headers = [...new Set(sheets.flatMap(({ columns }) => columns.map(({ header }) => header)))];
  const rows = sheets.flatMap(({ name, columns, rows }) => {
    const places = headers.map((header) => columns.findIndex((column) => column.header === header));
    return rows.map((row) => [name, ...places.map((place) => row[place] ?? null)]);
  });
  const first = headers.includes('sheet') ? '(sheet)' : 'sheet';
  return { name: 'Result', columns: [first, ...headers].map((header) => ({ header })), rows };
};

/** `{columns, rows}` as a list of dicts, which can be put together with others. Anything else stays as it is. */
export const withTableAsRecords = (result: unknown): unknown => {
  if (!isJsonObject(result)) return result;
  const { columns, rows, ...others } = result;
  const given = { columns, rows };
  if (!isTable(given)) return result;
  const table = withHeaders(given.columns, given.rows);
  const records = table.rows.map((row) => Object.fromEntries(table.columns.map((name, at) => [name, row[at]])));
  return Object.keys(others).length > 0 ? { rows: records, ...others } : records;
};

const toSheet = (name: string, value: unknown): Sheet => {
  const { columns, rows } = toTable(value);
  return { name, columns: columns.map((header) => ({ header })), rows: rows.map((row) => row.map(readableCell)) };
};

const toTable = (value: unknown): Table => {
  if (Array.isArray(value))
    return value.length > 0 && value.every(Array.isArray) ? fromLists(value) : fromRecords(value);
  if (!isJsonObject(value)) return fromRecords([value]);
  if (isTable(value)) return withHeaders(value.columns, value.rows);
  if (!isKeyedRows(value)) return { columns: ['name', 'value'], rows: Object.entries(value) };
  const { columns, rows } = fromRecords(Object.values(value));
  const keys = Object.keys(value);
  return withHeaders(
    ['key', ...columns],
    rows.map((row, index) => [keys[index], ...row]),
  );
};

const isTable = (value: JsonObject): value is Table =>
  Object.keys(value).sort().join() === 'columns,rows' &&
  isTextList(value.columns) &&
  Array.isArray(value.rows) &&
  value.rows.every(Array.isArray);

const isKeyedRows = (value: JsonObject): boolean => {
  const members = Object.values(value);
  return members.length > 0 && members.every((member) => isJsonObject(member) && !isTable(member));
};

const isTextList = (value: unknown): value is string[] =>
  Array.isArray(value) && value.every((item) => typeof item === 'string');

/** A first row of text is taken for the header only when the rows below it are not all text too. */
const fromLists = (lists: unknown[][]): Table => {
  const [first, ...rest] = lists;
  const hasHeader = isTextList(first) && rest.some((row) => row.some((cell) => typeof cell === 'number'));
  return hasHeader ? withHeaders(first, rest) : withHeaders([], lists);
};

/** Gives every column a header of its own. */
const withHeaders = (headers: string[], rows: unknown[][]): Table => {
  const width = rows.reduce((widest, row) => Math.max(widest, row.length), headers.length);
  if (width > MAX_COLUMNS) return { columns: ['value'], rows: rows.map((row) => [row]) };
  const columns = Array.from({ length: width }, (_, index) => {
    const header = headers[index] || `column ${index + 1}`;
    return headers.slice(0, index).includes(header) ? `${header} (${index + 1})` : header;
  });
  return { columns, rows };
};

const fromRecords = (items: unknown[]): Table =>
  spreadRecords(items, MAX_NESTING) ??
  spreadRecords(items, 0) ?? { columns: ['value'], rows: items.map((item) => [item]) };

/** An inner dict gives columns such as `level.name`. Undefined when there would be too many, or two of one name. */
const spreadRecords = (items: unknown[], nesting: number): Table | undefined => {
  const places = new Map<string, number>();
  const fill = (row: unknown[], record: JsonObject, prefix: string, depth: number): boolean =>
    Object.keys(record).every((key) => {
      const value = record[key];
      if (depth > 0 && isJsonObject(value)) return fill(row, value, `${prefix}${key}.`, depth - 1);
      const place = places.get(prefix + key) ?? places.size;
      if (place === places.size) places.set(prefix + key, place);
      if (place >= MAX_COLUMNS || place in row) return false;
      row[place] = value;
      return true;
    });
  const rows: unknown[][] = [];
  for (const item of items) {
    // An empty array would grow to 17 places at its first cell, which is megabytes over a long result.
    const row: unknown[] = new Array(places.size);
    if (!fill(row, isJsonObject(item) ? item : { value: item }, '', nesting)) return undefined;
    rows.push(row);
  }
  return { columns: [...places.keys()], rows };
};

/** A list reads as `a, b`, unless that would blur where its items end. */
const readableCell = (value: unknown): Cell => {
  const isPlain = (item: unknown): boolean => typeof item !== 'object' && !String(item).includes(',');
  return toCell(Array.isArray(value) && value.every(isPlain) ? value.join(', ') : value);
};
