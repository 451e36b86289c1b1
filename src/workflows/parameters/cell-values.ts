// What a saved cell means.
import { guardText, looksLikeDate, unguardText } from '../../spreadsheets/csv-text.ts';
import type { ReadCell } from '../../spreadsheets/read.ts';
import { MAX_CELL } from '../../spreadsheets/sheet.ts';
import type { Value } from './script.ts';
import { type DecimalMark, readMeasure } from './units.ts';

export type Kind = 'text' | 'number' | 'integer' | 'yes_no' | 'choice';

/** A cell, the unit of its column, and for a CSV its separator. */
export type Typed = { cell: ReadCell; unit: string; separator?: string };

export type Meaning = { value: Value } | { fault: string };

const YES = /^(?:yes|y|true|1|ja|oui|s[ií]|wahr|vrai|waar)$/i;
const NO = /^(?:no|n|false|0|nein|nee|non|falsch|faux|onwaar)$/i;
// Excel translates its errors, and LibreOffice has some of its own.
const FORMULA_ERROR = /^(?:#(?:N\/[ABD]|NV|[¡¿]?[\p{Lu}/0]+[!?]|#{3,})|Err:5\d\d)$/u;
const DECIMAL_MARKS: Record<string, DecimalMark> = { ',': '.', ';': ',' };
const MAX_INTEGER = 2 ** 31 - 1;

/** Every value that the cell could stand for, the likeliest first. If one was exported, the cell was not edited. */
export function* possibleValues({ cell, unit, separator }: Typed): Generator<Value> {
  if (cell instanceof Date) return;
  if (typeof cell !== 'string') {
    yield cell;
    yield* [String(cell), yesOrNo(String(cell))].filter((value) => value !== undefined && cell !== null) as Value[];
    return;
  }
  if (separator && /^-?\d+(?:\.\d+)?$/.test(cell)) yield Number(cell);
  yield cell;
  const text = textOf(cell, separator);
  yield text;
  yield unguardText(cell);
  const answer = yesOrNo(text);
  if (answer !== undefined) yield answer;
  yield* readMeasure(text, unit);
}

/** The value that an edited cell asks for. `current` is the model's, in the column's unit. */
export const meaningOf = (typed: Typed, kind: Kind, current: Value): Meaning => {
  const { cell, separator } = typed;
  if (cell instanceof Date)
    return { fault: "Excel turned this into a date. Type it again with an apostrophe first, as in '1-2." };
  const text = typeof cell === 'string' ? textOf(cell, separator) : String(cell ?? '');
  if (FORMULA_ERROR.test(text))
    return {
      fault: `${text} is a formula's error, or a formula that was never calculated. Mend it in Excel and save.`,
    };
  if (kind === 'text') return textMeaning(typed, text, typeof current === 'string' ? current : '');
  if (text === '')
    return { fault: `Revit cannot empty this parameter. Type ${kind === 'yes_no' ? 'Yes or No' : 'a number'}.` };
  if (kind !== 'yes_no') return numberMeaning(typed, text, kind);
  const value = yesOrNo(text);
  return value === undefined ? { fault: `${quote(text)} is neither Yes nor No.` } : { value };
};

export const quote = (text: string): string => JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);

/** A CSV that was saved as a workbook still has its apostrophes, so there too those that we would have added go. */
const textOf = (cell: string, separator: string | undefined): string => {
  const [text, unguarded] = [cell.trim(), unguardText(cell.trim())];
  return separator || guardText(unguarded, ',') === text || guardText(unguarded, ';') === text
    ? unguarded.trim()
    : text;
};

const yesOrNo = (text: string): boolean | undefined => (YES.test(text) ? true : NO.test(text) ? false : undefined);

const textMeaning = ({ cell, separator }: Typed, text: string, current: string): Meaning => {
  if (current.length > MAX_CELL) return { fault: 'The cell holds only the start of this long text. Edit it in Revit.' };
  const isMarkedAsText = typeof cell === 'string' && (!separator || cell.trim().startsWith("'"));
  if (!isMarkedAsText && isExcelsRewriting(text, current))
    return {
      fault: `${quote(text)} looks like Excel's rewriting of ${quote(current)}. Type the one that you mean with an apostrophe first.`,
    };
  // A formula's result can end in noise that Excel does not show.
  if (typeof cell === 'number') return { value: String(Number(cell.toPrecision(15))) };
  return { value: typeof cell === 'boolean' ? text.toUpperCase() : text.replace(/\r\n?|\n/g, '\r\n') };
};

/** `007` saved as `7`, a long number as `1.23E+15`, `1-2` as `02-Jan`, or `true` as `TRUE`. */
const isExcelsRewriting = (text: string, current: string): boolean => {
  if (text === '' || current === '' || text === current) return false;
  if (/^(?:true|false)$/i.test(current)) return text.toLowerCase() === current.toLowerCase();
  const [now, before] = [Number(text.replace(',', '.')), Number(current.replace(',', '.'))];
  const isRounded = /e\+/i.test(text) && Math.abs(now / before - 1) < 0.01;
  if ((now === before && !/^0\d|[.,]\d*0$/.test(text)) || isRounded) return true;
  return (
    looksLikeDate(current) &&
    looksLikeDate(text) &&
    /[a-z]{3}|\d{4}|[-/.]\d+[-/.]\d\d/i.test(text) &&
    shape(text) !== shape(current)
  );
};

const shape = (text: string): string => text.replace(/\d+/g, '0').replace(/[a-z]+/gi, 'a');

const numberMeaning = ({ cell, unit, separator }: Typed, text: string, kind: Kind): Meaning => {
  const [value, other] = typeof cell === 'number' ? [cell] : readMeasure(text, unit, DECIMAL_MARKS[separator ?? '']);
  if (value === undefined)
    return { fault: `${quote(text)} is not a number${unit && ` in ${unit}, nor in a unit that converts to it`}.` };
  if (other !== undefined)
    return {
      fault: `${quote(text)} could be ${value} or ${other}. Type it with no thousands separator and no trailing zeros, or as a number in a workbook.`,
    };
  if (kind === 'integer' && !(Number.isInteger(value) && Math.abs(value) <= MAX_INTEGER))
    return { fault: `${quote(text)} is not a whole number that Revit can hold.` };
  return { value };
};
