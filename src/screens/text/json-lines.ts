// JSON is laid out from its text, never parsed: ids keep their digits, and megabytes cost three numbers a line.
import { muted, toned, type Words } from './words.ts';
import type { LineSource } from './wrap.ts';

const LONGEST_LINE = 2000;
const DEEPEST_INDENT = 20;
const SPELLED_OUT_CELLS = 6;
const TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:\s*)?|([[\]{},]+)|([^\s"[\]{},]+)/gs;

type Outline = { starts: number[]; depths: number[]; widths: number[] };

/** A value to a line, indented and coloured. */
export const jsonLines = (text: string): LineSource => {
  const { starts, depths, widths } = findLines(text);
  const indentOf = (index: number): number => 2 * Math.max(0, Math.min(depths[index] ?? 0, DEEPEST_INDENT));
  const line = (index: number): Words => {
    const source = text.slice(starts[index], starts[index + 1]);
    // The rest of a long string.
    if ((depths[index] ?? 0) < 0) return toned(source.split(/[\r\n]/, 1).join(''), 'string');
    const tokens = Array.from(source.matchAll(TOKEN), ([, quoted, colon, marks, literal = '']): Words => {
      if (quoted) return colon ? [toned(quoted, 'accent'), muted(': ')] : toned(quoted, 'string');
      return marks ? muted(marks) : toned(literal, 'number');
    });
    return [' '.repeat(indentOf(index)), tokens];
  };
  return { count: starts.length, line, hang: indentOf, atMost: (index) => indentOf(index) + (widths[index] ?? 0) };
};

const findLines = (text: string): Outline => {
  const { starts, depths, widths }: Outline = { starts: [], depths: [], widths: [] };
  let [depth, width, isInString, previous] = [0, 0, false, ','];
  const begin = (start: number, indent: number): void => {
    if (starts.length > 0) widths.push(width);
    starts.push(start);
    depths.push(indent);
    // For the space after a colon.
    width = 1;
  };
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (isInString) {
      if (at - (starts.at(-1) ?? 0) >= LONGEST_LINE && !/[\udc00-\udfff]/.test(character)) begin(at, -1);
      if (character === '\\') [at, width] = [at + 1, width + SPELLED_OUT_CELLS];
      isInString = character !== '"';
    } else if (character > ' ') {
      const [closes, followsOpening] = [character === '}' || character === ']', previous === '{' || previous === '['];
      if (closes) depth = Math.max(0, depth - 1);
      if (closes ? !followsOpening : followsOpening || previous === ',') begin(at, depth);
      if (character === '{' || character === '[') depth++;
      isInString = character === '"';
      previous = character;
    } else continue;
    width += character >= ' ' && character <= '~' ? 1 : SPELLED_OUT_CELLS;
  }
  widths.push(width);
  return { starts, depths, widths };
};
