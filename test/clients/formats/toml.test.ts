import fc from 'fast-check';
import { getStaticTOMLValue, parseTOML } from 'toml-eslint-parser';
import { expect, test } from 'vitest';
import { toml } from '../../../src/clients/formats/toml.ts';

const PATH = { key: 'mcp_servers', name: 'pyrevit-tui' };
const RUNS = { seed: 4, numRuns: 500 };

const awkward = fc.string({
  unit: fc.constantFrom('"', "'", '\\', 'U', '#', ']', '\n', '\t', '\x7f', '$&', 'é', '門', '😀', ' '),
});
const entry = fc.record({ command: awkward, args: fc.array(awkward, { maxLength: 3 }), tool_timeout_sec: fc.nat() });

const TOP = ['model = "o3" # 😀 best', '# [mcp_servers.pyrevit-tui]', 'note = """\n[mcp_servers.pyrevit-tui]\n"""'];
const TABLES = [
  '[mcp_servers.other]\ncommand = "x"\nargs = []',
  '# about the next one\n[ mcp_servers . "pyrevit-tui.2" ] # header\nargs = [\n  "a", # first\n]',
  "[projects.'C:\\Users\\Проекты']\ntrust_level = 'trusted'",
  '[[hooks]]\nwhen = 1979-05-27',
  '[mcp_servers]\ninline = { command = "y" }',
  '# a last word',
];
const OURS = [
  '  [mcp_servers."pyrevit-tui"] # ours\n  command = \'old\' # stale\n  mine = true',
  '[mcp_servers.pyrevit-tui.env]\nA = "1"',
];

const documentWith = (extra) =>
  fc
    .tuple(
      fc.subarray(TOP),
      fc.subarray(TABLES).chain((tables) => {
        const all = [...tables, ...extra];
        return fc.shuffledSubarray(all, { minLength: all.length });
      }),
      fc.constantFrom('\n', '\n\n', '\n \n\n'),
      fc.constantFrom('', '\n', '\n\n', ' '),
      fc.constantFrom('\n', '\r\n'),
    )
    .map(([top, tables, gap, end, lineEnd]) => ([...top, ...tables].join(gap) + end).replaceAll('\n', lineEnd));

const read = (text) => {
  toml.parse(text);
  return getStaticTOMLValue(parseTOML(text));
};

test('adding gives the entry and keeps all else, and removing gives back the very text', () => {
  fc.assert(
    fc.property(documentWith([]), entry, entry, (text, first, second) => {
      const added = toml.add(text, PATH, first).text;
      const before = read(text);
      expect(read(added)).toEqual({ ...before, mcp_servers: { ...before.mcp_servers, [PATH.name]: first } });
      expect(toml.remove(toml.update(added, PATH, { ...second, extra: ['x'] }), PATH, {})).toBe(text);
    }),
    RUNS,
  );
});

test("updating keeps the user's keys, sub-tables and comments, wherever the entry is", () => {
  fc.assert(
    fc.property(documentWith(OURS), entry, (text, fields) => {
      const updated = toml.update(text, PATH, fields);
      const wanted = read(text);
      Object.assign(wanted.mcp_servers[PATH.name], fields);
      expect(read(updated)).toEqual(wanted);
      expect(updated).toContain(' # stale');
    }),
    RUNS,
  );
});

test("removing takes the sub-tables too, and not one line of a neighbour's", () => {
  const lines = (text) => text.split(/\r?\n/).flatMap((line) => line.trim() || []);
  const ours = lines(OURS.join('\n'));
  fc.assert(
    fc.property(documentWith(OURS), (text) => {
      const removed = toml.remove(text, PATH, {});
      expect(read(removed).mcp_servers ?? {}).not.toHaveProperty(PATH.name);
      expect(lines(removed)).toEqual(lines(text).filter((line) => !ours.includes(line)));
    }),
    RUNS,
  );
});

test('an inline or dotted entry can be removed, and is refused an update by its line', () => {
  for (const line of ['pyrevit-tui = { command = "x" }', 'pyrevit-tui.command = "x"']) {
    const text = `[mcp_servers]\n${line}\nother.command = "y"\n`;
    expect(toml.remove(text, PATH, {})).toBe('[mcp_servers]\nother.command = "y"\n');
    expect(() => toml.update(text, PATH, { args: [] })).toThrow(expect.objectContaining({ line: 2 }));
  }
});

test('an inline table of servers is refused by its line', () => {
  expect(() => toml.add('a = 1\nmcp_servers = {}\n', PATH, {})).toThrow(expect.objectContaining({ line: 2 }));
});
