// The library makes the workbook, its styles and its headers, and the rows are streamed into that. Its own cells take
// over 500 MB for a million, drop control characters, and damage the file on the text "constructor".
import { strFromU8, unzipSync, Zip, ZipDeflate } from 'fflate';
import stringWidth from 'string-width';
import writeExcelFile, { type CellObject } from 'write-excel-file/node';
import {
  getOrderOfSiblings,
  insertElementMarkupAccordingToOrderOfSiblings,
  sanitizeTextContent,
} from 'write-excel-file/utility';
import { Failure } from '../platform/errors.ts';
import { count } from '../platform/text.ts';
import { type Cell, type Column, columnLetters, type Sheet } from './sheet.ts';

const SHEET_ORDER = getOrderOfSiblings('xl/worksheets/sheet{id}.xml', 'worksheet') ?? [];
const ROWS_AT_ONCE = 200;
const MAX_ROWS = 1_048_575;
const MAX_NAME = 31;
const WIDTH = { least: 8, most: 70, filterButton: 5 };
const LINE_HEIGHT = 15;
const MAX_LINES = 10;
const HEADER_COLORS = { plain: '#DDE8F5', muted: '#E7E6E6', caution: '#FFE699', hidden: '#E7E6E6' };
/** Without a format, Excel shows a longer integer as `1.2E+11`. */
const LONG_INTEGER = 1e11;
/** Keeps text apart from a number on its left. */
const INDENTED = { align: 'left', indent: 1 } as const;

/** One cell for each style that rows use. They stand in row 2 until the rows replace it, and so get their numbers. */
const FORMATS: CellObject[] = [
  { value: 0 },
  { value: 0, format: '0' },
  { value: '-', format: '@', ...INDENTED },
  { value: '-', format: '@', wrap: true, ...INDENTED },
];
const [GENERAL, INTEGER, TEXT, WRAPPED] = [0, 1, 2, 3];
const SAMPLES = [{}, { textColor: '#666666' }].flatMap((color) =>
  FORMATS.map((format): CellObject => ({ ...format, ...color, alignVertical: 'top' })),
);

export const xlsxBytes = async (given: Sheet[]): Promise<Buffer> => {
  const sheets = withLegalNames(given);
  const tooLong = sheets.find(({ rows }) => rows.length > MAX_ROWS);
  if (tooLong)
    throw new Failure(
      'too_large',
      `A sheet holds ${count(MAX_ROWS, 'row')}, and "${tooLong.name}" has more. Save it as .csv.`,
    );
  const chunks: Uint8Array[] = [];
  const zip = new Zip((error, chunk) => {
    if (error) throw error;
    chunks.push(chunk);
  });
  for (const [name, part] of Object.entries(unzipSync(await outline(sheets)))) {
    const sheet = sheets[Number(name.match(/^xl\/worksheets\/sheet(\d+)\.xml$/)?.[1]) - 1];
    const xml = strFromU8(part);
    const entry = new ZipDeflate(name, { level: 3 });
    zip.add(entry);
    const pieces = sheet ? sheetPieces(xml, sheet) : [name === 'xl/workbook.xml' ? withFilterNames(xml, sheets) : xml];
    for (const piece of pieces) entry.push(Buffer.from(piece));
    entry.push(new Uint8Array(), true);
  }
  zip.end();
  return Buffer.concat(chunks);
};

const outline = (sheets: Sheet[]): Promise<Buffer> =>
  writeExcelFile(
    sheets.map(({ name, columns, rows }) => ({
      sheet: name,
      data: [columns.map(headerCell), SAMPLES],
      columns: columns.map((column, index) => ({ width: fittingWidth(column, rows, index) })),
      stickyRowsCount: 1,
      orientation: 'landscape' as const,
    })),
    { fontFamily: 'Calibri', fontSize: 11 },
  ).toBuffer();

function* sheetPieces(outlined: string, { columns, rows }: Sheet): Generator<string> {
  const range = `A1:${columnLetters(columns.length - 1)}${rows.length + 1}`;
  const xml = [
    '<sheetPr><pageSetUpPr fitToPage="1"/></sheetPr>',
    `<autoFilter ref="${range}"/>`,
    `<ignoredErrors><ignoredError sqref="${range}" numberStoredAsText="1"/></ignoredErrors>`,
  ]
    .reduce(
      (text, element) => insertElementMarkupAccordingToOrderOfSiblings(text, element, SHEET_ORDER, 'worksheet'),
      outlined,
    )
    .replace('<pageSetup ', '$&fitToHeight="0" ')
    .replace(/<col min="(\d+)"/g, (tag, number) =>
      columns[number - 1]?.look === 'hidden' ? `${tag} hidden="1"` : tag,
    );
  const [before = '', samples = '', after = ''] = xml.split(/(<row r="2">.*?<\/row>)/);
  const rowXml = rowWriter(columns, samples.match(/ s="\d+"/g) ?? []);
  yield before;
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE)
    yield rows
      .slice(start, start + ROWS_AT_ONCE)
      .map((row, index) => rowXml(row, start + index + 2))
      .join('');
  yield after;
}

const rowWriter = (columns: Column[], styles: string[]): ((cells: Cell[], row: number) => string) => {
  const writers = columns.map(({ look, isText }, column) => {
    const start = `<c r="${columnLetters(column)}`;
    const style = styles.slice(look === 'muted' ? FORMATS.length : 0);
    return (cell: Cell | undefined, row: number): string => {
      if (cell == null || cell === '') return isText ? `${start}${row}"${style[TEXT]}/>` : '';
      if (typeof cell === 'boolean') return `${start}${row}"${style[GENERAL]} t="b"><v>${Number(cell)}</v></c>`;
      if (typeof cell === 'number') {
        const isLong = Number.isSafeInteger(cell) && Math.abs(cell) >= LONG_INTEGER;
        return `${start}${row}"${style[isLong ? INTEGER : GENERAL]}><v>${cell}</v></c>`;
      }
      const format = look !== 'hidden' && wraps(cell) ? WRAPPED : TEXT;
      const space = /^\s|\s$|\n/.test(cell) ? ' xml:space="preserve"' : '';
      return `${start}${row}"${style[format]} t="inlineStr"><is><t${space}>${textXml(cell)}</t></is></c>`;
    };
  });
  return (cells, row): string =>
    `<row r="${row}"${rowHeight(columns, cells)}>${writers.map((write, column) => write(cells[column], row)).join('')}</row>`;
};

/** LibreOffice does not fit a row to its wrapped text by itself. */
const rowHeight = (columns: Column[], cells: Cell[]): string => {
  let lines = 1;
  for (const [index, cell] of cells.entries()) {
    if (typeof cell !== 'string' || !wraps(cell) || columns[index]?.look === 'hidden') continue;
    lines = Math.max(
      lines,
      cell.split('\n').reduce((sum, line) => sum + (Math.ceil(line.length / WIDTH.most) || 1), 0),
    );
  }
  return lines > 1 ? ` ht="${Math.min(lines, MAX_LINES) * LINE_HEIGHT}"` : '';
};

const wraps = (text: string): boolean => text.length > WIDTH.most || text.includes('\n');

const UNWRITABLE = /_(?=x[\da-fA-F]{4}_)|[^\P{Cc}\t\n]|[\p{Cs}\p{Noncharacter_Code_Point}\uFFFD]/gu;

/** The format spells what XML cannot hold as `_x0007_`. */
const escapeUnits = (text: string): string =>
  text.replace(/[\s\S]/g, (unit) => `_x${unit.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`);

const textXml = (text: string): string =>
  /^[\w .,:/()-]*$/.test(text) && !text.includes('_x')
    ? text
    : sanitizeTextContent(text.replaceAll('\r\n', '\n').replace(UNWRITABLE, escapeUnits));

const headerCell = ({ header, look }: Column): CellObject => ({
  value: header in {} ? escapeUnits(header) : header.replace(UNWRITABLE, escapeUnits),
  fontWeight: 'bold',
  ...INDENTED,
  backgroundColor: HEADER_COLORS[look ?? 'plain'],
});

const fittingWidth = ({ header }: Column, rows: Cell[][], index: number): number => {
  let longest = '';
  for (const row of rows) {
    const cell = row[index] ?? '';
    // Excel shows about 11 characters of a fraction.
    const text = typeof cell === 'number' && !Number.isInteger(cell) ? '0.000000000' : String(cell);
    if (text.length > longest.length) longest = text;
  }
  const widths = [stringWidth(header) + WIDTH.filterButton, stringWidth(longest.slice(0, WIDTH.most)) + 4];
  return Math.min(WIDTH.most, Math.max(WIDTH.least, ...widths));
};

/** Excel keeps a hidden name for each filtered range. */
const withFilterNames = (workbook: string, sheets: Sheet[]): string =>
  workbook.replace('<definedNames/>', () => `<definedNames>${sheets.map(filterName).join('')}</definedNames>`);

const filterName = ({ name, columns, rows }: Sheet, index: number): string => {
  const range = `'${name.replaceAll("'", "''")}'!$A$1:$${columnLetters(columns.length - 1)}$${rows.length + 1}`;
  return `<definedName name="_xlnm._FilterDatabase" localSheetId="${index}" hidden="1">${sanitizeTextContent(range)}</definedName>`;
};

/** Excel's rules for a sheet's name. It keeps `History` for itself. */
const withLegalNames = (sheets: Sheet[]): Sheet[] => {
  const taken = new Set(['history']);
  return sheets.map((sheet) => {
    const cut = (length: number): string =>
      sheet.name
        .slice(0, length)
        .replace(/[[\]/\\:*?\p{C}]|^'|'$/gu, ' ')
        .trim() || 'Sheet';
    let name = cut(MAX_NAME);
    for (let number = 2; taken.has(name.toLowerCase()); number++) name = `${cut(MAX_NAME - 6)} (${number})`;
    taken.add(name.toLowerCase());
    return { ...sheet, name };
  });
};
