import { readdirSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { findSyntaxError } from '../../src/knowledge/python/check.ts';
import { findUnsupportedSyntax } from '../../src/knowledge/python/dialects.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { compilable, fixedPython, narrowHandlers } from '../../src/workflows/python-text.ts';
import { withDiff } from '../../src/workflows/wrap.ts';

const parts = readdirSync(packagePath('src', 'workflows', 'python')).map((file) => file.replace('.py', ''));

test.each(parts)('%s.py fits every engine, and a raw string', (part) => {
  const source = fixedPython([part]);
  expect(findSyntaxError(source)).toBeUndefined();
  for (const dialect of ['2.7', '3.4', '3']) expect(findUnsupportedSyntax(source, dialect)).toEqual([]);
  expect(source).toMatch(/^[\n -~]*$/);
  expect(source).not.toContain("'''");
});

test('the script that is sent is the same whatever the user wrote', () => {
  const [first, second] = ['x = 1', "'''\\"].map((script) => withDiff({ script, mode: 'dry_run', title: script }));
  expect(first.script).toBe(second.script);
  expect(second.inputs.source).toBe("'''\\");
});

test.each([
  ['except:', 'except Exception:'],
  ['except :  # x', 'except Exception :  # x'],
  ['except BaseException as e:', 'except Exception as e:'],
  ['except (A,  # a: b\n  BaseException), e:', 'except (A,  # a: b\n  Exception), e:'],
  ['except KeyError: raise BaseException', 'except KeyError: raise BaseException'],
  ['"except:" # except:', '"except:" # except:'],
  ['"""\nexcept:\n"""', '"""\nexcept:\n"""'],
  ["r'\\'' ; exception: int", "r'\\'' ; exception: int"],
])('%j is narrowed to %j', (source, narrowed) => {
  expect(narrowHandlers(source)).toBe(narrowed);
});

test('no line moves', () => {
  const pieces = fc.constantFrom(
    'except',
    ':',
    ' ',
    '\n',
    '\r\n',
    '"',
    "'''",
    '#',
    '\\',
    'BaseException',
    ' coding: x',
  );
  fc.assert(
    fc.property(fc.array(pieces, { maxLength: 30 }), (source) => {
      expect(narrowHandlers(compilable(source.join(''))).split('\n')).toHaveLength(source.join('').split('\n').length);
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a script with megabytes in one string is narrowed too', () => {
  const long = `x = "${'ab\\n'.repeat(2_000_000)}"\ny = """${'a"\n'.repeat(2_000_000)}"""\n`;
  expect(narrowHandlers(`${long}except:`).slice(long.length)).toBe('except Exception:');
});
