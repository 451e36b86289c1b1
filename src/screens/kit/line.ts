// All that the console draws is a line of spans. Text enters through `span`, which spells out every control character.
import stringWidth from 'string-width';
import { safeLine } from '../../platform/text.ts';
import { codesOf, type Ground, inGlyphs, type Style, type Theme } from './theme.ts';

export type Span = {
  readonly text: string;
  readonly width: number;
  readonly style?: Style;
  readonly ground?: Ground;
  /** When the line wraps, its other rows start where this span ends. */
  readonly hangs?: boolean;
};

export type Line = Span[];
export type Part = string | Span | Line | false | undefined;

// Latin, Greek, Cyrillic and our own glyphs take one cell each, which saves segmenting them.
const ONE_CELL_EACH = /^[ -~\u00a0-\u02ff\u0370-\u0482\u2010-\u2027›←-↓─-▟●○✓]*$/;
const PLAIN = /^[ -~]*$/;
// No writing piles more marks on one letter. A heap of them takes no room, and would spill over the rows around it.
const PILED_UP = /(?<=[\p{M}\p{Grapheme_Extend}\p{EMod}]{4})[\p{M}\p{Grapheme_Extend}\p{EMod}]/gu;
const NOTHING: Span = { text: '', width: 0 };
let graphemes: Intl.Segmenter | undefined;

export const span = (text: string, style?: Style, ground?: Ground): Span =>
  measured(PLAIN.test(text) ? text : safeLine(text).replace(PILED_UP, escaped), style, ground);

export const line = (...parts: Part[]): Line => {
  const spans: Line = [];
  for (const part of parts) {
    if (Array.isArray(part)) spans.push(...part);
    else if (part) spans.push(typeof part === 'string' ? span(part) : part);
  }
  return spans;
};

export const muted = (text: string): Span => span(text, 'muted');

export const chip = (text: string, ground: Ground): Span => span(` ${text} `, 'ink', ground);

export const hanging = (text: string, style?: Style): Span => {
  const safe = span(text);
  return make(safe.text, safe.width, style, undefined, true);
};

export const gap = (width: number, ground?: Ground): Span => repeat(' ', width, undefined, ground);

export const repeat = (glyph: string, times: number, style?: Style, ground?: Ground): Span => {
  const width = Math.max(0, times);
  return make(glyph.repeat(width), width, style, ground);
};

export const join = (parts: Part[], separator: Part): Line =>
  parts.filter(Boolean).flatMap((part, index) => line(index > 0 && separator, part));

export const widthOf = (spans: Line): number => spans.reduce((sum, { width }) => sum + width, 0);

export const textOf = (spans: Line): string => spans.map(({ text }) => text).join('');

export const onGround = (spans: Line, ground: Ground): Line =>
  spans.map((part) => (part.ground ? part : make(part.text, part.width, part.style, ground, part.hangs)));

/** As one span that stays in the background. */
export const faded = (spans: Line): Line => [make(textOf(spans), widthOf(spans), 'faint')];

/** At most `width` cells, ending in an ellipsis if something was cut. */
export const clip = (spans: Line, width: number): Line => {
  if (widthOf(spans) <= width) return spans;
  const [head] = splitAt(spans, width - 1);
  return width > 0 ? [...head, repeat('…', 1, head.at(-1)?.style, head.at(-1)?.ground)] : [];
};

/** Exactly `width` cells. */
export const fit = (part: Part, width: number): Line => {
  const clipped = clip(line(part), width);
  return [...clipped, gap(width - widthOf(clipped))];
};

/** `left` gives way when both do not fit. */
export const spread = (left: Part, right: Part, width: number): Line => {
  const end = clip(line(right), width);
  return [...fit(left, width - widthOf(end)), ...end];
};

/** The spans that fit in `width` cells, and the rest. A wide character is never cut in two. */
export const splitAt = (spans: Line, width: number): [Line, Line] => {
  let room = Math.max(0, width);
  for (const [index, part] of spans.entries()) {
    if (part.width > room) {
      const head = measured(startOf(part.text, room), part.style, part.ground);
      const tail = make(part.text.slice(head.text.length), part.width - head.width, part.style, part.ground);
      return [
        [...spans.slice(0, index), head],
        [tail, ...spans.slice(index + 1)],
      ];
    }
    room -= part.width;
  }
  return [spans, []];
};

/** The line as a terminal takes it. */
export const serialize = (spans: Line, theme: Theme): string => {
  let out = '';
  let current = NOTHING;
  for (const part of spans) {
    const looksTheSame = part.ground === current.ground && (part.style === current.style || part.text === ' ');
    if (part.text && !looksTheSame) {
      out += `\x1b[0${codesOf(theme, part.style, part.ground)}m`;
      current = part;
    }
    out += part.text;
  }
  return inGlyphs(out, theme) + (current === NOTHING ? '' : '\x1b[0m');
};

export const charactersOf = (text: string): string[] => {
  if (ONE_CELL_EACH.test(text)) return text.split('');
  graphemes ??= new Intl.Segmenter();
  return Array.from(graphemes.segment(text), ({ segment }) => segment);
};

const escaped = (mark: string): string => `\\u${mark.codePointAt(0)?.toString(16).padStart(4, '0')}`;

const cellsOf = (text: string): number => (ONE_CELL_EACH.test(text) ? text.length : stringWidth(text));

const measured = (text: string, style?: Style, ground?: Ground): Span => make(text, cellsOf(text), style, ground);

/** Every span has the same members, which keeps the code that reads thousands of them quick. */
const make = (text: string, width: number, style?: Style, ground?: Ground, hangs?: boolean): Span => ({
  text,
  width,
  style,
  ground,
  hangs,
});

const startOf = (text: string, width: number): string => {
  if (ONE_CELL_EACH.test(text.slice(0, width + 1))) return text.slice(0, width);
  let start = '';
  let room = width;
  // No character that people write is longer, and segmenting the whole of a long text is slow.
  for (const character of charactersOf(text.slice(0, width * 4 + 32))) {
    room -= cellsOf(character);
    if (room < 0) break;
    start += character;
  }
  return start;
};
