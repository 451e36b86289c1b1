import { safeLine } from '../platform/text.ts';

/** Rows as aligned columns. The last column is not padded, so it suits long text. */
export const formatTable = (rows: string[][]): string => {
  const cells = rows.map((row) => row.map(safeLine));
  const widths: number[] = [];
  for (const row of cells) {
    for (const [column, cell] of row.slice(0, -1).entries()) {
      widths[column] = Math.max(widths[column] ?? 0, widthOf(cell));
    }
  }
  const pad = (cell: string, column: number): string =>
    cell + ' '.repeat(Math.max(0, (widths[column] ?? 0) - widthOf(cell)));
  return cells.map((row) => row.map(pad).join('  ').trimEnd()).join('\n');
};

// Loading string-width takes as long as a whole command, and Latin text does not need it.
const widthOf = (cell: string): number =>
  /^[ -~\u00a1-\u024f]*$/.test(cell) ? cell.length : require('string-width').default(cell);
