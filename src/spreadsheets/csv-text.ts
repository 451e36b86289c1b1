// CSV has no types, so Excel guesses them. An apostrophe keeps it from running or rewriting text.

const FORMULA = String.raw`'*(?:[^\S\t\r\n]|")*[=+\-@\uFF1D\uFF0B\uFF0D\uFF20]`;
// An Excel that splits cells at another mark does not see our quotes, so each of these can start a cell too. In a file
// of commas, a comma gets an apostrophe only where reading would take one off.
const INNER_FORMULA = {
  ',': new RegExp(`([;\\t\\r\\n]|,(?='))(?=${FORMULA})`, 'g'),
  ';': new RegExp(`([,;\\t\\r\\n])(?=${FORMULA})`, 'g'),
};
const INNER_GUARD = new RegExp(`([,;\\t\\r\\n])'(?=${FORMULA})`, 'g');
const STARTS_BADLY = new RegExp(`^(?:'|${FORMULA})`);
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|mrz|mai|okt|dez)[a-z]{0,6}';
const DATE = new RegExp(
  String.raw`^(?:\d{1,4}[-/.] ?\d{1,4}(?:[-/.] ?\d{0,4})?|(?:\d{1,2}[-/. ]{0,2})?${MONTH}(?:[-/. ]{0,2}\d{1,4})?)$`,
  'i',
);
const NUMBER = /^[($€£ ]*[.,]?\d[\d\s.,:/-]*(?:e[+-]?\d+|[ap]m?|[%)€])?$/i;
/** Most text, told in one step. */
const PLAIN_WORDS = new RegExp(String.raw`^(?!${MONTH}|true|false)[a-z][^,;\t\r\n]*$`, 'i');
/** From 12 digits on, Excel shows and saves `1.2E+11`. */
const SAFE_INTEGER = /^(?:0|[1-9]\d{0,10})$/;

export const guardText = (text: string, separator: ',' | ';'): string =>
  PLAIN_WORDS.test(text)
    ? text
    : (STARTS_BADLY.test(text) || isRewritten(text) ? "'" : '') + text.replace(INNER_FORMULA[separator], "$1'");

export const unguardText = (text: string): string => text.replace(/^'/, '').replace(INNER_GUARD, '$1');

/** Whether Excel, in some region, takes this for a date. */
export const looksLikeDate = (text: string): boolean => /\d/.test(text) && DATE.test(text);

const isRewritten = (text: string): boolean =>
  !SAFE_INTEGER.test(text) && (NUMBER.test(text.trim()) || looksLikeDate(text) || /^(?:true|false)$/i.test(text));
