import { copyFileSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { packagePath } from '../../../src/platform/paths.ts';
import { py, readComment, setComment, sharedHost } from '../support.ts';

const sample = packagePath('samples', 'sample-building.ifc');
const copyAs = (sandbox, name: string) => {
  copyFileSync(sample, path.join(sandbox.cwd, name));
  return path.join(sandbox.cwd, name);
};
const host = sharedHost((sandbox) => ({ policy: 'auto', models: [sample, copyAs(sandbox, 'Annex.ifc')] }));
const modify = { mode: 'modify' };

test('a query that changes the model fails and is rolled back', async () => {
  expect(await host.run(setComment('query'))).toMatchObject({
    status: 'error',
    decision: 'rolled_back',
    error: { type: 'query_modified_model' },
  });
  expect(await readComment(host)).not.toBe('query');
});

test('a dry run reports its change set and leaves nothing', async () => {
  const { changes, ...response } = await host.run(setComment('dry'), { mode: 'DRY_RUN' });
  expect(response).toMatchObject({ status: 'ok', decision: 'rolled_back', mode: 'dry_run', practice: true });
  expect(changes).toMatchObject({
    added_count: 0,
    modified_count: 1,
    transactions: ['Comment'],
    by_category: { Walls: 1 },
  });
  expect(changes.modified).toEqual([
    { id: expect.any(Number), category: 'Walls', name: expect.any(String), class: 'Wall' },
  ]);
  expect(await readComment(host)).not.toBe('dry');
});

test('a modify run under policy auto is kept, and one that changes nothing says so', async () => {
  expect(await host.run(setComment('kept'), modify)).toMatchObject({
    status: 'ok',
    decision: 'committed',
    approval: 'auto',
  });
  expect(await readComment(host)).toBe('kept');
  const again = await host.run(setComment('kept'), modify);
  expect(again).toMatchObject({ status: 'ok', decision: 'no_changes' });
  expect(again.approval).toBeUndefined();
});

test('a script error rolls back what the script had committed, and points at its own lines', async () => {
  const script = py`
    def fail():
        doc.Delete(walls[1].Id)
    with revit.Transaction('First'): comments(walls[0]).Set('lost')
    fail()`;
  const { error, decision } = await host.run(script, modify);
  expect([decision, error.type]).toEqual(['rolled_back', 'ModificationOutsideTransactionException']);
  expect(error.message).toContain('[.NET: Autodesk.Revit.Exceptions.ModificationOutsideTransactionException: ');
  expect(error.traceback.match(/File .*/g)).toEqual([
    'File "<agent-script>", line 5, in <module>',
    'File "<agent-script>", line 3, in fail',
  ]);
  expect(await readComment(host)).not.toBe('lost');
});

test.each(['Transaction', 'TransactionGroup'])('a %s left open fails the run, and the next run works', async (kind) => {
  const { error } = await host.run(py`t = DB.${kind}(doc, 'Open'); t.Start()`, modify);
  expect(error.type).toBe('transaction_left_open');
  expect(await host.query('result = doc.IsModifiable')).toBe(false);
});

test("an error inside an open transaction is reported as the script's own", async () => {
  const { error } = await host.run(
    py`DB.Transaction(doc, 'Open').Start(); comments(walls[0]).Set('open'); 1 / 0`,
    modify,
  );
  expect(error.type).toBe('ZeroDivisionError');
  expect(await readComment(host)).not.toBe('open');
});

test('changing another open document fails the run and rolls both back', async () => {
  const script = py`
    other = next(each for each in app.Documents if each != doc)
    for target in (doc, other):
        with revit.Transaction('Both', target): comments(target.GetElement(walls[0].Id)).Set('both')`;
  const { error, changes } = await host.run(script, modify);
  expect(error.type).toBe('other_document_modified');
  expect(changes.other_documents).toMatchObject([{ document: 'Annex', modified_count: 1, rolled_back: true }]);
  expect([await readComment(host), await readComment(host, { document: 'Annex' })]).not.toContain('both');
});

test('a run can name any open document by key, title or path, and has no uidoc in an inactive one', async () => {
  for (const document of ['doc-2', 'annex', path.join(host.sandbox.cwd, 'Annex.ifc')]) {
    expect(await host.run('result = [doc.Title, uidoc]', { document })).toMatchObject({
      result: ['Annex', null],
      document: 'Annex',
      document_key: 'doc-2',
    });
  }
  await expect(host.run('x = 1', { document: 'doc-99' })).rejects.toMatchObject({
    type: 'unknown_document',
    outcome: 'not_run',
  });
  await expect(host.run('x = 1', { document: 'Clinic' })).rejects.toMatchObject({ type: 'document_changed' });
});

test('a duplicate Mark is a warning that is reported, and the change stands', async () => {
  const script = py`
    with revit.Transaction('Marks'):
        for door in doors[:2]: door.get_Parameter(BIP.ALL_MODEL_MARK).Set('twin')
    result = [door.Id for door in doors[:2]]`;
  const { failures, result, status } = await host.run(script, { mode: 'dry_run' });
  expect(status).toBe('ok');
  expect(failures).toEqual([
    {
      severity: 'Warning',
      description: 'Elements have duplicate "Mark" values.',
      element_ids: result,
      transaction: 'Marks',
      document: 'sample-building',
    },
  ]);
});

test('an error-level failure rolls its transaction back and fails a script that did not raise', async () => {
  const script = py`
    door, t = doors[0], DB.Transaction(doc, 'Push')
    t.Start()
    door.Location.Move(door.Host.Location.Curve.Direction * 500)
    result = t.Commit()`;
  expect(await host.run(script, modify)).toMatchObject({
    result: 'RolledBack',
    decision: 'rolled_back',
    error: { type: 'revit_failure' },
    failures: [{ severity: 'Error' }],
  });
});

test("a script's own preprocessor can swallow warnings before the guard sees them", async () => {
  const script = py`
    class Swallow(DB.IFailuresPreprocessor):
        def PreprocessFailures(self, accessor):
            for failure in accessor.GetFailureMessages():
                print(failure.GetDescriptionText())
                accessor.DeleteWarning(failure)
            return DB.FailureProcessingResult.Continue
    t = DB.Transaction(doc, 'Marks')
    t.SetFailureHandlingOptions(t.GetFailureHandlingOptions().SetFailuresPreprocessor(Swallow()))
    t.Start()
    for room in rooms[:2]: room.Number = 'same'
    t.Commit()`;
  expect(await host.run(script, { mode: 'dry_run' })).toMatchObject({
    failures: [],
    output: 'Elements have duplicate "Number" values.\n',
  });
});

test('dialogs are dismissed and reported', async () => {
  const script = py`
    dialog = UI.TaskDialog('Title')
    dialog.MainInstruction = 'Second'
    result = [UI.TaskDialog.Show('Title', 'First'), dialog.Show()]`;
  expect(await host.run(script)).toMatchObject({
    result: ['Cancel', 'Cancel'],
    dialogs: [
      { message: 'First', dismissed: true },
      { message: 'Second', dismissed: true },
    ],
  });
});

test.each([
  ['doc.Save()', 'save', 'sample-building'],
  ["o = DB.SaveAsOptions(); o.OverwriteExistingFile = True; doc.SaveAs('copy.rvt', o)", 'save_as', 'sample-building'],
  [
    'doc.SynchronizeWithCentral(DB.TransactWithCentralOptions(), DB.SynchronizeWithCentralOptions())',
    'synchronize_with_central',
    'sample-building',
  ],
  ['doc.Close(False)', 'close', 'sample-building'],
  ["doc.Export('.', 'out', DB.IFCExportOptions())", 'file_export', null],
])('%s is blocked and reported', async (script, operation, document) => {
  expect(await host.run(script)).toMatchObject({
    blocked: [{ operation, document }],
    error: { type: 'InvalidOperationException' },
  });
});

test('a background document can be read and closed, and is closed for a script that does not', async () => {
  const file = copyAs(host.sandbox, 'Büro.ifc');
  const script = py`
    options = DB.OpenOptions()
    options.DetachFromCentralOption = DB.DetachFromCentralOption.DetachAndPreserveWorksets
    first = app.OpenDocumentFile(DB.ModelPathUtils.ConvertUserVisiblePathToModelPath(inputs['file']), options)
    count = DB.FilteredElementCollector(first).OfClass(DB.Wall).GetElementCount()
    result = [DB.BasicFileInfo.Extract(inputs['file']).IsWorkshared, count == len(walls), app.Documents.Size, first.ActiveView]
    first.Close(False)
    result.append(first.IsValidObject)
    app.OpenDocumentFile(inputs['file'])`;
  expect(await host.run(script, { inputs: { file } })).toMatchObject({
    result: [false, true, 3, null, false],
    closed_documents: ['Büro'],
  });
  expect((await host.call('get_context')).open_documents).toHaveLength(2);
});

test('changing a document that the run opened fails the run, and its file stays as it was', async () => {
  const file = copyAs(host.sandbox, 'Other.ifc');
  const script = py`
    other = app.OpenDocumentFile(inputs['file'])
    with revit.Transaction('Edit', other): other.Delete(walls[0].Id)
    try: other.Close(True)
    except Exception: pass`;
  expect(await host.run(script, { ...modify, inputs: { file } })).toMatchObject({
    error: { type: 'other_document_modified' },
    blocked: [{ operation: 'save', document: 'Other' }],
    changes: { other_documents: [{ document: 'Other', discarded_on_close: true }] },
  });
  expect(readFileSync(file).equals(readFileSync(sample))).toBe(true);
});

test.each([
  ['missing.ifc', undefined, 'FileArgumentNotFoundException'],
  ['notes.ifc', 'not a model', 'CorruptModelException'],
  ['model.rvt', 'anything', 'NotSimulatedError'],
])('opening %s raises in the script', async (name, content, type) => {
  const file = content ? host.sandbox.write(name, content) : path.join(host.sandbox.cwd, name);
  expect((await host.run("app.OpenDocumentFile(inputs['file'])", { inputs: { file } })).error.type).toBe(type);
});

test('a change set has exact counts and at most 50 samples', async () => {
  const script = py`
    with revit.Transaction('Levels'): made = [DB.Level.Create(doc, 100 + step) for step in range(61)]
    with revit.Transaction('Tidy'): doc.Delete(List[DB.ElementId]([made[0].Id, doors[0].Id]))`;
  const { changes } = await host.run(script, { mode: 'dry_run' });
  expect(changes).toMatchObject({
    added_count: 60,
    deleted_count: 1,
    by_category: { Levels: 60 },
    deleted: [expect.any(Number)],
  });
  expect(changes.added).toHaveLength(50);
});
