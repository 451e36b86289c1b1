import path from 'node:path';
import { parse } from 'csv-parse/sync';
import { decodeText } from '../platform/decode.ts';
import { errorMessage, Failure } from '../platform/errors.ts';
import type { ReadSheet } from './read.ts';

export const readCsv = (bytes: Buffer, file: string, header: string): ReadSheet => {
  // Excel obeys a first line such as `sep=;`, and does not show it.
  const text = decodeText(bytes, file, 'In Excel, save it as "CSV UTF-8" or as a workbook.').replace(
    /^"?sep=."?[,;\t]*\r?\n/i,
    '',
  );
  const beside = text.match(new RegExp(`([,;\\t|])[ "]*${header}|${header}[ "]*([,;\\t|])`, 'i'));
  const separator = beside?.[1] ?? beside?.[2] ?? ',';
  try {
    const rows = parse(text, {
      delimiter: separator,
      record_delimiter: ['\r\n', '\n', '\r'],
      relax_column_count: true,
      // A length such as 3' 0" is typed without doubling its quote.
      relax_quotes: true,
    });
    return { name: path.basename(file), rows, separator };
  } catch (error) {
    throw new Failure(
      'bad_spreadsheet',
      `${file} is not valid CSV (${errorMessage(error)}). Mend it, or save it again from Excel.`,
    );
  }
};
