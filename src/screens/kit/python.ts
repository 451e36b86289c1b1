import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { parsePython } from '../../knowledge/python/parse.ts';
import { hanging, type Line, onGround, span } from './line.ts';
import type { Lines } from './pager.ts';
import type { Style } from './theme.ts';

const LONGEST_HIGHLIGHTED = 100_000;
const STYLES = ['keyword', 'string', 'number', 'muted', 'accent'] as const;

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.modifier], class: 'keyword' },
  { tag: [tags.string, tags.escape], class: 'string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'number' },
  { tag: tags.comment, class: 'muted' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], class: 'accent' },
]);

type Token = [text: string, style?: Style];

export const highlightPython = (script: string, failingLine?: number): Lines => {
  // Python ends a line at a lone carriage return too, so what follows one in a comment is code.
  const source = script.replace(/\r\n?/g, '\n').replaceAll('\t', '    ').trimEnd();
  const rows =
    source.length > LONGEST_HIGHLIGHTED ? source.split('\n').map((row): Token[] => [[row]]) : tokensOf(source);
  const digits = String(rows.length).length;
  const at = (index: number): Line => {
    const fails = index + 1 === failingLine;
    const gutter = hanging(`${fails ? '›' : ' '}${String(index + 1).padStart(digits)} `, fails ? 'alarm' : 'faint');
    const code = (rows[index] ?? []).map(([text, style]) => span(text, style));
    return [gutter, ...(fails ? [...onGround(code, 'failing'), span(' ← failed here', 'alarm')] : code)];
  };
  return { length: source ? rows.length : 0, at, start: failingLine && failingLine - 1 };
};

const tokensOf = (source: string): Token[][] => {
  const rows: Token[][] = [[]];
  highlightCode(
    source,
    parsePython(source),
    highlighter,
    (text, classes) => rows.at(-1)?.push([text, STYLES.find((style) => classes.includes(style))]),
    () => rows.push([]),
  );
  return rows;
};
