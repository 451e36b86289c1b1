// Ink wraps a text whole, which takes seconds for a long result. This finds only where the rows start, so that a
// window on megabytes can hand Ink the few rows in view.
import { eastAsianWidth } from 'get-east-asian-width';
import { type Phrase, phrasesOf, textOf, type Words } from './words.ts';

/** Lines that are made when they are asked for. */
export type LineSource = {
  count: number;
  line: (index: number) => Words;
  /** How far the further rows of a wrapped line are indented. */
  hang?: (index: number) => number;
  /** A width that the line is sure not to exceed, where that is quicker to tell than to make the line. */
  atMost?: (index: number) => number;
};

export type Row = { indent: number; phrases: Phrase[] };

const NO_WIDTH = /[\p{Mn}\p{Me}]/u;
const EMOJI_STYLE = 0xfe0f;
const LONG_LINE = 2000;

/** Where a line goes on in a further row. */
type Break = { row: number; line: number; start: number };

/** The rows that some lines take at one width. A line that fits costs no memory. */
export class Wrapped {
  readonly #source: LineSource;
  readonly #width: number;
  readonly #breaks: Break[] = [];
  readonly #longLines = new Map<number, Phrase[]>();

  constructor(source: LineSource, width: number) {
    this.#source = source;
    this.#width = width;
    for (let line = 0; line < source.count; line++) {
      if ((source.atMost?.(line) ?? Number.POSITIVE_INFINITY) <= width) continue;
      for (const start of this.#rowStarts(line).slice(1))
        this.#breaks.push({ row: line + this.#breaks.length + 1, line, start });
    }
  }

  get count(): number {
    return this.#source.count + this.#breaks.length;
  }

  firstRowOf(line: number): number {
    return line + this.#breaks.filter((each) => each.line < line).length;
  }

  row(index: number): Row {
    const passed = this.#breaksUpTo(index);
    const [line, last, next] = [index - passed, this.#breaks[passed - 1], this.#breaks[passed]];
    const start = last?.row === index ? last.start : 0;
    const end = next?.row === index + 1 ? next.start : Number.POSITIVE_INFINITY;
    const phrases = this.#longLines.get(line) ?? phrasesOf(this.#source.line(line));
    return { indent: start > 0 ? this.#hang(line) : 0, phrases: slice(phrases, start, end) };
  }

  #breaksUpTo(row: number): number {
    let [low, high] = [0, this.#breaks.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#breaks[middle]?.row ?? 0) <= row) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  #rowStarts(line: number): number[] {
    const phrases = phrasesOf(this.#source.line(line));
    const text = phrases.map((phrase) => phrase.text).join('');
    if (text.length > LONG_LINE) this.#longLines.set(line, phrases);
    return rowStarts(text, this.#width, this.#hang(line));
  }

  #hang(line: number): number {
    const hang = this.#source.hang?.(line) ?? 0;
    return hang <= this.#width / 2 ? hang : 0;
  }
}

/** The first `most` rows of a short message. */
export const wrapWords = (words: Words, width: number, most: number, hang: number = 0): Words[] => {
  const line = phrasesOf(words, width * most * 2);
  const wrapped = new Wrapped({ count: 1, line: (): Words => line, hang: (): number => hang }, width);
  const rows = Array.from({ length: wrapped.count }, (_, index) => wrapped.row(index));
  // The last row keeps all that is left, for Ink to cut with an ellipsis.
  return rows
    .slice(0, most)
    .map(({ indent, phrases }, index) => [
      ' '.repeat(indent),
      index < most - 1 ? phrases : rows.slice(index).map((row) => row.phrases),
    ]);
};

/** In cells. Never less than a terminal takes, though more for a joined emoji. */
export const widthOf = (words: Words): number => {
  let width = 0;
  for (const character of textOf(words, LONG_LINE)) width += cellsOf(character.codePointAt(0) ?? 0);
  return width;
};

/** A row ends after a space where there is one near its end. */
const rowStarts = (text: string, width: number, hang: number): number[] => {
  const starts = [0];
  let [room, afterSpace] = [width, 0];
  for (let at = 0; at < text.length; ) {
    const code = text.codePointAt(at) ?? 0;
    // A mark with no letter before it gets a cell of its own.
    const cells = cellsOf(code) || Number(at === starts.at(-1));
    if (cells > room && at > (starts.at(-1) ?? 0)) {
      at = afterSpace || at;
      starts.push(at);
      [room, afterSpace] = [width - hang, 0];
      continue;
    }
    room -= cells;
    at += code > 0xffff ? 2 : 1;
    if (code === 32 && room < width / 2) afterSpace = at;
  }
  return starts;
};

const cellsOf = (code: number): number => {
  if (code < 0x300) return 1;
  return code !== EMOJI_STYLE && NO_WIDTH.test(String.fromCodePoint(code)) ? 0 : eastAsianWidth(code);
};

const slice = (phrases: Phrase[], start: number, end: number): Phrase[] => {
  let offset = 0;
  return phrases.flatMap((phrase) => {
    const text = phrase.text.slice(Math.max(0, start - offset), Math.max(0, end - offset));
    offset += phrase.text.length;
    return text ? { ...phrase, text } : [];
  });
};
