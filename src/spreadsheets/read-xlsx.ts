import { unzipSync, zipSync } from 'fflate';
import readExcelFile from 'read-excel-file/node';
import { errorMessage, Failure } from '../platform/errors.ts';
import type { ReadCell, ReadSheet } from './read.ts';

/** Stands for a formula that was saved without its value, as programs other than Excel may do. */
const NOT_CALCULATED = '#UNCALCULATED!';

const MAX_UNPACKED_BYTES = 400 * 1024 * 1024;
const ERROR_CELL = /(<(?:\w+:)?c [^>]*\bt=["'])e(?=["'])/g;
const FORMULA_CELL =
  /<((?:\w+:)?)c ([^>]*)>\s*<\1f\b[^>]*?(?:\/>|>[^<]*<\/\1f>)\s*(<\1v\s*\/>|<\1v><\/\1v>)?\s*<\/\1c>/g;

export const readXlsx = async (bytes: Buffer, file: string): Promise<ReadSheet[]> => {
  try {
    const sheets = await readExcelFile(withErrorsAsText(bytes, file), { trim: false });
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: data as ReadCell[][] }));
  } catch (error) {
    if (error instanceof Failure) throw error;
    throw new Failure(
      'bad_spreadsheet',
      `${file} cannot be read as a workbook (${errorMessage(error)}). Save it as .xlsx with no password, or as CSV UTF-8.`,
    );
  }
};

/** The library gives a failed or uncalculated formula as an empty cell, which an import would take for "clear this". */
const withErrorsAsText = (bytes: Buffer, file: string): Buffer => {
  let size = 0;
  const parts = unzipSync(bytes, {
    filter: ({ name, originalSize }): boolean => {
      if (!/\.(?:xml|rels)$/.test(name)) return false;
      size += originalSize;
      if (size > MAX_UNPACKED_BYTES) throw new Failure('too_large', `${file} unpacks to over 400 MB. Split it.`);
      return true;
    },
  });
  for (const [name, part] of Object.entries(parts)) {
    const markup = Buffer.from(part.buffer, part.byteOffset, part.length);
    if (!['"e"', "'e'", 'f>', '<f '].some((sign) => markup.includes(sign))) continue;
    const text = markup.toString('latin1').replace(ERROR_CELL, '$1str').replace(FORMULA_CELL, markUncalculated);
    parts[name] = Buffer.from(text, 'latin1');
  }
  return Buffer.from(zipSync(parts, { level: 0 }).buffer);
};

const markUncalculated = (cell: string, prefix: string, attributes: string, emptyValue?: string): string => {
  const isEmptyText = emptyValue && /\bt=["']str/.test(attributes);
  const untyped = attributes.replace(/\bt=["']\w+["']/, '');
  return isEmptyText ? cell : `<${prefix}c ${untyped} t="str"><${prefix}v>${NOT_CALCULATED}</${prefix}v></${prefix}c>`;
};
