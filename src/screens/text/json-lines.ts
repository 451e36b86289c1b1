// JSON is laid out from its text, never parsed: ids keep their digits, and megabytes cost three numbers a line.
import { muted, toned, type Words } from './words.ts';
import type { LineSource } from './wrap.ts';

const LONGEST_LINE = 2000;
const DEEPEST_INDENT = 20;
const SPELLED_OUT_CELLS = 6;
const TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:\s*)?|([[\]{},]+)|([^\s"[\]{},]+)/gs;

type Outline = { count: number; starts: Uint32Array; depths: Int8Array; widths: Uint32Array };

/** A value to a line, indented and coloured. */
export const jsonLines = (text: string): LineSource => {
  const { count, starts, depths, widths } = findLines(text);
  const indentOf = (index: number): number => 2 * Math.max(0, depths[index] ?? 0);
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
  return { count, line, hang: indentOf, atMost: (index) => indentOf(index) + (widths[index] ?? 0) };
};

const findLines = (text: string): Outline => {
  // Room for the most that there can be. The system gives memory only to the part that is used.
  const most = text.length + 1;
  const [starts, depths, widths] = [new Uint32Array(most), new Int8Array(most), new Uint32Array(most)];
  let [count, depth, width, isInString, previous] = [0, 0, 0, false, ','];
  const begin = (start: number, indent: number): void => {
    if (count > 0) widths[count - 1] = width;
    starts[count] = start;
    depths[count++] = Math.min(indent, DEEPEST_INDENT);
    // For the space after a colon.
    width = 1;
  };
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (isInString) {
      if (at - (starts[count - 1] ?? 0) >= LONGEST_LINE && !/[\udc00-\udfff]/.test(character)) begin(at, -1);
      if (character === '\\') [at, width] = [at + 1, width + SPELLED_OUT_CELLS];
      isInString = character !== '"';
    } else if (character > ' ') {
      const closes = character === '}' || character === ']';
      const followsOpening = previous === '{' || previous === '[';
      if (closes) depth = Math.max(0, depth - 1);
      if (closes ? !followsOpening : followsOpening || previous === ',') begin(at, depth);
      if (character === '{' || character === '[') depth++;
      isInString = character === '"';
      previous = character;
    } else continue;
    width += character >= ' ' && character <= '~' ? 1 : SPELLED_OUT_CELLS;
  }
  widths[count - 1] = width;
  starts[count] = text.length;
  return { count, starts, depths, widths };
};
