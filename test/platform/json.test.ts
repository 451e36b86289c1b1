import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, parseJsonKeepingFloats, parsePythonJson, stringifyJson } from '../../src/platform/json.ts';

const seeded = { seed: 2027, numRuns: 300 };

test('any 64-bit id keeps its digits, wherever it stands', () => {
  fc.assert(
    fc.property(fc.bigInt({ min: -(2n ** 63n), max: 2n ** 63n - 1n }), fc.string(), (id, text) => {
      const json = `{"name":${JSON.stringify(text)},"ids":[${id},1.5],"id":${id}}`;
      expect(stringifyJson(parseJson(json))).toBe(json);
    }),
    seeded,
  );
});

test('ordinary JSON is read as JSON.parse reads it', () => {
  const hasLongInteger = (json: string) => /\d{16}/.test(json.replace(/\.\d+/g, ''));
  fc.assert(
    fc.property(
      fc.json().filter((json) => !hasLongInteger(json)),
      (json) => {
        expect(parsePythonJson(json)).toEqual(JSON.parse(json));
      },
    ),
    seeded,
  );
});

test("Python's bare NaN and infinities become strings, and the same words inside strings are left alone", () => {
  const text = '{"a": NaN, "b": [-Infinity, Infinity], "c": "NaN \\" Infinity", "d": 9007199254740993}';
  expect(parsePythonJson(text)).toEqual({
    a: 'NaN',
    b: ['-Infinity', 'Infinity'],
    c: 'NaN " Infinity',
    d: 9007199254740993n,
  });
});

test('a whole float in inputs stays a float for Python', () => {
  expect(stringifyJson(parseJsonKeepingFloats('{"height": 2.0, "count": 2}'))).toBe('{"height":2.0,"count":2}');
});
