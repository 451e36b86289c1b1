import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseJson, parseJsonKeepingFloats, stringifyJson } from '../../src/platform/json.ts';
import { argumentsFromText, checkArguments } from '../../src/saved-tools/arguments.ts';
import { defineTool, draftOf } from '../../src/saved-tools/definition.ts';
import { checkParameters } from '../../src/saved-tools/parameters.ts';
import { diffTools } from '../../src/saved-tools/review.ts';
import { markDoors } from '../support/saved-tools.ts';

const define = (changes) => defineTool({ ...markDoors, ...changes });
const schemaOf = (properties, rest = {}) => ({ type: 'object', properties, ...rest });
const withRule = (rule) => ({ parameters: schemaOf({ size: rule }) });

test('line endings, a BOM and outer whitespace do not change the revision; every other part does', async () => {
  const plain = await define({ code: 'a = 1\nresult = a' });
  expect(await define({ code: '\uFEFF\r\n\r\na = 1\r\nresult = a\r\n\r\n' })).toEqual(plain);
  expect(await defineTool(draftOf(plain))).toEqual(plain);
  const changes = [
    { code: 'result = 2' },
    { description: 'Other.' },
    { mode: 'read' },
    { engine: 'cpython' },
    { tested_revit_years: [2025] },
    { parameters: schemaOf({}) },
  ];
  const others = await Promise.all(changes.map((change) => define({ code: plain.code, ...change })));
  expect(new Set([plain, ...others].map(({ revision }) => revision)).size).toBe(7);
});

test.each([
  [{ name: 'ab' }, 'name: must be 3 to 48'],
  [{ name: 'Count_walls' }, 'name: must be'],
  [{ name: `a${'b'.repeat(48)}` }, 'name: must be'],
  [{ name: 'walls\n' }, 'name: must be'],
  [{ description: ' ' }, 'description: must be 1 to 4000'],
  [{ description: 'x'.repeat(4001) }, 'description: must be 1 to 4000'],
  [{ code: ' \n' }, 'code is empty'],
  [{ code: `# ${'é'.repeat(131_072)}` }, 'over the limit of 256 KB'],
  [{ tested_revit_years: [2021] }, 'from 2022 to 2027'],
  [{ workspace: 'C:\\lib' }, 'unknown name "workspace"'],
  [withRule({ type: 'array', items: {} }), /size.*objects, arrays and references/],
  [withRule({ $ref: '#/x' }), 'size'],
  [withRule({ type: 'string', pattern: 'x' }), /size: unknown name "pattern"/],
  [withRule({ type: 'integer', default: 1 }), /size: unknown name "default"/],
  [withRule({ type: 'string', minimum: 1 }), /size: unknown name "minimum"/],
  [withRule({ type: 'integer', minimum: 2, maximum: 1 }), 'size: minimum is above maximum'],
  [withRule({ type: 'integer', enum: [1, 'a'] }), 'size.enum: each value must be an integer'],
  [withRule({ type: 'string', description: 'x'.repeat(66_000) }), 'over the limit of 64 KB'],
  [{ parameters: schemaOf({}, { additionalProperties: true }) }, 'additionalProperties'],
  [{ parameters: schemaOf({}, { required: ['toString'] }) }, '"toString", which is no property'],
  [{ parameters: '{"type":"object","properties":{"__proto__":{"type":"string"}}}' }, '"__proto__" cannot be used'],
  [{ parameters: '{' }, 'not valid JSON'],
])('a bad definition is refused, naming the cause (%#)', async (changes, message) => {
  await expect(define(changes)).rejects.toThrow(message);
});

test.each(['\u202e', '\u200b', '\ufeff', '\u{e0041}', '\x1b', '\x00', '\x85', '\u2028'])(
  'the hidden character %j is refused everywhere',
  async (mark) => {
    const text = `a${mark}b`;
    const places = [
      { code: `# ${text}\nresult = 1` },
      { description: text },
      { parameters: schemaOf({ [text]: { type: 'string' } }) },
      withRule({ type: 'string', description: text }),
      withRule({ type: 'string', enum: [text] }),
    ];
    for (const place of places)
      await expect(define(place)).rejects.toThrow(/control character U\+[0-9A-F]{4,5} \(line 1/);
    const tool = await define({});
    expect(() => checkArguments(tool, { prefix: text })).toThrow('The argument "prefix" holds');
  },
);

test("a syntax error has the line of the text as given, and the engine's dialect counts", async () => {
  await expect(define({ code: '\n\nx = 1\ny = = 2\n' })).rejects.toMatchObject({
    type: 'syntax_error',
    details: { diagnostics: [{ line: 4 }] },
  });
  const walrus = 'if (n := 1):\n    result = n';
  await expect(define({ code: walrus })).rejects.toThrow('IronPython 3.4 does not accept :=');
  expect((await define({ code: walrus, engine: 'cpython' })).checked).toMatch(
    /grammar only, for CPython 3; not compiled/,
  );
  expect((await define({ code: 'def f(a: int): pass' })).checked).toContain('for IronPython 3.4;');
});

test('a diff covers the source and the rest of the definition', async () => {
  const diff = diffTools(await define({ mode: 'read' }), await define({ code: 'result = 2' }));
  expect(diff).toMatch(/^-result = inputs.*\n\+result = 2$/m);
  expect(diff).toMatch(/^-Mode: read.*\n\+Mode: action/m);
});

const tool = {
  name: 'sample',
  parameters: stringifyJson(
    schemaOf(
      {
        label: { type: 'string', maxLength: 2 },
        id: { type: 'integer' },
        width: { type: 'number', minimum: 0, maximum: 10 },
        side: { type: 'string', enum: ['left', 'right'] },
        flip: { type: 'boolean' },
      },
      { required: ['label'] },
    ),
  ),
};

test.each([
  [{}, '"label" is required'],
  [{ label: 'a', lable: 1 }, 'unknown argument "lable" (did you mean "label"?)'],
  [{ label: 7.5 }, '"label" must be a string'],
  [{ label: null }, '"label" must be a string'],
  [{ label: 'abc' }, '"label" must have at most 2 characters'],
  [{ label: 'a', id: 1.5 }, '"id" must be an integer'],
  [{ label: 'a', id: 2 ** 53 }, '"id" must fit 64 bits'],
  [{ label: 'a', id: 2n ** 63n }, '"id" must fit 64 bits'],
  [{ label: 'a', width: -1 }, '"width" must be at least 0'],
  [{ label: 'a', width: 11 }, '"width" must be at most 10'],
  [{ label: 'a', side: 'up' }, '"side" must be one of ["left","right"]'],
  [{ label: 'a', flip: 'yes' }, '"flip" must be true or false'],
  [{ label: 'x'.repeat(70_000) }, 'over the limit of 64 KB'],
])('a bad argument is refused by name (%#)', (args, message) => {
  expect(() => checkArguments(tool, args)).toThrow(message);
});

test('length counts code points, numbers arrive as floats and integers as integers', () => {
  const args = parseJsonKeepingFloats('{"width": 2, "id": 3.0, "label": "🚪🚪"}');
  expect(stringifyJson(checkArguments(tool, args))).toBe('{"label":"🚪🚪","id":3,"width":2.0}');
});

test('typed text becomes the declared type, and a decimal comma is refused rather than guessed', () => {
  const typed = { label: '07', width: ' 2.5', flip: 'No' };
  expect(argumentsFromText(tool, typed)).toEqual({ label: '07', width: 2.5, flip: false });
  expect(() => checkArguments(tool, argumentsFromText(tool, { ...typed, width: '2,5' }))).toThrow('"width" must be');
});

test('every 64-bit id keeps its digits, typed or in JSON', () => {
  const keepsDigits = (id) => {
    const wanted = `{"label":"a","id":${id}}`;
    expect(stringifyJson(checkArguments(tool, argumentsFromText(tool, { label: 'a', id: `${id}` })))).toBe(wanted);
    expect(stringifyJson(checkArguments(tool, parseJson(wanted)))).toBe(wanted);
  };
  const examples = [[2147488877n], [-2000011n], [9007199254740993n]];
  fc.assert(fc.property(fc.bigInt(-(2n ** 63n), 2n ** 63n - 1n), keepsDigits), { seed: 8, examples });
});

test('any schema is either refused as bad input or unchanged by a second check', () => {
  const type = fc.constantFrom('string', 'integer', 'number', 'boolean', 'array');
  const rule = fc.record({ type, enum: fc.jsonValue(), minimum: fc.integer() }, { requiredKeys: ['type'] });
  const isStable = (properties) => {
    let once: unknown;
    try {
      once = checkParameters(schemaOf(properties));
    } catch (error) {
      expect(error.type).toBe('invalid_params');
      return;
    }
    expect(stringifyJson(checkParameters(stringifyJson(once)))).toBe(stringifyJson(once));
  };
  fc.assert(fc.property(fc.dictionary(fc.string(), rule, { maxKeys: 2 }), isStable), { seed: 8, numRuns: 400 });
});
