import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { stringify } from 'csv-stringify/sync';
import { retryWhileHeld } from '../../platform/atomic.ts';
import { isJsonObject, type JsonObject, stringifyJson } from '../../platform/json.ts';
import { redact } from '../../settings/redact.ts';
import type { Row } from './ledger.ts';

/** Called once for each pass, so that no more than a row is ever in memory. */
export type Rows = () => Iterable<Row>;

const MAX_COLUMNS = 500;
const MAX_CELL = 32_000;
const FLUSH_CHARACTERS = 64 * 1024;
const FIXED = ['model', 'status', 'error'];

export const exportJsonLines = (file: string, rows: Rows): void => writeLines(file, jsonLines(rows));

/** A dict gives columns, and a list gives a row for each item. The BOM makes Excel read it as UTF-8. */
export const exportCsv = (file: string, rows: Rows): void => writeLines(file, csvLines(rows));

function* jsonLines(rows: Rows): Generator<string> {
  for (const row of shown(rows)) yield `${stringifyJson(row)}\n`;
}

function* csvLines(rows: Rows): Generator<string> {
  const keys = new Set<string>();
  for (const { result } of shown(rows)) {
    for (const record of recordsOf(result, false)) for (const key of Object.keys(record)) keys.add(key);
    if (keys.size > MAX_COLUMNS) break;
  }
  // So many keys are data, such as element ids, rather than the names of columns.
  const isWhole = keys.size > MAX_COLUMNS;
  const columns = isWhole ? ['result'] : [...keys];
  yield `\uFEFF${csvLine([...FIXED, ...columns.map((key) => (FIXED.includes(key) ? `result.${key}` : key))])}`;
  for (const { model, status, error, result } of shown(rows)) {
    for (const record of recordsOf(result, isWhole)) {
      const cells = columns.map((key) => (Object.hasOwn(record, key) ? record[key] : undefined));
      yield csvLine([model, status, error && `${error.type}: ${error.message}`, ...cells]);
    }
  }
}

/** Redaction takes away the folders that tell two models of one name apart, so those are numbered. */
function* shown(rows: Rows): Generator<Row> {
  const uses = new Map<string, number>();
  for (const row of rows()) {
    const redacted = redact(row);
    const use = (uses.get(redacted.model) ?? 0) + 1;
    if (redacted.model !== row.model) uses.set(redacted.model, use);
    yield use > 1 ? { ...redacted, model: `${redacted.model} (${use})` } : redacted;
  }
}

const recordsOf = (result: unknown, isWhole: boolean): JsonObject[] => {
  const items = Array.isArray(result) ? result : [result];
  return (items.length > 0 ? items : [undefined]).map((item) => {
    if (item == null) return {};
    return isJsonObject(item) && !isWhole ? item : { result: item };
  });
};

const csvLine = (cells: unknown[]): string =>
  stringify([cells.map(cellText)], { record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ });

/**
 * An apostrophe keeps Excel from running text as a formula, and from rounding long ids. Where `;` splits cells, Excel
 * does not see our quotes, so a line break starts a cell too.
 */
const cellText = (value: unknown): string => {
  if (value == null) return '';
  const text = typeof value === 'string' ? value : stringifyJson(value);
  if (/^-?\d{16,}$/.test(text)) return `'${text}`;
  if (typeof value === 'number') return text;
  const safe = text
    .slice(0, MAX_CELL + 1)
    .replace(/(^|[;\t\r\n])(?=(?:[^\S\t\r\n]|")*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20])/g, "$1'");
  return safe.length > MAX_CELL ? `${safe.slice(0, MAX_CELL)}…` : safe;
};

/** The file is replaced whole or not at all. */
const writeLines = (file: string, lines: Iterable<string>): void => {
  const temporary = `${file}.${process.pid}.partial`;
  const fd = openSync(temporary, 'w');
  try {
    try {
      let pending = '';
      for (const line of lines) {
        pending += line;
        if (pending.length < FLUSH_CHARACTERS) continue;
        writeFileSync(fd, pending);
        pending = '';
      }
      writeFileSync(fd, pending);
    } finally {
      closeSync(fd);
    }
    retryWhileHeld(() => renameSync(temporary, file));
  } finally {
    rmSync(temporary, { force: true });
  }
};
