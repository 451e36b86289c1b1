import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { frameRun } from '../../src/frame/frame.ts';
import { files } from '../../src/frame/python.static.ts';
import { unframe } from '../../src/frame/unframe.ts';
import { unpackResponse } from '../../src/frame/unpack.ts';
import { findUnsupportedSyntax } from '../../src/knowledge/python/dialects.ts';

const frame = (script, { inputs = {}, mode = 'modify' } = {}) =>
  frameRun({ requestId: 'req-0', script, mode, inputs }, 'folder');

// Python itself says whether the block holds the caller's statements, each three lines further down.
const COMPARE = `import ast, json, sys
def shape(nodes, shift):
    return [(ast.dump(node), [n.lineno - shift for n in ast.walk(node) if isinstance(n, ast.stmt)]) for node in nodes]
valid, different = 0, []
for plain, framed in json.loads(sys.stdin.buffer.read()):
    try:
        wanted = shape(ast.parse(plain).body, 0)
    except (SyntaxError, ValueError):
        continue
    valid += 1
    if shape(ast.parse(framed).body[1].body[1:], 3) != wanted:
        different.append(plain)
print(json.dumps([valid, different]))`;

const inString = fc.array(
  fc.constantFrom('\n', '\n  ', '\n\t', '\\\n', '\\\\', '#', "'a", '"a', '`', 'print ', '\f', 'ü'),
);
const text = fc
  .tuple(fc.constantFrom('', 'r', 'u', 'f'), fc.constantFrom("'''", '"""', '"'), inString)
  .map(([prefix, quote, pieces]) => `${prefix}${quote}${pieces.slice(0, 4).join('')}${quote}`);
const statement = fc.oneof(
  text.map((value) => `x = ${value}`),
  text.map((value) => `if x:\n\tf(${value},\n  1)`),
  text.map((value) => `with (a as b, c as d):\n  y = ${value}`),
  text.map((value) => `match x:\n  case A():\n    y = ${value}`),
  text.map((value) => `y = lambda *a, b=${value}: (yield)`),
  fc.constantFrom('', '  # """', "# ''' \\", 'x = 1 + \\\n2', '\fx = 1', 'print (1)'),
);
const scripts = fc
  .sample(fc.tuple(fc.array(statement, { minLength: 1, maxLength: 5 }), fc.constantFrom('\n', '\r\n')), {
    seed: 15,
    numRuns: 1000,
  })
  .map(([statements, end]) => statements.join('\n').replaceAll('\n', end));

test.runIf(process.env.VITEST_PYTHON)('the frame changes no statement and no string', async () => {
  const pairs = await Promise.all(scripts.map(async (script) => [script, (await frame(script)).script]));
  const input = JSON.stringify(pairs);
  const [valid, different] = JSON.parse(
    execFileSync(process.env.VITEST_PYTHON, ['-Wignore', '-c', COMPARE], { input }),
  );
  expect(different).toEqual([]);
  expect(valid).toBeGreaterThan(200);
});

test("a host's record gives the script and its inputs back", async () => {
  const inputs = { at: ['2026-01-02T03:04:05+02:00'] };
  for (const script of [...scripts, '"""Doc."""\nfrom __future__ import (\ndivision)\nx = __doc__']) {
    for (const mode of ['query', 'modify']) {
      const sent = await frame(script, { inputs, mode });
      const recorded = { ...sent.inputs, at: ['2026-01-02T01:04:05+00:00'] };
      expect(unframe(sent.script, recorded)).toEqual({ script: script.replaceAll('\r\n', '\n'), inputs });
    }
  }
});

test('megabytes in one string, and many lines, are framed', async () => {
  const long = `y = """${'a"\n'.repeat(500_000)}"""\n`;
  const { script } = await frame(`${long}${'x = 1\n'.repeat(20_000)}`);
  expect(script.endsWith(`    ${long}${'    x = 1\n'.repeat(20_000)}`)).toBe(true);
});

test.each(Object.keys(files))('%s fits every engine', (name) => {
  for (const dialect of ['2.7', '3.4', '3']) expect(findUnsupportedSyntax(files[name], dialect)).toEqual([]);
  expect(files[name]).toMatch(/^[\n -~]*$/);
});

test('a record that 0.1.0 left of a wrapped run still opens', () => {
  const result = { pyrevit_tui: '{"session": {"name": "a", "runs": 1}}', result: 7 };
  expect(unpackResponse({ status: 'ok', result })).toMatchObject({ result: 7, extras: { session: { runs: 1 } } });
  const frames = [
    ['<agent-script>', 400, '<module>'],
    ['<pyrevit-tui>', 120, 'main'],
    ['<agent-script>', 9, '<module>'],
  ];
  const traceback = frames.map(([file, line, name]) => `  File "${file}", line ${line}, in ${name}\n`).join('');
  const { error } = unpackResponse({ status: 'error', error: { type: 'KeyError', message: 'a', traceback } });
  expect(error.traceback).toBe('  File "<agent-script>", line 9, in <module>\n');
});

test("a message is said once, and keeps the name of Revit's exception", () => {
  const told = (message) => unpackResponse({ error: { type: 'E', message } }).error.message;
  expect(told('No.\n [.NET: System.Exception: No.\n]')).toBe('No.');
  expect(told('No. [.NET: Autodesk.Revit.Exceptions.X: No.]')).toBe('No. [.NET: Autodesk.Revit.Exceptions.X]');
  expect(told('No. [.NET: A: No. <- B: Why.]')).toBe('No. [.NET: A: No. <- B: Why.]');
});
