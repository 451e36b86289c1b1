import { highlightCode, tagHighlighter, tags } from '@lezer/highlight';
import { parsePython } from '../../knowledge/python/parse.ts';
import { type Phrase, toned, type Words } from './words.ts';
import type { LineSource } from './wrap.ts';

const LONGEST_HIGHLIGHTED = 100_000;
const TONES = ['keyword', 'string', 'number', 'muted', 'accent'] as const;

const highlighter = tagHighlighter([
  { tag: [tags.keyword, tags.modifier], class: 'keyword' },
  { tag: [tags.string, tags.escape], class: 'string' },
  { tag: [tags.number, tags.bool, tags.null], class: 'number' },
  { tag: tags.comment, class: 'muted' },
  { tag: [tags.function(tags.variableName), tags.function(tags.propertyName), tags.className], class: 'accent' },
]);

/** Highlighted and numbered. */
export const pythonLines = (script: string, failingLine?: number): LineSource => {
  // Python ends a line at a lone carriage return too, so what follows one in a comment is code.
  const source = script.replace(/\r\n?/g, '\n').trimEnd();
  const rows = source.length > LONGEST_HIGHLIGHTED ? source.split('\n').map((text) => [{ text }]) : tokensOf(source);
  const digits = String(rows.length).length;
  const line = (index: number): Words => {
    const [number, code = []] = [String(index + 1).padStart(digits), rows[index]];
    if (index + 1 !== failingLine) return [toned(` ${number} `, 'faint'), code];
    const marked = code.map((token): Phrase => ({ ...token, ground: 'failing' }));
    return [toned(`›${number} `, 'alarm'), marked, toned(' ← failed here', 'alarm')];
  };
  return { count: source ? rows.length : 0, line, hang: () => digits + 2 };
};

const tokensOf = (source: string): Phrase[][] => {
  const rows: Phrase[][] = [[]];
  highlightCode(
    source,
    parsePython(source),
    highlighter,
    (text, classes) => rows.at(-1)?.push({ text, tone: TONES.find((tone) => classes.includes(tone)) }),
    () => rows.push([]),
  );
  return rows;
};
