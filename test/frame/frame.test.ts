// Runs on this machine's CPython, which plays IronPython's traps. `npm run test:ironpython` runs it on the real thing.
import { readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { parseJsonKeepingFloats } from '../../src/platform/json.ts';
import { createSandbox } from '../support/sandbox.ts';
import { framedHost, inTransaction, ironPythons, READ_MARK, setMark } from './support.ts';

const real = ironPythons(process.env.VITEST_IRONPYTHON);
const engines = real.length > 0 ? real : [{ name: 'CPython' }];
const pairs = engines.flatMap((engine) => ['R', 'K'].map((generation) => ({ ...engine, generation })));
const CLINIC = { title: 'Clinic', path: 'D:\\Jobs\\Clinic.rvt' };
// Its file is in no folder, so the record is given up at the very end.
const DIFF = {
  mode: 'dry_run',
  features: { record: { file: '?/?', output_file: '', timeout_s: 300, is_thorough: true } },
};

describe.each(pairs)('on $name with runner $generation', ({ name: _, ...options }) => {
  const sandbox = createSandbox();
  let host: Awaited<ReturnType<typeof framedHost>>;
  const resultOf = async (script, more) => {
    const { error, result } = await host.run(script, more);
    expect(error).toBeNull();
    return result;
  };
  const leftovers = async () =>
    (
      await host.plain(
        'import sys\nresult = app.DocumentChanged.handlers + [p for p in sys.path if p.endswith("frame")]',
      )
    ).result;
  let opened = 0;
  const open = async (facts = {}) => {
    const document = { title: `Model ${++opened}`, path: `D:\\Jobs\\${opened}.rvt`, ...facts };
    await host.set({ documents: [document] });
    return document;
  };
  beforeAll(async () => {
    process.env.PYREVIT_TUI_HOME = path.join(sandbox.root, 'Jürgen 李');
    host = await framedHost(sandbox, options);
  });
  afterAll(() => sandbox.dispose());

  describe('values', () => {
    test('what fails a plain script comes through', async () => {
      const [accents, key] = ['result = u"Türen"', 'result = {DB.ElementId(2 ** 53 + 1).Value: 1}'];
      expect((await host.plain(key)).error.type).toBe('ResultSerializationError');
      expect(await resultOf(accents)).toBe('Türen');
      expect(await resultOf(key)).toEqual({ '9007199254740993': 1 });
    });

    test('any JSON goes in and comes out', async () => {
      const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...'\'"`\\ü\n%|') }));
      const values = fc.sample(fc.oneof(fc.jsonValue({ maxDepth: 3 }), text, fc.dictionary(text, text)), {
        seed: 15,
        numRuns: 300,
      });
      const inputs = JSON.parse(JSON.stringify({ values }));
      expect(await resultOf('result = inputs', { inputs })).toEqual(inputs);
    });

    test('times and whole floats arrive as they were written', async () => {
      const at = '2026-01-02T03:04:05+02:00';
      const inputs = parseJsonKeepingFloats(`{"at": "${at}", "deep": [{"at": "${at}"}], "size": 2.0}`);
      const script = 'result = [inputs["at"][11:], inputs["deep"][0]["at"], isinstance(inputs["size"], float)]';
      expect(await resultOf(script, { inputs })).toEqual([at.slice(11), at, true]);
    });

    test("Revit's and Python's own types follow pyRevit's rules", async () => {
      const script = `import collections, decimal
door = doc.GetElement(DB.ElementId(412877))
result = [door, door.Id, DB.XYZ(0.1, 2.0, 3.0), set([1]), (n for n in [2]), bytearray(b"ab"), decimal.Decimal("1.5"),
    float("nan"), -float("inf"), 2 ** 60, collections.namedtuple("P", "a")(1), {None: 1, 1.5: 2, (1, 2): 3, door.Id: 4},
    type("Text", (str,), {})("sub"), type("Whole", (int,), {})(7), type("Real", (float,), {})(0.5)]`;
      expect(await resultOf(script)).toEqual([
        { id: 412877, category: 'Doors', name: '0915 x 2134mm', class: 'FamilyInstance' },
        ...[412877, [0.1, 2, 3], [1], [2], 'ab', '1.5', 'NaN', '-Infinity', 2n ** 60n, [1]],
        ...[{ null: 1, '1.5': 2, '(1, 2)': 3, 412877: 4 }, 'sub', 7, 0.5],
      ]);
    });

    test.runIf(real.length > 0)("so do .NET's", async () => {
      const script = `import System
from System.Collections.Generic import Dictionary, List
result = [System.Decimal(1.5), System.Single(2.5), System.UInt64(3), System.Byte(4), List[str]([u"ü"]), Dictionary[str, int]({"a": 1}), System.DayOfWeek.Monday]`;
      expect(await resultOf(script)).toEqual([1.5, 2.5, 3, 4, ['ü'], { a: 1 }, 'Monday']);
    });

    test('a result that cannot be packed costs no change', async () => {
      const loop = await host.run(`${setMark('x')}result = []\nresult += [result, result]`, { mode: 'modify' });
      expect(loop).toMatchObject({ decision: 'committed', result: null });
      expect(loop.extras.result_note).toMatch(/holds itself/);
      const partly = await host.run('result = [1, (1 // 0 for _ in "a")]');
      expect(partly).toMatchObject({ result: [1, null], extras: { result_note: expect.stringMatching(/generator/) } });
    });

    test('a large result is a plain JSON file', async () => {
      const { result_truncated, result_path } = await host.run('result = [u"Tür %d" % n for n in range(30000)]');
      expect(result_truncated).toBe(true);
      expect(JSON.parse(readFileSync(result_path, 'utf8')).at(-1)).toBe('Tür 29999');
    });
  });

  describe("the caller's source", () => {
    test.each([
      [
        '"""Doc."""\nfrom __future__ import (division,  # x\n  print_function); import os\nresult = [1 / 2, __doc__]',
        [0.5, 'Doc.'],
      ],
      ['\uFEFF# -*- coding: cp1252 -*-\r\nresult = u"ü✓"\r\n', 'ü✓'],
      ['a = """1\n  2\n\n"""\nb = "3\\\n4"\nresult = a + \\\nb', '1\n  2\n\n34'],
      ['if True:\n\tresult = 1\n\fresult += 1', 2],
      ['from os.path import *\nresult = basename("a/b")  # \\', 'b'],
      ['# nothing', null],
      ['result = inputs', {}],
      ['result = [name for name in ("sys", "doc") if name in globals()]', ['doc']],
      ['result = 1\nraise SystemExit', 1],
      ['list = dict = inputs = DB = __frame__ = None\nresult = 1\nimport sys\nsys.exit()\nresult = 2', 1],
    ])('%j gives %j', async (script, expected) => {
      expect(await resultOf(script)).toEqual(expected);
    });

    test.each([
      'x = 1\ndef f():\n    return 1 // 0\nf()',
      'x = 1\nif x\n',
      'x = 1\n  x = 2',
      'x = """\n"""\nraise ValueError(u"Türen")',
      'try:\n    {}["a"]\nexcept KeyError:\n    [][1]',
    ])('%j fails as it does without the frame', async (script) => {
      const { error: plain } = await host.plain(script);
      const told = ({ traceback }) => traceback.replaceAll('\r', '').replace(/^[ ^~]+\n?/gm, '');
      for (const { error } of [await host.run(script, DIFF), await host.run(script)]) {
        expect([error.type, told(error)]).toEqual([plain.type, told(plain)]);
        expect(`${error.message} [.NET: System.Exception: ${error.message}]`).toBe(plain.message);
      }
      expect(await leftovers()).toEqual([]);
    });

    test.each(['result = (1', 'result = [1,\n', 'if doc:', 'try:\n    1', 'result = 1 + \\', 'result = """a'])(
      '%j is cut short, and is told so with no line of ours',
      async (script) => {
        const { error } = await host.run(script);
        expect(error.type).toMatch(/^(Syntax|Indentation)Error$/);
        expect(`${error.message} ${error.traceback}`).not.toMatch(/__frame__|pyrevit_tui/);
      },
    );

    test('a traceback that it prints has its own line numbers', async () => {
      const script = 'import traceback\ntry:\n    1 // 0\nexcept Exception:\n    traceback.print_exc()';
      expect((await host.run(script)).output).toContain('"<agent-script>", line 3,');
    });

    test('so has one that it returns, and an error that it raises keeps its own words', async () => {
      const script =
        'import traceback\ntry:\n    doc.Set(1 // 0)\nexcept Exception:\n    result = [traceback.format_exc()]';
      const features = { record: { ...DIFF.features.record, is_thorough: false } };
      expect((await resultOf(script, { features }))[0]).toMatch(/line 3,.*\n +doc.Set\(1 \/\/ 0\)/s);
      expect((await host.run('raise SyntaxError("bad on line 12")')).error.message).toBe('bad on line 12');
      expect(await resultOf('result = bytearray([255, 254])')).toBe('ÿþ');
    });

    test('an exit with a code fails, and so commits nothing', async () => {
      expect(await host.run(`${setMark('no')}import sys\nsys.exit(2)`, { mode: 'modify' })).toMatchObject({
        decision: 'rolled_back',
        error: { type: 'SystemExit', message: 'The script exited with code 2', traceback: null },
      });
    });

    test.each([
      ['in a loop', `while True:\n    t = DB.Transaction(doc, "a"); t.Start(); t.Commit()`],
      ['in its last call', 'import time\ntime.sleep(1.2)'],
    ])('a timeout %s leaves nothing behind', async (_, script) => {
      const { error } = await host.run(script, { ...DIFF, timeout_s: 1 });
      expect(error.type).toBe('timeout');
      expect(await leftovers()).toEqual([]);
    });

    test('a timeout is not lost in a handler of ours, where Revit would swallow it', async () => {
      const script = `import os, time
__frame__.listen(lambda event: [time.sleep(1.2), os.path.join("a", "b")])
${setMark('x')}print("went on")`;
      expect(await host.run(script, { mode: 'dry_run', timeout_s: 1 })).toMatchObject({
        error: { type: 'timeout' },
        output: '',
      });
    });

    test.runIf(options.generation === 'K')('it is not traced', async () => {
      await host.run(setMark('x'), DIFF);
      expect(host.events('finished').at(-1).traced).toBeUndefined();
    });
  });

  describe('the document', () => {
    const change = (document) => host.run(`print("ran")\n${setMark('new')}`, { mode: 'modify', document });

    test('is known by its path, in any case', async () => {
      await host.set({ documents: [{ title: 'Türen', path: 'D:\\Türen.rvt' }] });
      expect((await change({ title: 'Other', path: 'd:/TÜREN.rvt' })).decision).toBe('committed');
    });

    test.each([
      ['a copy elsewhere', [{ title: 'Clinic', path: 'E:\\Ausgabe ü\\Clinic.rvt' }], CLINIC, 'document_changed'],
      ['an unsaved namesake', [{ title: 'Clinic', path: '' }], CLINIC, 'document_changed'],
      ['another unsaved one', [{ title: 'Tower', path: '' }], { title: 'Clinic', path: '' }, 'document_changed'],
    ])('is not %s', async (_, documents, wanted, type) => {
      await host.set({ documents });
      const response = await change(wanted);
      expect(response).toMatchObject({ status: 'not_run', output: '', error: { type } });
      expect(response.error.message).toContain(documents[0].path);
      expect(await resultOf(READ_MARK)).toBe('D-412877');
    });

    test('is not one of two unsaved twins, or none at all', async () => {
      const twin = { title: 'Twin', path: '' };
      await host.set({ documents: [twin, { ...twin }] });
      expect((await change(twin)).error.type).toBe('ambiguous_document');
      await host.set({ documents: [] });
      expect((await host.run('pass', { document: CLINIC })).error.type).toBe('document_changed');
    });

    test('a script cannot pass its own failure off as a refusal', async () => {
      const { status } = await host.run('raise type("document_changed", (Exception,), {})("x")');
      expect(status).toBe('error');
    });
  });

  describe('features', () => {
    test('state is kept', async () => {
      const [file, earlier_file] = ['now', 'earlier'].map((name) => path.join(process.env.PYREVIT_TUI_HOME, name));
      const features = { session: { name: 's', file, earlier_file, max_bytes: 1000, keep: true } };
      const script = `state["a"] = state.get("a", "") + u"ü'"\nresult = state["a"]`;
      await resultOf(script, { features });
      expect(await resultOf(script, { features })).toBe("ü'ü'");
    });
  });

  describe('a workshared model', () => {
    const rollback = async () =>
      (await host.run('pass', { features: { witness: 'req-0123456789ab' } })).extras?.rollback;
    const RECORDED = { mode: 'modify', features: { record: { ...DIFF.features.record, is_thorough: false } } };

    test('keeps what a plain dry run changed', async () => {
      await open({ workshared: true });
      expect((await host.plain(setMark('kept'), { mode: 'dry_run' })).decision).toBe('rolled_back');
      expect(await resultOf(READ_MARK)).toBe('kept');
    });

    test('is not previewed, unless it is detached or a person allowed it', async () => {
      const document = await open({ workshared: true });
      const preview = (more) => host.run(setMark('x'), { mode: 'dry_run', ...more });
      expect(await preview({ previewsAllowedIn: [CLINIC.path] })).toMatchObject({
        status: 'not_run',
        error: { type: 'preview_unsafe' },
        extras: { workshared: { path: document.path } },
      });
      expect(await resultOf(READ_MARK)).toBe('D-412877');
      expect((await preview({ previewsAllowedIn: [document.path] })).status).toBe('ok');
      await open({ workshared: true, detached: true });
      expect((await preview()).status).toBe('ok');
    });

    test('cannot be changed by a query', async () => {
      await open({ workshared: true });
      expect((await host.run(setMark('x'))).error.type).toBe('InvalidOperationException');
      expect(await resultOf(READ_MARK)).toBe('D-412877');
    });

    test.each([
      ['modified', setMark('a') + setMark('b'), [{ id: 412877, category: 'Doors', change: 'modified' }]],
      ['deleted', inTransaction('doc.Delete(door.Id)'), [{ id: 412877, change: 'deleted' }]],
      ['added', inTransaction('DB.FamilyInstance.Create(doc)') + setMark('a'), [{}, { id: 500001, change: 'added' }]],
    ])('what a failed run %s is found to be still there', async (_, script, expected) => {
      await open({ workshared: true });
      expect((await host.run(`${script}1 // 0`, RECORDED)).extras.rollback).toEqual({ outcome: 'unchecked' });
      expect(await rollback()).toMatchObject({ outcome: 'survived', elements: expected });
      expect(await leftovers()).toEqual([]);
    });

    test.each([
      ['was set to what it had been', setMark('D-412877'), RECORDED],
      ['was not read beforehand', setMark('a'), { mode: 'modify' }],
    ])('a value that %s proves nothing, and its element is named', async (_, script, more) => {
      await open({ workshared: true });
      await host.run(`${script}1 // 0`, more);
      expect(await rollback()).toMatchObject({ outcome: 'unchecked', elements: [{ id: 412877 }] });
    });

    test('a commit that the script itself rolled back clears none after it', async () => {
      const tried = `g = DB.TransactionGroup(doc, "Try")\ng.Start()\n${inTransaction('DB.FamilyInstance.Create(doc)')}g.RollBack()\n`;
      for (const [mark, outcome] of [
        ['stays', 'survived'],
        ['D-412877', 'unchecked'],
      ]) {
        await open({ workshared: true });
        await host.run(`${tried}${setMark(mark)}1 // 0`, RECORDED);
        expect(await rollback()).toMatchObject({ outcome, elements: [{ id: 412877 }] });
      }
    });

    test('is guarded beside another model too', async () => {
      const documents = [{ title: `Plain ${++opened}` }, { title: `Shared ${opened}`, workshared: true }];
      await host.set({ documents });
      const inShared = (script) => `doc = [each for each in app.Documents if each.IsWorkshared][0]\n${script}`;
      for (const mode of ['query', 'dry_run'])
        expect((await host.run(inShared(setMark('x')), { mode })).error.type).toBe('InvalidOperationException');
      expect(await resultOf(inShared(READ_MARK))).toBe('D-412877');
      await host.run(`${setMark('x')}${inShared('1 // 0')}`, RECORDED);
      expect(await rollback()).toEqual({ outcome: 'held' });
      const failed = await host.run(inShared(`${inTransaction('doc.Delete(door.Id)')}1 // 0`), RECORDED);
      expect(failed.extras.rollback).toEqual({ outcome: 'unchecked' });
      expect(await rollback()).toMatchObject({ outcome: 'survived', elements: [{ document: documents[1].title }] });
    });

    test('a query may try a transaction that it rolls back, whatever its comments say', async () => {
      await open({ workshared: true });
      const tried = `# ensure there is no Commit\n${setMark('x').replace('Commit', 'RollBack')}`;
      expect((await host.run(tried)).error).toBeNull();
      const hidden = setMark('x').replace('t.Commit()', 'getattr(t, "Commit")()');
      expect((await host.run(hidden)).error.type).toBe('InvalidOperationException');
    });

    test('nor can a module of the caller commit in a query', async () => {
      await open({ workshared: true });
      const workspace = path.dirname(
        sandbox.write('modules/marks.py', `def mark(doc, DB):\n${setMark('x').replace(/^/gm, ' ')}`),
      );
      const script = 'import sys\nsys.path.append(inputs["from"])\nimport marks\nmarks.mark(doc, DB)';
      const { error } = await host.run(script, { workspace, inputs: { from: workspace } });
      expect([error.type, await resultOf(READ_MARK)]).toEqual(['InvalidOperationException', 'D-412877']);
    });

    test('a rollback that held is seen to have', async () => {
      await open({ workshared: true });
      await host.run(setMark('borrowed'), { mode: 'modify' });
      await host.run(`${setMark('a')}${setMark('b')}1 // 0`, { mode: 'modify' });
      expect(await rollback()).toEqual({ outcome: 'held' });
      expect(await rollback()).toBeUndefined();
    });
  });
});
