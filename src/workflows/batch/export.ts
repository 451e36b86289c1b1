import { closeSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import * as z from 'zod';
import { retryWhileHeld } from '../../platform/atomic.ts';
import { Failure } from '../../platform/errors.ts';
import { isJsonObject, type JsonObject, stringifyJson } from '../../platform/json.ts';
import { redact } from '../../settings/redact.ts';
import { type Cell, MAX_COLUMNS, type Sheet, toCell } from '../../spreadsheets/sheet.ts';
import type { Source } from '../../spreadsheets/source.ts';
import { withTableAsRecords } from '../../spreadsheets/tabulate.ts';
import { csvPieces, type Separator } from '../../spreadsheets/write-csv.ts';
import { type Row, rowSchema } from './ledger.ts';

/** Called once for each pass, so that no more than a row is ever in memory. */
export type Rows = () => Iterable<Row>;

type Fixed = 'model' | 'status' | 'error';

const FLUSH_CHARACTERS = 64 * 1024;
const FIXED: Fixed[] = ['model', 'status', 'error'];
const WARNINGS = 'host_warnings';

export const exportJsonLines = (file: string, rows: Rows): void => writeLines(file, jsonLines(rows));

export const exportCsv = (file: string, rows: Rows, source: Source, separator: Separator): void => {
  const { headers, cells } = tableOf(() => tabular(rows), FIXED);
  writeLines(file, csvPieces(headers, cells, source, separator));
};

function* jsonLines(rows: Rows): Generator<string> {
  for (const row of shown(rows)) yield `${stringifyJson(row)}\n`;
}

/** A workbook: the rows of the CSV, and a sheet for each member of the results that holds rows of its own. */
export const batchSheets = (rows: Row[]): Sheet[] => {
  const all = [...tabular(() => rows)];
  const members = all.flatMap(({ result }) => (isJsonObject(result) ? Object.entries(result) : []));
  const names = [
    ...new Set(members.flatMap(([name, value]) => (Array.isArray(value) && value.some(isJsonObject) ? [name] : []))),
  ];
  const isList = (result: JsonObject, name: string): boolean => names.includes(name) && Array.isArray(result[name]);
  const withCounts = all.map((row) => {
    const { result } = row;
    if (!isJsonObject(result)) return row;
    const counted = Object.entries(result).map(([name, value]) => [
      name,
      isList(result, name) ? (value as unknown[]).length : value,
    ]);
    return { ...row, result: Object.fromEntries(counted) };
  });
  const lists = names.map((name) => {
    const owners = all.flatMap(({ model, result }) =>
      isJsonObject(result) && isList(result, name) && (result[name] as unknown[]).length > 0
        ? [{ model, status: 'ok', result: result[name] }]
        : [],
    );
    return toSheet(name, owners, ['model']);
  });
  return [toSheet('Models', withCounts, FIXED), ...lists];
};

/** The same for a batch that ended earlier, from its answer. */
export const reportedSheets = ({ results, results_truncated, csv }: JsonObject): Sheet[] => {
  if (!results_truncated) return batchSheets(z.array(rowSchema).parse(results));
  throw new Failure(
    'too_large',
    `Only the start of this batch's results was kept with it. They were all written to ${csv}.`,
  );
};

const toSheet = (name: string, rows: Row[], fixed: Fixed[]): Sheet => {
  const { headers, cells } = tableOf(() => rows, fixed);
  return { name, columns: headers.map((header) => ({ header })), rows: [...cells] };
};

/** A dict gives columns, and a list gives a row for each item. */
const tableOf = (rows: Rows, fixed: Fixed[]): { headers: string[]; cells: Iterable<Cell[]> } => {
  const keys = new Set<string>();
  let isWarned = false;
  for (const { result, warnings } of rows()) {
    isWarned ||= warnings !== undefined;
    if (keys.size > MAX_COLUMNS) continue;
    for (const record of recordsOf(result, false)) for (const key of Object.keys(record)) keys.add(key);
  }
  const isWhole = keys.size > MAX_COLUMNS;
  const columns = isWhole ? ['result'] : [...keys];
  const last = isWarned ? [WARNINGS] : [];
  function* cells(): Generator<Cell[]> {
    for (const { model, status, error, result, warnings } of rows()) {
      const facts = { model, status, error: error && `${error.type}: ${error.message}` };
      for (const record of recordsOf(result, isWhole)) {
        const values = columns.map((key) => (Object.hasOwn(record, key) ? record[key] : undefined));
        yield [...fixed.map((name) => facts[name]), ...values, ...last.map(() => warnings?.join(' '))].map(toCell);
      }
    }
  }
  const ours: string[] = [...fixed, ...last];
  return {
    headers: [...fixed, ...columns.map((key) => (ours.includes(key) ? `result.${key}` : key)), ...last],
    cells: cells(),
  };
};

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

function* tabular(rows: Rows): Generator<Row> {
  for (const row of shown(rows)) yield { ...row, result: withTableAsRecords(row.result) };
}

const recordsOf = (result: unknown, isWhole: boolean): JsonObject[] => {
  const items = Array.isArray(result) ? result : [result];
  return (items.length > 0 ? items : [undefined]).map((item) => {
    if (item == null) return {};
    return isJsonObject(item) && !isWhole ? item : { result: item };
  });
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
