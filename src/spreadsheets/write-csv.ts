import { stringify } from 'csv-stringify/sync';
import { guardText } from './csv-text.ts';
import { type Cell, toCell } from './sheet.ts';
import { type Source, sourceHeader } from './source.ts';

/** With `;` come decimal commas. */
export type Separator = ',' | ';';

const ROWS_AT_ONCE = 200;

/** The file's text, in pieces. The BOM makes Excel read it as UTF-8. */
export function* csvPieces(
  headers: string[],
  rows: Iterable<Cell[]>,
  source: Source,
  separator: Separator,
): Generator<string> {
  const options = { delimiter: separator, record_delimiter: 'windows', quoted_match: /[;\t\r\n]/ };
  yield `\uFEFF${stringify([[...headers, sourceHeader(source)].map((header) => cellText(toCell(header), separator))], options)}`;
  let lines: string[][] = [];
  for (const row of rows) {
    lines.push([...headers.map((_, index) => cellText(row[index], separator)), '']);
    if (lines.length < ROWS_AT_ONCE) continue;
    yield stringify(lines, options);
    lines = [];
  }
  yield stringify(lines, options);
}

const cellText = (cell: Cell | undefined, separator: Separator): string => {
  if (typeof cell === 'string') return guardText(cell, separator);
  return separator === ';' ? String(cell ?? '').replace('.', ',') : String(cell ?? '');
};
