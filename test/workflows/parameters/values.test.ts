import fc from 'fast-check';
import { expect, test } from 'vitest';
import { meaningOf } from '../../../src/workflows/parameters/cell-values.ts';
import { readHeader, writeHeader } from '../../../src/workflows/parameters/headers.ts';
import { digest, readKey, writeKey } from '../../../src/workflows/parameters/row-key.ts';
import { readMeasure, roundForSheet } from '../../../src/workflows/parameters/units.ts';

test.each([
  ['900 mm', 'mm', [900]],
  ['0,9m', 'mm', [900]],
  ['90 CM', 'm', [0.9]],
  [`3' 0"`, 'mm', [914.4]],
  [`3'-6 1/2"`, 'in', [42.5]],
  ['3’ - 6½”', 'in', [42.5]],
  [`-0' 6"`, 'ft', [-0.5]],
  ["3'6''", 'ft', [3.5]],
  ["3' 6", 'ft', [3.5]],
  ['3 ft 6 in', 'ft', [3.5]],
  ['36"', 'ft', [3]],
  ['11/16"', 'in', [0.6875]],
  ['12 m²', 'm2', [12]],
  ['90°', 'deg', [90]],
  ['$1,200.50', 'currency', [1200.5]],
  ['1.200,5', 'mm', [1200.5]],
  ['1\u00A0200', 'mm', [1200]],
  ["1'200", 'mm', [1200]],
  ['1.5E+3', '', [1500]],
  ['0,125', 'm', [0.125]],
  ['1,200', 'mm', [1200, 1.2]],
  ['3 6', 'ft', []],
  ['12 m2', 'mm', []],
  ['900 mm', '', []],
  ['1,2,3', '', []],
  ['1e999', '', []],
  ['wide', 'mm', []],
])('%s in %s is %j', (text, unit, values) => expect(readMeasure(text, unit).map(roundForSheet)).toEqual(values));

test('any number comes back, with either decimal mark', () => {
  const numbers = fc.double({ min: -1e9, max: 1e9, noNaN: true }).map((value) => roundForSheet(value) + 0);
  fc.assert(
    fc.property(numbers, fc.constantFrom('.', ','), (value, mark) => {
      expect(readMeasure(String(value).replace('.', mark), 'mm', mark)).toEqual([value]);
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test.each([
  [{ cell: '1,200', separator: ';' }, 'number', 5, 1.2],
  [{ cell: '1.200', separator: ',' }, 'number', 5, 1.2],
  [{ cell: '1.200', separator: ';' }, 'number', 5, /could be 1.2 or 1200/],
  [{ cell: null }, 'number', 5, /cannot empty/],
  [{ cell: 1.5 }, 'integer', 5, /whole number/],
  [{ cell: 'maybe' }, 'yes_no', true, /neither/],
  [{ cell: '#N/A' }, 'text', 'a', /formula/],
  [{ cell: '#BEZUG!', separator: ';' }, 'text', 'a', /formula/],
  [{ cell: new Date(0) }, 'text', 'a', /date/],
  [{ cell: '7', separator: ',' }, 'text', '007', /rewriting/],
  [{ cell: 1.1 }, 'text', '1.10', /rewriting/],
  [{ cell: '02-Jan', separator: ',' }, 'text', '1-2', /rewriting/],
  [{ cell: '01. Okt', separator: ';' }, 'text', '1.10', /rewriting/],
  [{ cell: '1.23457E+11', separator: ',' }, 'text', '123456789012', /rewriting/],
  [{ cell: "'7", separator: ',' }, 'text', '007', '7'],
  [{ cell: '007', separator: ',' }, 'text', '7', '007'],
  [{ cell: '1-3', separator: ',' }, 'text', '1-2', '1-3'],
  [{ cell: "'008" }, 'text', '007', '008'],
  [{ cell: "'s-Gravenhage" }, 'text', null, "'s-Gravenhage"],
  [{ cell: '7' }, 'text', '007', '7'],
  [{ cell: 0.1 + 0.2 }, 'text', null, '0.3'],
  [{ cell: ' =A1\nB ' }, 'text', null, '=A1\r\nB'],
])('%j as %s, where the model has %j', (typed, kind, current, expected) => {
  const meaning = expected instanceof RegExp ? { fault: expect.stringMatching(expected) } : { value: expected };
  expect(meaningOf({ unit: 'mm', ...typed }, kind, current)).toEqual(meaning);
});

test('a header gives back any name', () => {
  const name = fc.string({ unit: fc.constantFrom('a', ' ', '"', '[mm]', '(type)', '[', 'Id', "'"), minLength: 1 });
  const heading = fc.record({ name, unit: fc.constantFrom('', 'mm'), onType: fc.boolean(), isReadOnly: fc.boolean() });
  fc.assert(
    fc.property(heading, (given) => void expect(readHeader(writeHeader(given))).toEqual({ ...given })),
    { seed: 1, numRuns: 3000 },
  );
});

test('a key is stored in files, so its form stays, and a changed one is not read', () => {
  const key = { model: digest('m'), element: digest('e'), type: digest('t'), cells: '' };
  const text = writeKey(key);
  expect(text).toMatchInlineSnapshot(`"bxzrtdzqdwnmczsszmqmkqhlbh"`);
  expect(readKey(` ${text.toUpperCase()} `)).toEqual(key);
  expect([text.slice(0, -1), text.replace(/^../, 'bz'), ''].map(readKey)).toEqual([undefined, undefined, undefined]);
});
