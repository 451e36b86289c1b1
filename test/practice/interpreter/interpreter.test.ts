import { readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { py, readComment, setComment, sharedHost } from '../support.ts';

const host = sharedHost();

test('results are serialized as the script contract says', async () => {
  const script = py`
    from System.Collections.Generic import Dictionary
    lookup = Dictionary[str, DB.XYZ]()
    lookup['a'] = DB.XYZ(1, 2.5, 3)
    ids = [DB.ElementId(value) for value in inputs['ids']]
    result = [levels[0], lookup, List[DB.ElementId](ids), {1}, DB.ViewType.ThreeD, float('nan'), 'Türen 門']`;
  const ids = [2147488877, -2000011, 9007199254740993n];
  expect(await host.query(script, { inputs: { ids } })).toEqual([
    { id: expect.any(Number), category: 'Levels', name: 'Level 1', class: 'Level' },
    { a: [1, 2.5, 3] },
    ids,
    [1],
    'ThreeD',
    'NaN',
    'Türen 門',
  ]);
});

test('2.0 in the inputs stays a float', async () => {
  const line =
    '{"id":1,"method":"run","params":{"script":"result = repr(inputs)","timeout_s":5.0,"inputs":{"a":2.0,"b":2}}}';
  expect((await host.sendLine(line)).result.result).toBe("{'a': 2.0, 'b': 2}");
});

test('a result that cannot be serialized fails the run and rolls it back', async () => {
  const { error } = await host.run(`${setComment('unserializable')}\nresult = {(1, 2): 3}`, { mode: 'modify' });
  expect(error.type).toBe('ResultSerializationError');
  expect(await readComment(host)).not.toBe('unserializable');
});

test('output is cut at 65,536 characters, and a large result goes to result.json', async () => {
  const response = await host.run(
    "import sys\nsys.stderr.write('e')\nprint('x' * 70000)\nresult = ['y' * 262144, float('inf')]",
  );
  expect(response).toMatchObject({
    output: `e${'x'.repeat(65535)}`,
    output_truncated: true,
    result: null,
    result_truncated: true,
  });
  expect(readFileSync(response.result_path, 'utf8')).toBe(`["${'y'.repeat(262144)}", Infinity]`);
});

test('only an exit with a code is an error', async () => {
  expect(await host.run('import sys\nresult = 1\nsys.exit()')).toMatchObject({ status: 'ok', result: 1 });
  expect((await host.run('import sys\nsys.exit(3)')).error).toMatchObject({ type: 'SystemExit', message: '3' });
});

test('names do not last from run to run, and AppDomain data does', async () => {
  await host.query("import System\nleft = 1\nSystem.AppDomain.CurrentDomain.SetData('key', {'n': 2})");
  expect(
    await host.query(
      "from System import AppDomain\nresult = ['left' in globals(), AppDomain.CurrentDomain.GetData('key')]",
    ),
  ).toEqual([false, { n: 2 }]);
});

test('a script with a BOM and CRLF keeps its line numbers, as does source that it compiles itself', async () => {
  const { error } = await host.run(
    '\uFEFFimport ast\r\nexec(compile(ast.parse("\\n\\n\\n1/0"), "<agent-script>", "exec"))\r\n',
  );
  expect(error.traceback.match(/line \d+/g)).toEqual(['line 2', 'line 4']);
});

test.each([
  ['if (n := 1): pass', ':='],
  ['async def f(): pass', 'async'],
  ['n = 1_000', 'underscore'],
  ['def f(a, /): pass', 'positional-only'],
  ['match 1:\n  case 1: pass', 'match'],
  ['exec(compile("n = 0x_ff", "<agent-script>", "exec"))', 'underscore'],
])('ironpython refuses %j, and cpython runs it', async (script, feature) => {
  const { error, engine } = await host.run(script, { engine: 'ironpython' });
  expect(error).toMatchObject({ type: 'SyntaxError', message: expect.stringContaining(feature) });
  expect(engine).toMatchObject({
    requested: 'ironpython',
    implementation: 'cpython',
    python: expect.stringMatching(/^3\.14/),
  });
  expect((await host.run(script, { engine: 'cpython' })).status).toBe('ok');
});

test('ironpython accepts the newer syntax that it has, and words that only look like what it lacks', async () => {
  const script =
    "import dataclasses\nmatch: int = 1\ndef f(*, a): return f'{a} := 1_000'\nresult = [*[f(a=match)], {**{'async': 2}}]";
  expect(await host.query(script)).toEqual(['1 := 1_000', { async: 2 }]);
});

test('the workspace is imported afresh for each run, and is gone after it', async () => {
  const workspace = path.dirname(host.sandbox.write('мой код/helper.py', 'VALUE = 1'));
  host.sandbox.write('мой код/package/inner.py', 'def fail():\n    raise ValueError("x")');
  const script = 'import helper\nresult = helper.VALUE';
  expect(await host.query(script, { workspace })).toBe(1);
  host.sandbox.write('мой код/helper.py', 'VALUE = 2');
  expect(await host.query(script, { workspace })).toBe(2);
  const { error } = await host.run('from package import inner\ninner.fail()', { workspace });
  expect(error.traceback).toMatch(/inner\.py", line 2, in fail\n +raise ValueError/);
  expect((await host.run(script)).error.type).toBe('ModuleNotFoundError');
});

test("scripts read and write the user's files as they are now", async () => {
  const inputs = { file: host.sandbox.write('Türen.csv', 'a') };
  const script =
    "import os\nresult = os.path.exists(inputs['file'])\nwith open(inputs['file'], 'w', encoding='utf8') as f: f.write('é')";
  expect(await host.query(script, { inputs })).toBe(true);
  rmSync(inputs.file);
  expect(await host.query(script, { inputs })).toBe(false);
  expect(readFileSync(inputs.file, 'utf8')).toBe('é');
});

test.each([
  ['a plain loop', 'while True: pass'],
  ['a loop that catches everything', 'while True:\n  try:\n    while True: pass\n  except: pass'],
  [
    'a loop that suppresses everything',
    'from contextlib import suppress\nwhile True:\n  with suppress(BaseException):\n    while True:\n      with suppress(BaseException):\n        while True: pass',
  ],
  ['a long sleep', 'import time\ntime.sleep(3000)'],
])('timeout_s stops %s, and Python lives on', async (_, script) => {
  const { error, warnings } = await host.run(script, { timeout_s: 0.1 });
  expect(error.type).toBe('timeout');
  expect(warnings).toEqual([]);
});

test("a script's finally block runs when it is stopped", async () => {
  const { output, error } = await host.run("try:\n  while True: pass\nfinally:\n  print('tidied')", { timeout_s: 1 });
  expect([output, error.traceback]).toEqual(['tidied\n', expect.stringContaining('line 2')]);
});

test.each([
  ['one call that never returns', 'sum(range(10 ** 15))', 'timeout', 2],
  ['a crash of Python', 'import os\nos._exit(1)', 'engine_error', 300],
])('after %s, kept work is intact and the next run works', async (kept, script, type, timeout_s) => {
  await host.query(setComment(kept), { mode: 'modify' });
  const response = await host.run(`${setComment('lost')}\nprint('before')\n${script}`, { mode: 'modify', timeout_s });
  expect(response).toMatchObject({
    decision: 'rolled_back',
    error: { type },
    output: 'before\n',
    warnings: [expect.stringContaining('restarted')],
  });
  expect(await readComment(host)).toBe(kept);
});

test('a file that a script with a function leaves open is written', async () => {
  const file = host.sandbox.write('left-open.txt', '');
  await host.query("def f(): pass\nout = open(inputs['file'], 'w')\nout.write('kept')", { inputs: { file } });
  expect(readFileSync(file, 'utf8')).toBe('kept');
});

test("a run's objects are gone when the next one starts", async () => {
  const script = `
import System, weakref
class Big: pass
def f(): pass
big, domain = Big(), System.AppDomain.CurrentDomain
earlier = domain.GetData('big')
result = earlier is None or earlier() is None
domain.SetData('big', weakref.ref(big))`;
  for (let run = 0; run < 3; run++) expect(await host.query(script)).toBe(true);
});

test('the working folder is put back after a run, and no program is started', async () => {
  const where = () => host.query('import os\nresult = os.getcwd()');
  const before = await where();
  const folder = path.dirname(host.sandbox.write('elsewhere/a.txt', ''));
  await host.query("import os\nos.chdir(inputs['folder'])", { inputs: { folder } });
  expect(await where()).toBe(before);
  expect((await host.run("import os\nos.system('echo')")).error.type).toBe('NotSimulatedError');
});

test('__revit__ is the application, and a selection takes one id', async () => {
  const script = py`
    revit.get_selection().set_to(doors[0].Id)
    result = list(__revit__.ActiveUIDocument.Selection.GetElementIds()) == [doors[0].Id]`;
  expect(await host.query(script)).toBe(true);
});
