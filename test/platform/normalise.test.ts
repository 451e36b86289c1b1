import fc from 'fast-check';
import { expect, test } from 'vitest';
import { stringifyJson } from '../../src/platform/json.ts';
import { normaliseArguments } from '../../src/platform/normalise.ts';

const object = (properties, required = []) => ({ type: 'object', properties, required });
const one = (schema, value, dropsEveryEmpty = false) =>
  normaliseArguments(object({ a: schema }), { a: value }, dropsEveryEmpty);
const [string, integer, number, boolean] = ['string', 'integer', 'number', 'boolean'].map((type) => ({ type }));
const list = (items) => ({ type: 'array', items });
const engine = { type: 'string', enum: ['ironpython', 'cpython'] };

test.each([
  [integer, ' 30 ', 30],
  [integer, '9007199254740993', 9007199254740993n],
  [number, '1.5', 1.5],
  [boolean, 'True', true],
  [boolean, 'false', false],
  [string, 2025, '2025'],
  [string, '{"a": 1}', '{"a": 1}'],
  [engine, 'CPython', 'cpython'],
  [engine, '"cpython"', 'cpython'],
  [list(integer), '["1", 9007199254740993]', [1, 9007199254740993n]],
  [list(integer), '7', [7]],
  [list(string), '1.10', ['1.10']],
  [{ type: 'object' }, '{"n": "1", "none": null}', { n: '1', none: null }],
  [object({ at: list(number) }), { at: '[1, "2"]' }, { at: [1, 2] }],
  [{ anyOf: [integer, { type: 'null' }] }, '4', 4],
  [{ type: ['string', 'integer'] }, '4', '4'],
  [{ type: ['integer', 'null'] }, null, null],
  [{}, '4', '4'],
])('%j takes %j', (schema, given, meant) => {
  expect(one(schema, given)).toEqual({ a: meant });
});

test.each([
  [integer, '1.5'],
  [integer, '007'],
  [integer, '0x10'],
  [number, '1,5'],
  [number, '1e999'],
  [number, '30 s'],
  [boolean, 'yes'],
  [boolean, '0'],
  [boolean, 0],
  [string, 1.1],
  [string, 2 ** 60],
  [string, true],
  [engine, 'python'],
  [list(string), "['a', 'b']"],
  [{ type: 'object' }, '{"a": 1'],
  [{ type: 'object' }, '[1]'],
])('%j leaves %j for the check to refuse', (schema, given) => {
  expect(one(schema, given)).toEqual({ a: given });
});

test('an empty optional argument is left out, unless the tool may give it a meaning', () => {
  for (const empty of [null, '', ' ', [], {}, 'null', 'None', '[]']) expect(one(integer, empty)).toEqual({});
  expect(one(object({ at: list(number) }, ['at']), { at: [] })).toEqual({});
  expect([one(string, null), one(string, ''), one(string, '', true)]).toEqual([{}, { a: '' }, {}]);
  expect([one(list(string), []), one({ ...list(string), minItems: 1 }, [])]).toEqual([{ a: [] }, {}]);
  expect([one(integer, 0, true), one(boolean, false, true), one(string, 'null', true)]).toEqual([
    { a: 0 },
    { a: false },
    { a: 'null' },
  ]);
});

test('required and unknown names stay, however empty', () => {
  const given = JSON.parse('{"a": null, "dryRun": null, "__proto__": "", "constructor": []}');
  expect(Object.entries(normaliseArguments(object({ a: string }, ['a']), given, true))).toEqual(Object.entries(given));
});

test.each(['dry_run', 'dryRun', 'preview', 'WhatIf'])('an empty %s is refused, never left out', (name) => {
  for (const empty of [null, '', [], 'null'])
    expect(() => normaliseArguments(object({ [name]: boolean }), { [name]: empty })).toThrow('Give true or false');
});

test('references are followed, and one in a circle ends', () => {
  const node = object({ n: integer, next: { $ref: '#/$defs/node' }, loop: { $ref: '#/$defs/loop' } });
  const schema = { $ref: '#/$defs/node', $defs: { node, loop: { $ref: '#/$defs/loop' } } };
  expect(normaliseArguments(schema, { next: '{"n": "2"}', loop: '3' })).toEqual({ next: { n: 2 }, loop: '3' });
});

const text = fc.string({ minLength: 1 });
const { typed } = fc.letrec((tie) => ({
  typed: fc.oneof(
    { maxDepth: 3 },
    fc.oneof(
      text.map((value) => [string, value]),
      fc.boolean().map((value) => [boolean, value]),
      fc.maxSafeInteger().map((value) => [integer, value]),
      fc.bigInt(2n ** 53n, 2n ** 63n - 1n).map((value) => [integer, value]),
      fc.integer().map((value) => [number, value + 0.5]),
    ),
    tie('typed').map(([schema, value]) => [list(schema), [value, value]]),
    fc
      .tuple(tie('typed'), tie('typed'))
      .map(([a, b]) => [object({ a: a[0], b: b[0], unused: a[0] }), { a: a[1], b: b[1] }]),
  ),
}));

/** Encodes any part as text, and fills what was left out, as the coins fall. */
const reencode = (value, coins) => {
  if (typeof value === 'string') return value;
  const inner = Array.isArray(value)
    ? value.map((item) => reencode(item, coins))
    : typeof value === 'object'
      ? { a: reencode(value.a, coins), b: reencode(value.b, coins), unused: [null, '', []][coins.next().value % 3] }
      : value;
  return coins.next().value % 2 ? stringifyJson(inner) : inner;
};

test('however a client encodes sound arguments, they come back exactly', () => {
  fc.assert(
    fc.property(typed, fc.infiniteStream(fc.nat(5)), ([schema, value], coins) => {
      expect(one(schema, value, true)).toEqual({ a: value });
      expect(one(schema, reencode(value, coins), true)).toEqual({ a: value });
    }),
    { seed: 20, numRuns: 500 },
  );
});

test('whatever is sent as dry_run, only a plain false makes a change of it', () => {
  const sent = fc.oneof(fc.jsonValue(), fc.json(), fc.constantFrom('FALSE', 'no', '0', '"false"', '[false]', ' '));
  fc.assert(
    fc.property(sent, (dry_run) => {
      let read: unknown = 'refused';
      try {
        read = normaliseArguments(object({ dry_run: boolean }), { dry_run }, true).dry_run;
      } catch (error) {
        expect(error.type).toBe('invalid_params');
      }
      expect(read).not.toBeUndefined();
      if (read === false) expect(String(dry_run).trim().toLowerCase()).toBe('false');
    }),
    { seed: 20, numRuns: 1000 },
  );
});
