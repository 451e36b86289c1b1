import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { jsonLines } from '../../../src/screens/text/json-lines.ts';
import { pythonLines } from '../../../src/screens/text/python-lines.ts';
import { QuickSegmenter } from '../../../src/screens/text/segmenter.ts';
import { TextField } from '../../../src/screens/text/text-field.ts';
import { textOf } from '../../../src/screens/text/words.ts';
import { Wrapped } from '../../../src/screens/text/wrap.ts';

const seeded = { seed: 5, numRuns: 200 };
const text = fc.string({
  unit: fc.constantFrom(...'ab  Жü防火\x1b\r\t\u202e', 'e\u0301', '👍', '👍🏽', '☝️', '🇩🇪', 'कि', '한', '\u0301'),
  maxLength: 120,
  size: 'max',
});
const width = fc.integer({ min: 4, max: 50 });
const all = (lines) => Array.from({ length: lines.count }, (_, index) => textOf(lines.line(index)));
const rowsOf = (source, cells: number) => {
  const wrapped = new Wrapped(source, cells);
  return Array.from({ length: wrapped.count }, (_, index) => wrapped.row(index));
};
const widest = (rows) => Math.max(...rows.map(({ indent, phrases }) => indent + stringWidth(textOf(phrases))));

test('wrapping loses nothing, leaves no control, and no row is too wide', () => {
  fc.assert(
    fc.property(
      fc.array(fc.tuple(text, text), { minLength: 1, maxLength: 3 }),
      width,
      fc.nat(8),
      (lines, cells, hang) => {
        const source = { count: lines.length, line: (index) => lines[index], hang: () => hang };
        const rows = rowsOf(source, cells);
        const drawn = rows.flatMap(({ phrases }) => phrases.map((phrase) => phrase.text)).join('');
        expect(drawn).toBe(all(source).join(''));
        expect(drawn).not.toMatch(/[\p{Cc}\p{Cf}]/u);
        expect(widest(rows)).toBeLessThanOrEqual(cells);
      },
    ),
    seeded,
  );
});

test('a line of JSON that is taken to fit does', () => {
  fc.assert(
    fc.property(
      fc.dictionary(text, fc.array(text), { maxKeys: 3 }),
      fc.integer({ min: 10, max: 200 }),
      (value, cells) => {
        expect(widest(rowsOf(jsonLines(JSON.stringify(value)), cells))).toBeLessThanOrEqual(cells);
      },
    ),
    { ...seeded, numRuns: 60 },
  );
});

test('JSON is laid out as JSON.stringify would, however it was spaced', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom(0, 1, 4), (value, indent) => {
      expect(all(jsonLines(JSON.stringify(value, undefined, indent))).join('\n')).toBe(
        JSON.stringify(value, undefined, 2),
      );
    }),
    seeded,
  );
});

test("the quick segmenter cuts text as the system's does", () => {
  const simple = Array.from({ length: 0x2800 }, (_, code) => String.fromCharCode(code));
  const pairs = fc.array(fc.constantFrom(...simple), { maxLength: 3 }).map((characters) => characters.join(''));
  const cut = (segmenter, input: string) =>
    Array.from(segmenter.segment(input), ({ segment, index }) => [segment, index]);
  const [ours, theirs] = [new QuickSegmenter(), new Intl.Segmenter()];
  const agree = (input: string) => void expect(cut(ours, input)).toEqual(cut(theirs, input));
  for (const character of simple) agree(`a${character}${character}\n`);
  fc.assert(fc.property(fc.oneof(text, pairs), agree), seeded);
});

test('a long JSON string is continued on further lines, whole', () => {
  const source = JSON.stringify(['a "b" 👍 '.repeat(900)]);
  expect(all(jsonLines(source)).join('').replace('  ', '')).toBe(source);
});

test('a lone carriage return starts a new line of the script, as it does for Python', () => {
  expect(all(pythonLines('# note\rdoc.Delete(x)'))).toEqual([' 1 # note', ' 2 doc.Delete(x)']);
});

test('a text field edits by whole characters, and takes a paste as one line', () => {
  const field = new TextField('a👍🏽b');
  for (const key of ['left', 'backspace', 'ü', 'end', 'space']) field.press(key);
  field.insert('one\r\ntwo\r\n');
  expect(field.text).toBe('aüb one two');
});
