// The one reader. It gives cells as they were saved, and leaves their meaning to the caller.
import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../platform/errors.ts';
import type { Cell } from './sheet.ts';

/** A formula gives its last value, and a failed one its error as text, such as `#N/A`. */
export type ReadCell = Cell | Date;

/** Row 1 is `rows[0]`, and empty rows are kept, so that a cell can be named as Excel shows it. */
export type ReadSheet = {
  name: string;
  rows: ReadCell[][];
  /** Only for a CSV, where every cell is text. */
  separator?: string;
};

const MAX_BYTES = 200 * 1024 * 1024;

/** `header` is the text of one header cell. What stands beside it tells how a CSV is separated. */
export const readSpreadsheet = async (file: string, header: string): Promise<ReadSheet[]> => {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats?.isFile()) throw new Failure('file_not_found', `There is no file ${file}. Check its path.`);
  if (stats.size > MAX_BYTES) throw new Failure('too_large', `${file} is over 200 MB. Split it.`);
  const bytes = readFileSync(file);
  if (/^\.(?:csv|tsv|txt)$/i.test(path.extname(file)))
    return [(await import('./read-csv.ts')).readCsv(bytes, file, header)];
  return (await import('./read-xlsx.ts')).readXlsx(bytes, file);
};
