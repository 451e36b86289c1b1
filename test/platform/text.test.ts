import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeText } from '../../src/platform/decode.ts';
import { safeJsonText, safeText } from '../../src/platform/text.ts';

const seeded = { seed: 2027, numRuns: 300 };
const anyText = fc.string({
  unit: fc.oneof(fc.string({ unit: 'binary', maxLength: 1 }), fc.constantFrom('\x1b', '\x9b', '\r', '\u202e', '\x07')),
});

test('no control or invisible character reaches a terminal', () => {
  fc.assert(
    fc.property(anyText, (text) => !/[\p{Cc}\p{Cf}]/u.test(safeText(text).replace(/[\n\t]/g, ''))),
    seeded,
  );
  expect(safeText('Tür\r\n\x1b[2J門\u202e')).toBe('Tür\n\\u001b[2J門\\u202e');
});

test('JSON made safe for a terminal still parses to the same value', () => {
  fc.assert(
    fc.property(anyText, (text) => JSON.parse(safeJsonText(JSON.stringify({ text }, null, 2))).text === text),
    seeded,
  );
});

test('UTF-8 and UTF-16 with a BOM give the same text, and a legacy code page is refused', () => {
  const utf16 = Buffer.from('\ufeffTüren', 'utf16le');
  for (const bytes of [Buffer.from('Türen'), Buffer.from('\ufeffTüren'), utf16, Buffer.from(utf16).swap16()]) {
    expect(decodeText(bytes, 'a.py')).toBe('Türen');
  }
  expect(() => decodeText(Buffer.from('Türen', 'latin1'), 'a.py')).toThrow('a.py is not UTF-8');
  expect(() => decodeText(Buffer.from('doors', 'utf16le'), 'a.py')).toThrow('Save it as UTF-8');
});
