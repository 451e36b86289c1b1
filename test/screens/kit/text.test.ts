import fc from 'fast-check';
import stringWidth from 'string-width';
import { expect, test } from 'vitest';
import { jsonText } from '../../../src/screens/kit/json.ts';
import { fit, hanging, serialize, span, textOf } from '../../../src/screens/kit/line.ts';
import { Pager } from '../../../src/screens/kit/pager.ts';
import { highlightPython } from '../../../src/screens/kit/python.ts';
import { TextField } from '../../../src/screens/kit/text-field.ts';
import { wrap } from '../../../src/screens/kit/wrap.ts';

const seeded = { seed: 5, numRuns: 200 };
const text = fc.string({
  unit: fc.constantFrom(...'ab  Жü防火\x1b\r\t\u202e', 'e\u0301', '👍'),
  maxLength: 120,
  size: 'max',
});
const width = fc.integer({ min: 4, max: 50 });
const all = (lines) => Array.from({ length: lines.length }, (_, index) => textOf(lines.at(index)));
const squeezed = (words: string) => words.replace(/\s/g, '');

test('a fitted line takes exactly its cells, and holds no control of its own', () => {
  const theme = { isLight: false, hasColour: false };
  fc.assert(
    fc.property(text, text, width, (first, second, cells) => {
      const drawn = serialize(fit([span(first), span(second)], cells), theme);
      expect(stringWidth(drawn)).toBe(cells);
      expect(drawn).not.toMatch(/[\p{Cc}\p{Cf}]/u);
    }),
    seeded,
  );
});

test('wrapping loses nothing, and no row is too wide', () => {
  fc.assert(
    fc.property(text, text, width, (label, body, cells) => {
      const line = [hanging(label.slice(0, 8)), span(body)];
      const rows = wrap(line, cells).map(textOf);
      expect(squeezed(rows.join(''))).toBe(squeezed(textOf(line)));
      expect(Math.max(...rows.map((row) => stringWidth(row)))).toBeLessThanOrEqual(cells);
    }),
    seeded,
  );
});

test('scrolling a row at a time passes every row once', () => {
  fc.assert(
    fc.property(fc.array(text, { minLength: 1, maxLength: 6 }), width, (texts, cells) => {
      const lines = texts.map((words) => [span(words)]);
      const expected = lines.flatMap((line) => wrap(line, cells)).map(textOf);
      const pager = new Pager(lines);
      const seen = expected.map(() => {
        const [row] = pager.view(cells, 1);
        pager.scroll(1);
        return textOf(row);
      });
      expect(seen).toEqual(expected);
    }),
    { ...seeded, numRuns: 50 },
  );
});

test('JSON is laid out as JSON.stringify would, however it was spaced', () => {
  fc.assert(
    fc.property(fc.jsonValue({ maxDepth: 4 }), fc.constantFrom(0, 1, 4), (value, indent) => {
      expect(all(jsonText(JSON.stringify(value, undefined, indent))).join('\n')).toBe(
        JSON.stringify(value, undefined, 2),
      );
    }),
    seeded,
  );
});

test('a long JSON string is continued on further lines, whole', () => {
  const source = JSON.stringify(['a "b" 👍 '.repeat(900)]);
  expect(all(jsonText(source)).join('').replace('  ', '')).toBe(source);
});

test('a lone carriage return starts a new line of the script, as it does for Python', () => {
  expect(all(highlightPython('# note\rdoc.Delete(x)'))).toEqual([' 1 # note', ' 2 doc.Delete(x)']);
});

test('a text field edits by whole characters, and takes a paste as one line', () => {
  const field = new TextField('a👍🏽b');
  for (const key of ['left', 'backspace', 'ü', 'end', 'space']) field.press(key);
  field.insert('one\r\ntwo\r\n');
  expect(field.text).toBe('aüb one two');
});
