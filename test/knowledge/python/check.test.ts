import { expect, test } from 'vitest';
import { findSyntaxError } from '../../../src/knowledge/python/check.ts';

test.each([
  '',
  '# only a comment',
  'def f():\n    yield\n    x = (yield)\n',
  'x = 1. + 2.e3 + 3.j',
  'with a() as (b, c), d as self.e: pass',
  'with (a if b else\n      c) as f:\n    pass\n',
  'match p:\n    case Point():\n        pass\n',
  '\uFEFFx = 1 + \\\r\n  2\r\nif x:\r\n\r\n    y = "é"\r\n',
  'print "a", b\nprint >>sys.stderr, 10L, `x`, ur"\\d"\nexec "x = 1" in scope\n',
  'try: pass\nexcept (A, B), e: raise A, "no"\n',
  'list(map(print, rows))\nprint\nprint("a", end="")\n',
  'x = 1\n\f\ny = 2\n    ',
])('valid Python 2 or 3 passes: %j', (source) => {
  expect(findSyntaxError(source)).toBeUndefined();
});

test.each([
  ['x = 1\nif x\n    y = 2\n', 2, 5, 'the line ends too early'],
  ['x = 1\r\ny = = 2\r\n', 2, 5, 'unexpected "="'],
  ['x = 1\nwalls = list(\n  a,\n', 2, 13, '"(" is never closed'],
  ['x = "😀" + "abc\ny = 2\n', 1, 11, 'this string is never closed'],
  ['x = 1\n  y = 2\n', 2, 3, 'this indentation matches no open block'],
  ['if x:\n    a = 1\n  b = 2\n', 3, 3, 'this indentation matches no open block'],
  ['if x:\ny = 2\n', 1, 5, 'an indented block must follow ":"'],
])('a fault is placed and named: %j', (source, line, column, message) => {
  expect(findSyntaxError(source)).toEqual({ line, column, message });
});
