// Small changes to Python source that move no line.
import { readFileSync } from 'node:fs';
import { packagePath } from '../platform/paths.ts';

const STRING_OR_COMMENT = /#.*|("""|''')(?:\\[\s\S]|[^\\])*?\1|(["'])(?:\\[\s\S]|[^\\\n])*?\2/g;
const HANDLER = /\bexcept\b[^:]*:/g;
const CODING = /^[ \t\f]*#.*?coding[:=][ \t]*([-\w.]+)/;

/** Our own Python files, joined in this order. */
export const fixedPython = (parts: string[]): string =>
  parts.map((part) => readFileSync(packagePath('src', 'workflows', 'python', `${part}.py`), 'utf8')).join('\n\n');

/** The source with blanks for its strings and comments, so that a pattern sees only code. */
export const codeOnly = (source: string): string =>
  source.replace(STRING_OR_COMMENT, (text) => ' '.repeat(text.length));

/** As `compile` takes it: Python 2 refuses a BOM, a lone CR or a coding line in text that is already decoded. */
export const compilable = (source: string): string => {
  const lines = source.replace(/^\uFEFF/, '').split(/\r\n?|\n/);
  return lines.map((line, index) => (index < 2 && CODING.test(line) ? '#' : line)).join('\n');
};

/** Keeps a script from catching its own timeout, as pyRevit's runner does for the source that it can see. */
export const narrowHandlers = (source: string): string => {
  if (!source.includes('except')) return source;
  let narrowed = '';
  let done = 0;
  for (const { 0: header, index } of codeOnly(source).matchAll(HANDLER)) {
    const edits = /^except[\s\\]*:$/.test(header)
      ? [{ index: 'except'.length, 0: '' }]
      : header.matchAll(/\bBaseException\b/g);
    for (const { index: at, 0: name } of edits) {
      narrowed += source.slice(done, index + at) + (name ? 'Exception' : ' Exception');
      done = index + at + name.length;
    }
  }
  return narrowed + source.slice(done);
};
