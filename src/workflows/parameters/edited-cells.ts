// Finds the edited cells of an exported file, without Revit.
import { Failure } from '../../platform/errors.ts';
import { count } from '../../platform/text.ts';
import { unguardText } from '../../spreadsheets/csv-text.ts';
import type { ReadCell, ReadSheet } from '../../spreadsheets/read.ts';
import { isSourceHeader } from '../../spreadsheets/source.ts';
import { possibleValues, quote, type Typed } from './cell-values.ts';
import { foldHeader, type Heading, ID_HEADER, isOwnHeader, KEY_HEADER, readHeader } from './headers.ts';
import { cellName, type Place, type Problem, placeAt } from './problems.ts';
import { cellCode, columnCode, columnsIn, keyHas, type RowKey, readKey } from './row-key.ts';

export type Edit = Typed & { place: Place; heading: Heading; code: string };

/** `place` is its Id cell, and `typeColumns` the codes of the type columns that its sheet has. */
export type FileRow = { id: string; key: RowKey; place: Place; edits: Edit[]; typeColumns: string[] };

export type EditedFile = { rows: FileRow[]; problems: Problem[]; notes: string[] };

type FileColumn = { index: number; header: string; heading: Heading; code: string; isExported?: boolean };
type Layout = {
  row: number;
  keys: { row: number; key: RowKey }[];
  id: FileColumn;
  key: FileColumn;
  others: FileColumn[];
  typeColumns: string[];
};

const ID_CODE = columnCode(ID_HEADER);

export const findEdits = (sheets: ReadSheet[], file: string): EditedFile => {
  const found: EditedFile = { rows: [], problems: [], notes: [] };
  const exported = sheets.filter((sheet) => readSheet(sheet, found));
  if (exported.length === 0) {
    throw new Failure(
      'not_an_export',
      `${file} has no "${KEY_HEADER}" column, so nothing tells which cells were edited. Edit a file from agent export or export_parameters, and keep that column, which is hidden in a workbook.`,
    );
  }
  const unread = sheets.filter(
    (sheet) => !exported.includes(sheet) && sheet.name !== 'Source' && sheet.rows.length > 0,
  );
  if (unread.length > 0)
    found.notes.push(`Sheets with no "${KEY_HEADER}" column were left out: ${listOf(unread.map(({ name }) => name))}.`);
  return withoutDuplicates(found);
};

/** False if the sheet has no header row of ours. A second one, as when two exports are pasted together, starts anew. */
const readSheet = (sheet: ReadSheet, found: EditedFile): boolean => {
  const layouts: Layout[] = [];
  const strays: string[] = [];
  for (const [row, cells] of sheet.rows.entries()) {
    const layout = layouts.at(-1);
    const key = layout && readKey(String(cells[layout.key.index] ?? ''));
    if (layout && key) readRow(sheet, row, layout, key, found);
    else if (cells.some((cell) => typeof cell === 'string' && foldHeader(cell) === foldHeader(KEY_HEADER)))
      layouts.push(readLayout(sheet, row));
    else if (layout && (idOf(cells[layout.id.index]) || /^[a-z]{40,}$/.test(String(cells[layout.key.index])))) {
      const message =
        'This row has no key, or a changed one. An import adds no elements. Copy the row again from a new export.';
      found.problems.push({ ...placeAt(sheet.name, row, layout.key.index, KEY_HEADER), type: 'bad_row', message });
    } else if (layout && cells.some((cell) => String(cell ?? '').trim())) strays.push(String(row + 1));
  }
  for (const layout of layouts) reportOtherColumns(sheet, layout, found);
  if (strays.length > 0) found.notes.push(`${sheet.name}: rows with no element were left out: ${listOf(strays)}.`);
  return layouts.length > 0;
};

/** A column that we do not know is the user's own, unless most of its cells are those of an exported one that is gone. */
const reportOtherColumns = (
  { name, rows, separator }: ReadSheet,
  { row, others, keys }: Layout,
  found: EditedFile,
): void => {
  const present = [ID_CODE, ...others.map(({ code }) => code)];
  const missing = columnsIn(keys[0]?.key).filter((code) => !present.includes(code));
  const added = others.filter(({ index, header, heading, isExported }) => {
    if (isExported !== false) return false;
    const sameCells = missing.map(
      (code) =>
        keys.filter(({ row, key }) =>
          isUnedited({ cell: rows[row]?.[index] ?? null, unit: heading.unit, separator }, key, code),
        ).length,
    );
    const most = Math.max(0, ...sameCells);
    if (most === keys.length || most < keys.length / 2) return true;
    const message =
      'This looks like an exported column with another header, so its edits cannot be imported. Put the header back.';
    found.problems.push({ ...placeAt(name, row, index, header), type: 'bad_header', message });
    return false;
  });
  if (added.length === 0) return;
  const advice = missing.length > 0 ? ' If a header was renamed, put it back.' : '';
  found.notes.push(
    `${name}: columns that were not exported were left out: ${listOf(added.map(({ header }) => quote(header)))}.${advice}`,
  );
};

const readLayout = ({ name, rows, separator }: ReadSheet, row: number): Layout => {
  const columns = (rows[row] ?? []).flatMap((cell, index): FileColumn[] => {
    const text = String(cell ?? '').trim();
    const header = separator ? unguardText(text) : text;
    return header && !isSourceHeader(header)
      ? [{ index, header, heading: readHeader(header), code: columnCode(header) }]
      : [];
  });
  const named = (header: string): FileColumn[] =>
    columns.filter((column) => foldHeader(column.header) === foldHeader(header));
  const [[id], [key]] = [named(ID_HEADER), named(KEY_HEADER)];
  if (!id || !key)
    throw new Failure(
      'bad_spreadsheet',
      `${name}, row ${row + 1}: the "${ID_HEADER}" column is gone. Put it back, or export again.`,
    );
  const others = columns.filter((column) => column !== id && column !== key);
  return {
    row,
    keys: [],
    id,
    key,
    others,
    typeColumns: others.filter(({ heading }) => heading.onType).map(({ code }) => code),
  };
};

const readRow = (
  { name, rows, separator }: ReadSheet,
  row: number,
  layout: Layout,
  key: RowKey,
  found: EditedFile,
): void => {
  const cells = rows[row] ?? [];
  const place = placeAt(name, row, layout.id.index, ID_HEADER);
  const id = idOf(cells[layout.id.index]);
  if (!id || ![Number(id), id].some((value) => keyHas(key, cellCode(ID_CODE, value)))) {
    const message = `The id does not belong to this row's key. Was it edited, or were the rows sorted without the "${KEY_HEADER}" column?`;
    found.problems.push({ ...place, type: 'bad_row', message });
    return;
  }
  layout.keys.push({ row, key });
  const edits: Edit[] = [];
  for (const column of layout.others) {
    const { index, header, heading, code } = column;
    const isExported = keyHas(key, code);
    column.isExported ||= isExported;
    const typed = { cell: cells[index] ?? null, unit: heading.unit, separator };
    if (!isExported || isUnedited(typed, key, code)) continue;
    const at = placeAt(name, row, index, header);
    const twin = layout.others.find((other) => other !== column && foldHeader(other.header) === foldHeader(header));
    if (twin) {
      const message = `Column ${placeAt(name, row, twin.index, header).column} has the same header. Rename or delete one of them.`;
      found.problems.push({ ...at, type: 'duplicate', message });
    } else if (heading.isReadOnly || isOwnHeader(header))
      found.problems.push({
        ...at,
        type: 'read_only',
        message: 'This column cannot be imported. Undo the edit, or delete the column.',
      });
    else edits.push({ ...typed, place: at, heading, code });
  }
  found.rows.push({ id, key, place, edits, typeColumns: layout.typeColumns });
};

const isUnedited = (typed: Typed, key: RowKey, code: string): boolean => {
  for (const value of possibleValues(typed)) if (keyHas(key, cellCode(code, value))) return true;
  return false;
};

/** Excel may have formatted it, as in `312,456` or `312456.00`. */
const idOf = (cell: ReadCell | undefined): string | undefined =>
  String(cell ?? '')
    .trim()
    .match(/^'?([1-9]\d{0,2}(?:[.,'\s]\d{3})+|\d{1,19})(?:[.,]0{1,2})?$/)?.[1]
    ?.replace(/\D/g, '');

/** Neither of two rows for one element is used, since nothing tells which is meant. */
const withoutDuplicates = (found: EditedFile): EditedFile => {
  const firsts = new Map<string, FileRow>();
  const repeated = new Set<string>();
  const identity = ({ key, id }: FileRow): string => key.model + id;
  for (const row of found.rows) {
    const first = firsts.get(identity(row));
    if (!first) firsts.set(identity(row), row);
    else {
      repeated.add(identity(row));
      found.problems.push({
        ...row.place,
        type: 'duplicate',
        message: `Element ${row.id} is also at ${cellName(first.place)}. Delete one of the rows.`,
      });
    }
  }
  return { ...found, rows: found.rows.filter((row) => !repeated.has(identity(row))) };
};

export const listOf = (items: string[]): string =>
  items.slice(0, 5).join(', ') + (items.length > 5 ? ` and ${count(items.length - 5, 'other')}` : '');
