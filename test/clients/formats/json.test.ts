import fc from 'fast-check';
import { parse, visit } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { json } from '../../../src/clients/formats/json.ts';

const PATH = { key: 'mcpServers', name: 'pyrevit-tui' };
const RUNS = { seed: 4, numRuns: 1000 };

const awkward = fc.string({
  unit: fc.constantFrom('"', '\\', '/', '*', '{', '}', ']', ',', '\n', '$&', 'é', '門', '😀', '\u2028', 'a'),
});
const value = fc.jsonValue({ maxDepth: 2, stringUnit: fc.constantFrom('"', '\\', '/', '}', '[', 'x') });
const entry = fc.record({ command: awkward, args: fc.array(awkward, { maxLength: 3 }) });
const trivia = fc
  .array(fc.constantFrom(' ', '\n', '\n  ', '\r\n\t', '// "}, \n', '//\r\n', '/* {, */', '/*\n"*/'), { maxLength: 3 })
  .map((parts) => parts.join(''));
const gap = fc.oneof(fc.constantFrom('', ' ', '\n', '\n    '), trivia);

const member = (name, content) =>
  fc.tuple(gap, name, gap, gap, content, gap).map(([a, key, b, c, text, d]) => `${a}"${key}"${b}:${c}${text}${d}`);
const neighbours = (...names) =>
  fc.subarray(names).chain((chosen) => fc.tuple(...chosen.map((name) => member(fc.constant(name), strict))));
const strict = value.map((item) => JSON.stringify(item));
const object = (members) =>
  fc
    .tuple(members, fc.boolean(), gap)
    .map(([list, comma, end]) => `{${list.join(',')}${comma && list.length > 0 ? ',' : ''}${end}}`);
const among = (middle) =>
  object(fc.tuple(neighbours('a', 'b\\"'), middle, neighbours('z')).map((parts) => parts.flat()));
const wrapped = (root) => fc.tuple(gap, root, gap, fc.constantFrom('', '', '// end')).map((parts) => parts.join(''));

const withoutOurs = wrapped(
  fc.oneof(
    { weight: 1, arbitrary: fc.constant('') },
    { weight: 3, arbitrary: among(fc.constant([])) },
    { weight: 6, arbitrary: among(member(fc.constant(PATH.key), among(fc.constant([])))) },
  ),
);
const oldEntry = among(
  fc.oneof(fc.constant([]), member(fc.constant('args'), fc.constant('[/* mine */ "x" // too\n]'))),
);
const withOurs = wrapped(
  among(member(fc.constant(PATH.key), among(member(fc.constantFrom(PATH.name, 'pyrevit\\u002dtui'), oldEntry)))),
);

const read = (text) => {
  const errors = [];
  const root = parse(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  expect(errors).toEqual([]);
  return root ?? {};
};
const comments = (text) => {
  const found = [];
  visit(text, { onComment: (offset, length) => found.push(text.slice(offset, offset + length)) });
  return found;
};

test('adding gives the entry, keeps all else, and brings in no comment or trailing comma', () => {
  fc.assert(
    fc.property(withoutOurs, entry, (text, ours) => {
      const added = json.add(text, PATH, ours).text;
      const before = read(text);
      expect(read(added)).toEqual({ ...before, mcpServers: { ...before.mcpServers, [PATH.name]: ours } });
      expect(comments(added)).toEqual(comments(text));
      expect(Boolean(json.parse(added).trailingCommaLine)).toBe(Boolean(json.parse(text).trailingCommaLine));
    }),
    RUNS,
  );
});

test('adding, updating and removing gives back the very text', () => {
  fc.assert(
    fc.property(withoutOurs, entry, entry, (text, first, second) => {
      const added = json.add(text, PATH, first);
      expect(json.remove(json.update(added.text, PATH, { ...second, timeout: 1 }), PATH, added.scaffold)).toBe(text);
    }),
    RUNS,
  );
});

test('removing an entry from anywhere keeps every neighbour and every comment', () => {
  fc.assert(
    fc.property(withOurs, (text) => {
      const removed = json.remove(text, PATH, {});
      const wanted = read(text);
      delete wanted.mcpServers[PATH.name];
      expect(read(removed)).toEqual(wanted);
      expect(comments(removed)).toEqual(comments(text));
      if (!json.parse(text).trailingCommaLine) expect(json.parse(removed).trailingCommaLine).toBeUndefined();
    }),
    RUNS,
  );
});

test("updating sets the given fields and keeps the user's own, with every comment", () => {
  fc.assert(
    fc.property(withOurs, entry, (text, fields) => {
      const updated = json.update(text, PATH, fields);
      const wanted = read(text);
      Object.assign(wanted.mcpServers[PATH.name], fields);
      expect(read(updated)).toEqual(wanted);
      expect(comments(updated)).toEqual(comments(text));
    }),
    RUNS,
  );
});

test('damaged text is refused with a line, or spliced as well as any other', () => {
  fc.assert(
    fc.property(withoutOurs, fc.nat(), fc.constantFrom('', '"', '/', '}', '\\', '\u00a0', '\r'), (text, at, mark) => {
      const cut = at % (text.length + 1);
      const damaged = text.slice(0, cut) + mark + text.slice(cut + 1);
      try {
        json.parse(damaged);
      } catch (error) {
        return error.line >= 1;
      }
      const added = json.add(damaged, PATH, { command: 'x' });
      return read(added.text).mcpServers[PATH.name].command === 'x';
    }),
    RUNS,
  );
});

test("the entry takes the file's indent and line ends, and a comment stays beside its server", () => {
  const text = '{\r\n\t"mcpServers": {\r\n\t\t"a": {} // about a\r\n\t}\r\n}';
  expect(json.add(text, PATH, { command: 'x' }).text).toBe(
    '{\r\n\t"mcpServers": {\r\n\t\t"a": {}, // about a\r\n\t\t"pyrevit-tui": {\r\n\t\t\t"command": "x"\r\n\t\t}\r\n\t}\r\n}',
  );
});

test('a key that we made stays when another server has moved in', () => {
  const { text, scaffold } = json.add('{}', PATH, { command: 'x' });
  const shared = json.add(text, { ...PATH, name: 'other' }, {}).text;
  expect(JSON.parse(json.remove(shared, PATH, scaffold))).toEqual({ mcpServers: { other: {} } });
});
