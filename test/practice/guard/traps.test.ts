import { describe, expect, test } from 'vitest';
import { py, readComment, setComment, sharedHost } from '../support.ts';

describe('--workshared', () => {
  const host = sharedHost(() => ({ policy: 'auto', flags: ['--workshared'] }));
  const preview = (script: string) => host.run(script, { mode: 'dry_run' });

  test('a dry run that borrows reports a rollback and keeps its change, and the next one on that element does not', async () => {
    expect((await host.call('get_context')).document.is_workshared).toBe(true);
    const status = py`result = DB.WorksharingUtils.GetCheckoutStatus(doc, walls[0].Id)`;
    expect(await host.query(status)).toBe('NotOwned');
    expect(await preview(setComment('first'))).toMatchObject({ status: 'ok', decision: 'rolled_back' });
    expect([await readComment(host), await host.query(status)]).toEqual(['first', 'OwnedByCurrentUser']);
    await preview(setComment('second'));
    expect(await readComment(host)).toBe('first');
  });

  test('a failed run keeps what it borrowed, and a leftover deletion is noticed', async () => {
    const before = await host.query(py`result = len(doors)`);
    const script = py`
      with revit.Transaction('Delete'): doc.Delete(doors[0].Id)
      1 / 0`;
    expect(await host.run(script, { mode: 'modify' })).toMatchObject({ decision: 'rollback_incomplete' });
    expect(await host.query(py`result = len(doors)`)).toBe(before - 1);
  });

  test("a new element borrows nothing, and a transaction's own rollback works", async () => {
    const script = py`
      with revit.Transaction('Add'): DB.Level.Create(doc, 99)
      with revit.DryTransaction('Try'): comments(rooms[0]).Set('x')`;
    expect((await preview(script)).decision).toBe('rolled_back');
    expect(await host.query(py`result = [len(levels), comments(rooms[0]).AsString()]`)).toEqual([3, null]);
  });

  test('a detached copy rolls a group back', async () => {
    const script = py`
      import shutil
      options = DB.OpenOptions()
      options.DetachFromCentralOption = DB.DetachFromCentralOption.DetachAndPreserveWorksets
      copy = app.OpenDocumentFile(DB.FilePath(shutil.copyfile(doc.PathName, inputs['path'])), options)
      wall = DB.FilteredElementCollector(copy).OfClass(DB.Wall).FirstElement()
      with DB.TransactionGroup(copy, 'Preview') as group:
          group.Start()
          with revit.Transaction('Set', copy): comments(wall).Set('x')
      result = [copy.IsWorkshared, copy.IsDetached, comments(wall).AsString()]`;
    const { result } = await host.run(script, { inputs: { path: host.sandbox.write('copy.ifc', '') } });
    expect(result).toEqual([true, true, null]);
  });

  test('by default an f-string runs, and the reply says that it would not on 2.7', async () => {
    const warnings = [expect.stringContaining('IronPython 2.7 does not take an f-string')];
    expect(await host.run("result = f'{1}'")).toMatchObject({ result: '1', warnings });
    expect((await host.run("result = f'{1}'", { engine: 'cpython' })).warnings).toEqual([]);
    expect((await host.call('get_context')).scripting.default_python).toMatch(/^3\.4 syntax on CPython 3\.14/);
  });
});

describe('--python=2.7', () => {
  const host = sharedHost(() => ({ flags: ['--python=2.7'] }));

  test.each([
    ["a = 1\nresult = f'{a}'\ndef f(a: int): pass", 'SyntaxError', /f-string.*annotation.*line 2/],
    ['from pathlib import Path', 'ImportError', /pathlib/],
    ["open('a.txt', encoding='utf8')", 'TypeError', /encoding/],
    ["print 'a'", 'NotSimulatedError', /only Python 2/],
  ])('refuses %j', async (script, type, message) => {
    expect((await host.run(script)).error).toMatchObject({ type, message: expect.stringMatching(message) });
  });

  test('divides whole numbers as 2.7 does, and leaves CPython alone', async () => {
    const script = py`result = [7 / 2, 7.0 / 2, (DB.XYZ(1, 0, 0) / 2).X, __revit__.Application.Username]`;
    expect(await host.query(script)).toEqual([3, 3.5, 0.5, 'practice']);
    expect(await host.query('from __future__ import division\nresult = [7 / 2, unicode(1)]')).toEqual([3.5, '1']);
    expect(await host.query("result = f'{7 / 2}'", { engine: 'cpython' })).toBe('3.5');
  });
});
