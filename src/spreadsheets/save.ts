// The one writer. Load it with `await import()`: it brings the libraries with it.
import { stringifyJson } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import { type Destination, type Placed, placeFile } from './destination.ts';
import { type Cell, MAX_CELL, type Sheet } from './sheet.ts';
import { type Source, sourceSheet } from './source.ts';
import { joinSheets, tabulate } from './tabulate.ts';

/** What the caller is told. It stays small, however large the file. */
export type Saved = Placed & {
  rows: number;
  /** The first sheets, each with its header and first rows as far as they fit. */
  sheets: { name: string; rows: number; start?: Cell[][] }[];
  more_sheets?: number;
  note?: string;
};

const SAMPLE = { sheets: 8, rows: 3, columns: 10, cell: 40, characters: 900 };

export const saveResult = (destination: Destination, result: unknown, source: Source): Promise<Saved> =>
  saveSheets(destination, tabulate(result), source);

export const saveSheets = async (destination: Destination, sheets: Sheet[], given: Source): Promise<Saved> => {
  const note = describeCuts(sheets);
  const source = note ? { ...given, warnings: [...given.warnings, note] } : given;
  const content =
    destination.format === 'csv'
      ? await csvBytes(joinSheets(sheets), source, destination)
      : await (await import('./write-xlsx.ts')).xlsxBytes([
          ...sheets.map((sheet) => explainEmpty(sheet, source)),
          sourceSheet(source),
        ]);
  return {
    ...placeFile(destination, content),
    rows: sheets.reduce((sum, { rows }) => sum + rows.length, 0),
    sheets: samples(sheets.slice(0, SAMPLE.sheets)),
    ...(sheets.length > SAMPLE.sheets && { more_sheets: sheets.length - SAMPLE.sheets }),
    ...(note && { note }),
  };
};

/** One line for a person. */
export const describeSaved = ({ file, rows, diverted, note }: Saved): string =>
  [diverted ?? `Saved ${count(rows, 'row')} to ${file}`, note].filter(Boolean).join('\n');

/** An empty list can mean that the host could not look, so the reader is sent to its warnings. */
const explainEmpty = (sheet: Sheet, { warnings }: Source): Sheet => {
  const header = warnings.length > 0 ? 'No rows. Read the warnings on the Source sheet' : 'No rows';
  return sheet.columns.length > 0 ? sheet : { ...sheet, columns: [{ header }] };
};

const csvBytes = async ({ columns, rows }: Sheet, source: Source, { separator }: Destination): Promise<Buffer> => {
  const { csvPieces } = await import('./write-csv.ts');
  const headers = columns.map(({ header }) => header);
  return Buffer.concat(Array.from(csvPieces(headers, rows, source, separator), (piece) => Buffer.from(piece)));
};

const describeCuts = (sheets: Sheet[]): string | undefined => {
  let cuts = 0;
  for (const { rows } of sheets)
    for (const row of rows) for (const cell of row) if (typeof cell === 'string' && cell.length > MAX_CELL) cuts++;
  return cuts > 0 ? `${count(cuts, 'cell was', 'cells were')} cut to ${count(MAX_CELL, 'character')}.` : undefined;
};

const samples = (sheets: Sheet[]): Saved['sheets'] => {
  const shorten = (cell: Cell = null): Cell =>
    typeof cell === 'string' && cell.length > SAMPLE.cell ? `${cell.slice(0, SAMPLE.cell)}…` : cell;
  let room = SAMPLE.characters - stringifyJson(sheets.map(({ name }) => ({ name: shorten(name), rows: 1e6 }))).length;
  return sheets.map(({ name, columns, rows }) => {
    const headers = columns.filter(({ look }) => look !== 'hidden').map(({ header }) => header);
    const start: Cell[][] = [];
    for (const row of [headers, ...rows.slice(0, sheets.length > 2 ? 1 : SAMPLE.rows)]) {
      const line = headers.slice(0, SAMPLE.columns).map((_, index) => shorten(row[index]));
      if (headers.length > SAMPLE.columns) line.push('…');
      room -= stringifyJson(line).length + 10;
      if (room >= 0 && line.length > 0) start.push(line);
    }
    return { name: String(shorten(name)), rows: rows.length, ...(start.length > 0 && { start }) };
  });
};
