// A sheet as the columns of a table: how wide each is, how its values read, and which of them fit.
import type { Cell, Sheet } from '../../spreadsheets/sheet.ts';
import type { Column } from '../components/table.tsx';
import type { Words } from '../text/words.ts';
import { widthOf } from '../text/wrap.ts';

export type GridColumn = Column<Cell[]> & { title: string; width: number };

const SAMPLED_ROWS = 300;
const WIDEST = 40;
const NARROWEST = 6;
const MOST_DECIMALS = 3;

/** Widths come from a sample: the first rows, the last, and some between. */
export const gridColumns = ({ columns, rows }: Sheet): GridColumn[] => {
  const step = Math.ceil(rows.length / SAMPLED_ROWS);
  const sample = rows.filter((_, index) => index < 60 || index % step === 0 || index === rows.length - 1);
  return columns.map(({ header }, at) => {
    const values = sample.map((row) => row[at] ?? null).filter((value) => value !== null);
    const isNumeric = values.length > 0 && values.every((value) => typeof value === 'number');
    const decimals = isNumeric ? Math.max(...values.map(decimalsOf)) : 0;
    const cell = (row: Cell[]): Words => shown(row[at] ?? null, decimals);
    const widest = Math.max(widthOf(header) + 1, ...sample.map((row) => widthOf(cell(row))));
    return { title: header, width: Math.min(WIDEST, widest), isRightAligned: isNumeric, cell };
  });
};

/** The columns from `first` that fit. The very first stays in view if it is narrow, since it usually names the row. */
export const fitting = (columns: GridColumn[], first: number, width: number): Map<number, GridColumn> => {
  const shownColumns = new Map<number, GridColumn>();
  let room = width;
  for (const [at, column] of columns.entries()) {
    if (at < first && (at > 0 || column.width > width / 3)) continue;
    if (column.width > room && (room < NARROWEST || (column.isRightAligned && shownColumns.size > 0))) break;
    shownColumns.set(at, { ...column, width: Math.min(column.width, room) });
    room -= column.width + 1;
  }
  return shownColumns;
};

/** Numbers by size, then text as people order it (D2 before D10), and empty cells last either way. */
export const sortedBy = (rows: Cell[][], at: number, direction: number): Cell[][] => {
  const { compare } = new Intl.Collator(undefined, { numeric: true });
  const rank = (value: Cell): number => (value === null || value === '' ? 2 : typeof value === 'number' ? 0 : 1);
  return rows.toSorted((one, other) => {
    const [a, b] = [one[at] ?? null, other[at] ?? null];
    const order = typeof a === 'number' && typeof b === 'number' ? a - b : compare(String(a), String(b));
    return rank(a) - rank(b) || direction * order;
  });
};

const decimalsOf = (value: Cell): number => Math.min(MOST_DECIMALS, String(value).split('.')[1]?.length ?? 0);

const shown = (value: Cell, decimals: number): Words => {
  if (typeof value !== 'number') return value !== null && String(value).slice(0, 2 * WIDEST + 2);
  const places = Math.max(decimals, decimalsOf(value));
  // A small number must not pass for zero.
  const isTiny = value !== 0 && Math.abs(value) < 10 ** -places;
  return isTiny ? value.toExponential(1) : value.toFixed(places);
};
