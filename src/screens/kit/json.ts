// JSON is laid out from its text, never parsed: ids keep their digits, and megabytes cost two numbers a line.
import { stringifyJson } from '../../platform/json.ts';
import { hanging, type Line, line, muted, span } from './line.ts';
import type { Lines } from './pager.ts';

const LONGEST_LINE = 2000;
const DEEPEST_INDENT = 20;
const TOKEN = /("(?:[^"\\]|\\.)*"?)(\s*:\s*)?|([[\]{},]+)|([^\s"[\]{},]+)/gs;

/** Nothing for an absent or empty value. */
export const json = (value: unknown): Lines => {
  const text = stringifyJson(value);
  return text === 'null' || text === '{}' ? [] : jsonText(text);
};

/** A value to a line, indented and coloured. */
export const jsonText = (text: string): Lines => {
  const { starts, depths } = findLines(text);
  const at = (index: number): Line => {
    const source = text.slice(starts[index], starts[index + 1]);
    const depth = depths[index] ?? 0;
    // The rest of a long string.
    if (depth < 0) return [span(source.split(/[\r\n]/, 1).join(''), 'string')];
    const tokens = Array.from(source.matchAll(TOKEN), ([, quoted, colon, marks, literal = '']) => {
      if (quoted) return line(span(quoted, colon ? 'accent' : 'string'), colon && muted(': '));
      return marks ? muted(marks) : span(literal, 'number');
    });
    return line(hanging('  '.repeat(Math.min(depth, DEEPEST_INDENT))), ...tokens);
  };
  return { length: starts.length, at };
};

const findLines = (text: string): { starts: number[]; depths: number[] } => {
  const [starts, depths]: [number[], number[]] = [[], []];
  const begin = (start: number, depth: number): void => {
    starts.push(start);
    depths.push(depth);
  };
  let [depth, isInString, previous] = [0, false, ','];
  for (let at = 0; at < text.length; at++) {
    const character = text.charAt(at);
    if (isInString) {
      if (at - (starts.at(-1) ?? 0) >= LONGEST_LINE && !/[\udc00-\udfff]/.test(character)) begin(at, -1);
      if (character === '\\') at++;
      isInString = character !== '"';
    } else if (character > ' ') {
      const [closes, followsOpening] = [character === '}' || character === ']', previous === '{' || previous === '['];
      if (closes) depth = Math.max(0, depth - 1);
      if (closes ? !followsOpening : followsOpening || previous === ',') begin(at, depth);
      if (character === '{' || character === '[') depth++;
      isInString = character === '"';
      previous = character;
    }
  }
  return { starts, depths };
};
