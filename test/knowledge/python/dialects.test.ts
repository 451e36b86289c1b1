import { expect, test } from 'vitest';
import { findUnsupportedSyntax } from '../../../src/knowledge/python/dialects.ts';

// As IronPython 2.7.12 and 3.4.2 judge each line.
test.each([
  ['f(*a, *b)', ['2.7']],
  ['f(*a, b)', ['2.7']],
  ['f(**a, b=1)', ['2.7']],
  ['f(a * b, c, *d, e=1, **g)', []],
  ["x = rb''", ['2.7']],
  ["x = br''", []],
  ['a @ b', ['2.7']],
  ['x = ...', ['2.7']],
  ['x[...]', []],
  ['class A(metaclass=B): pass', ['2.7']],
  ['class A(f(b=1)): pass', []],
  ['def f(*a,): pass', ['2.7']],
  ['def f(a,): pass', []],
  ["x = ur''", ['3.4']],
  ['x = 010', ['3.4']],
  ['x = 00 + 010.5', []],
  ["exec 'x'", ['3.4']],
  ["exec('x')", []],
  ["f'{x=}'", ['2.7', '3.4']],
  ['with (a as x, b as y): pass', ['2.7', '3.4']],
  ['with (open(a) as x,\n  b as y): pass', ['2.7', '3.4']],
  ['with (a or b) as x: pass', []],
])('%j is refused by %j', (source, refusers) => {
  expect(['2.7', '3.4'].filter((dialect) => findUnsupportedSyntax(source, dialect).length > 0)).toEqual(refusers);
});
