import fc from 'fast-check';
import { expect, test } from 'vitest';
import { readIni, spliceIni } from '../../src/settings/ini.ts';
import { decodeBoolean, decodeMap, decodeString } from '../../src/settings/ini-values.ts';

const read = (bytes, section = 'agent') => Object.fromEntries(readIni(Buffer.from(bytes), 'x.ini', section));
const splice = (bytes) => spliceIni(Buffer.from(bytes), 'x.ini', 'agent', 'policy', '"readonly"');

const ENCODINGS = {
  utf8: (text) => Buffer.from(text),
  bom: (text) => Buffer.from(`\uFEFF${text}`),
  utf16le: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le'),
  utf16be: (text) => Buffer.from(`\uFEFF${text}`, 'utf16le').swap16(),
};

// Each line is generated with its meaning, so the expected values owe nothing to the parser.
const pad = fc.constantFrom('', ' ', '\t', '  ');
const spelled = (...names) => fc.mixedCase(fc.constantFrom(...names));
const line = fc.oneof(
  fc
    .tuple(pad, pad, spelled('agent', 'core', 'agent.admin', 'My Tools.extension'))
    .map(([a, b, name]) => ({ text: `${a}[${b}${name}${a}]${b}`, section: name.toLowerCase() })),
  fc
    .tuple(
      pad,
      pad,
      spelled('policy', 'engine', 'policy2'),
      fc.constantFrom('"ask"', 'auto', '', 'a=b ; c', 'C:\\Проекты', '$&'),
    )
    .map(([a, b, key, value]) => ({ text: `${a}${key}${b}=${a}${value}${b}`, key: key.toLowerCase(), value })),
  fc
    .constantFrom('', ' ', '; policy = auto', '  #[agent]', '[agent] ; no', '[agent', 'junk 😀', '= x')
    .map((text) => ({ text })),
);
const file = fc.record({
  lines: fc.array(line, { maxLength: 14, size: 'max' }),
  newline: fc.constantFrom('\n', '\r\n', '\r'),
  closed: fc.boolean(),
  encoding: fc.constantFrom(...Object.keys(ENCODINGS)),
});
const bytesOf = ({ lines, newline, closed, encoding }) =>
  ENCODINGS[encoding](lines.map(({ text }) => text).join(newline) + (closed ? newline : ''));
const meaningOf = ({ lines }, wanted) => {
  const values = {};
  let current = '';
  for (const { section, key, value } of lines) {
    current = section ?? current;
    if (key && current === wanted) values[key] = value;
  }
  return values;
};

/** What is left of each once their common start and end are taken off. */
const difference = (before, after) => {
  let [start, end] = [0, 0];
  const shortest = Math.min(before.length, after.length);
  while (start < shortest && before[start] === after[start]) start++;
  while (end < shortest - start && before.at(-1 - end) === after.at(-1 - end)) end++;
  return [before, after].map((bytes) => bytes.subarray(start, bytes.length - end));
};

test('any file reads as its lines mean, and a splice changes one value and nothing else', () => {
  const property = fc.property(file, (given) => {
    const before = bytesOf(given);
    expect(read(before)).toEqual(meaningOf(given, 'agent'));
    const after = splice(before);
    expect(read(after)).toEqual({ ...meaningOf(given, 'agent'), policy: '"readonly"' });
    for (const other of ['core', 'agent.admin']) expect(read(after, other)).toEqual(meaningOf(given, other));
    expect(splice(after)).toEqual(after);
    const [removed, added] = difference(before, after);
    if ('policy' in meaningOf(given, 'agent'))
      expect([...removed, ...added].filter((byte) => [10, 13].includes(byte))).toEqual([]);
    else expect(removed).toHaveLength(0);
  });
  fc.assert(property, { seed: 4, numRuns: 1000 });
});

test('bytes that are not UTF-8 survive on either side of the change', () => {
  const junk = fc.uint8Array({ min: 128, maxLength: 12 }).map((bytes) => Buffer.from([0x78, ...bytes]));
  const around = (a, b, value) => Buffer.concat([a, Buffer.from(`\r\n[agent]\r\npolicy=${value}\r\nname = `), b]);
  const property = fc.property(junk, junk, (a, b) => {
    expect(splice(around(a, b, 'auto'))).toEqual(around(a, b, '"readonly"'));
  });
  fc.assert(property, { seed: 4, numRuns: 300 });
});

test.each([
  ['an empty file', '', '[agent]\r\npolicy = "readonly"\r\n'],
  ['a BOM alone', '\uFEFF', '\uFEFF[agent]\r\npolicy = "readonly"\r\n'],
  ['no section', '[core]\na = 1\n', '[core]\na = 1\n\n[agent]\npolicy = "readonly"\n'],
  ['no last line end', '[agent]\nb = 1', '[agent]\nb = 1\npolicy = "readonly"'],
  ['a comment on the next section', '[agent]\n\n; core\n[core]\n', '[agent]\npolicy = "readonly"\n\n; core\n[core]\n'],
  [
    'a repeated key',
    '[agent]\npolicy=a\n[x]\n[AGENT]\nPolicy=b\n',
    '[agent]\npolicy=a\n[x]\n[AGENT]\nPolicy="readonly"\n',
  ],
])('the line goes where a person would put it, given %s', (_, before, after) => {
  expect(splice(before).toString()).toBe(after);
});

test('a BOM in the middle of a file hides its header, as it does from pyRevit', () => {
  expect(read('[core]\n\uFEFF[agent]\nenabled = true\n')).toEqual({});
});

test.each([
  ['UTF-16 without a BOM', Buffer.from('[agent]', 'utf16le')],
  ['UTF-16 cut short', ENCODINGS.utf16le('[agent]').subarray(0, 5)],
  ['UTF-32', Buffer.from([0xff, 0xfe, 0, 0, 0x5b, 0, 0, 0])],
])('%s is refused by name', (_, bytes) => {
  expect(() => splice(bytes)).toThrow('x.ini is not UTF-8 text, nor UTF-16 with a BOM');
});

test('values are read in each form that pyRevit takes', () => {
  expect(['"auto"', 'auto', "'auto'", '"\\u0061uto"', '"auto" // ok'].map(decodeString)).toEqual(Array(5).fill('auto'));
  expect(decodeString('auto ; ok')).toBe('auto ; ok');
  expect(['TRUE', '"True"', '1', 'false', '0', 'yes', ''].map(decodeBoolean)).toEqual([
    true,
    true,
    true,
    false,
    false,
    undefined,
    undefined,
  ]);
  for (const raw of ['{"a":"C:\\\\Users\\\\tom"}', '{"a":"C:\\Users\\tom"}'])
    expect(decodeMap(raw).get('a')).toBe('C:\\Users\\tom');
  expect(decodeMap('[1').size).toBe(0);
});

test.each(['Tools (old)', 'A+B', 'Half (open', 'Büro', 'Проекты'])(
  'the section of the extension %s is found',
  (name) => {
    const text = `[core]\na = 1\n[Other.extension]\nb = 2\n[${name}.extension]\ndisabled = true\n`;
    for (const encode of Object.values(ENCODINGS)) {
      expect(read(encode(text), `${name.toLowerCase()}.extension`)).toEqual({ disabled: 'true' });
    }
  },
);
