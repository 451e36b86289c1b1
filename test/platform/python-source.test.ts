import { expect, test } from 'vitest';
import { declaredEngine, decodeScript } from '../../src/platform/python-source.ts';

const read = (text) => decodeScript(Buffer.from(text, 'latin1'), 'a.py');

// The bytes are what Python's own codecs write.
test.each([
  ['# coding: cp1252', '\x80\xfc\x93', '€ü“'],
  ['#! python3\r\n# -*- coding: Windows-1252 -*-', '\x80', '€'],
  ['\n# vim: set fileencoding=latin-1 :', '\xfc', 'ü'],
  ['# coding=iso8859_2', '\xb3', 'ł'],
  ['# coding: cp1251', '\xc4', 'Д'],
  ['# coding: koi8_r', '\xe4', 'Д'],
  ['# coding: cp874', '\xa1', 'ก'],
  ['# coding: cp932', '\x95\xc7', '壁'],
  ['# coding: shift_jis', '\x95\xc7', '壁'],
  ['# coding: cp936', '\xc7\xbd', '墙'],
  ['# coding: cp949', '\xba\xae', '벽'],
  ['# coding: cp950', '\xc0\xf0', '牆'],
  ['# coding: utf8', '\xc3\xbc', 'ü'],
])('%j is read as it says', (head, bytes, text) => {
  expect(read(`${head}\n${bytes}`)).toBe(`${head}\n${text}`);
});

test('a BOM beats the coding line, which an editor leaves behind', () => {
  const text = '# coding: cp1252\nü';
  for (const encoding of ['utf8', 'utf16le'])
    expect(decodeScript(Buffer.from(`\uFEFF${text}`, encoding), 'a')).toBe(text);
});

test('an undeclared code page is refused with its line and the way out', () => {
  expect(() => read('x = 1\r\n# coding: cp1252\r\ny = "\xfc"')).toThrow(/line 3\. .*UTF-8.*# coding: cp1252/);
  expect(() => read('# coding: utf-8\n\xfc')).toThrow('line 2. Save it as UTF-8');
  expect(() => read('# coding: mbcs\n\xfc')).toThrow('cannot be read as mbcs');
});

test('only a first line can ask for CPython', () => {
  const scripts = ['#! python3\n', '#!python3\r\n', '\n#! python3', 'x = "#! python3"', '#!/usr/bin/env python3'];
  expect(scripts.map(declaredEngine)).toEqual(['cpython', 'cpython', undefined, undefined, undefined]);
});
