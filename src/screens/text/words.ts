// Coloured words as plain data, for what is also filtered, wrapped, read out or printed: cells, notices, source lines.
import { safeText } from '../../platform/text.ts';
import type { Ground, Tone } from './theme.ts';

export type Phrase = { text: string; tone?: Tone; ground?: Ground };
export type Words = string | Phrase | false | undefined | Words[];

const PLAIN = /^[ -~]*$/;
// No writing piles more marks on one letter. A heap of them takes no room, and would spill over the rows around it.
const PILED_UP = /(?<=[\p{M}\p{Grapheme_Extend}\p{EMod}]{4})[\p{M}\p{Grapheme_Extend}\p{EMod}]/gu;

export const toned = (text: string, tone?: Tone): Phrase => ({ text, tone });

export const muted = (text: string): Phrase => ({ text, tone: 'muted' });

export const chip = (text: string, ground: Ground): Phrase => ({ text: ` ${text} `, tone: 'ink', ground });

/** The command that does the same as a key. */
export const commandWords = (words: string): Phrase => muted(`$ pyrevit-tui ${words}`);

export const joined = (parts: Words[], separator: Words): Words[] =>
  parts
    .filter((part) => phrasesOf(part, 1).length > 0)
    .flatMap((part, index) => (index > 0 ? [separator, part] : [part]));

/** One line, with every control and invisible character spelled out. */
const printable = (text: string): string =>
  PLAIN.test(text) ? text : safeText(text).replaceAll('\n', ' ').replaceAll('\t', '    ').replace(PILED_UP, spellOut);

/** Flat and printable. Text that will be cut anyway is first cut to `longest`, so that its length costs nothing. */
export const phrasesOf = (words: Words, longest: number = Number.POSITIVE_INFINITY): Phrase[] => {
  if (Array.isArray(words)) return words.flatMap((part) => phrasesOf(part, longest));
  if (!words) return [];
  const phrase = typeof words === 'string' ? { text: words } : words;
  return phrase.text ? [{ ...phrase, text: printable(phrase.text.slice(0, longest)) }] : [];
};

export const textOf = (words: Words, longest?: number): string =>
  phrasesOf(words, longest)
    .map(({ text }) => text)
    .join('');

const spellOut = (mark: string): string => `\\u${mark.codePointAt(0)?.toString(16).padStart(4, '0')}`;
