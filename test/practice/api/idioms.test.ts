import { expect, test } from 'vitest';
import { ifcText } from '../ifc/models.ts';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();
const errorOf = async (script: string, engine = 'ironpython') =>
  (await host.run(script, { mode: 'dry_run', engine })).error;

test('deleting while a collector is read fails, as in Revit, and deleting from its list does not', async () => {
  const script = (wrap: string) => py`
    with revit.Transaction('Delete'):
        for door in ${wrap}(collect().OfCategory(BIC.OST_Doors).WhereElementIsNotElementType()): doc.Delete(door.Id)`;
  expect((await errorOf(script('iter'))).message).toContain('The iterator cannot proceed');
  expect(await errorOf(script('list'))).toBeFalsy();
});

test('LINQ works only on IronPython, and only in the run that imports it', async () => {
  const script = py`
    import clr, System
    clr.AddReference('System.Core')
    clr.ImportExtensions(System.Linq)
    found = collect().OfClass(DB.Level).Where(lambda level: level.Elevation > 0).OrderByDescending(lambda level: level.Elevation)
    result = [found.Select(lambda level: level.Name).ToList(), found.Count(), found.ToList().First().Name, found.FirstOrDefault(lambda level: False)]`;
  expect(await host.query(script, { engine: 'ironpython' })).toEqual([['Level 3', 'Level 2'], 2, 'Level 3', null]);
  expect((await errorOf(py`collect().OfClass(DB.Level).First()`)).type).toBe('AttributeError');
  expect((await errorOf(script, 'cpython')).type).toBe('AttributeError');
});

test('import * brings the namespaces too', async () => {
  const script = 'from Autodesk.Revit.DB import *\nresult = str(Structure.StructuralType.Beam)';
  expect(await host.query(script)).toBe('Beam');
});

test.each([
  ['from System import String\nString.IsNullOrEmpty("")', 'cpython', 'NotSimulatedError'],
  ['doc.Title.Contains("a")', 'ironpython', 'NotSimulatedError'],
  ['doc.Title.Contains("a")', 'cpython', 'AttributeError'],
  ['doc.Title.Name', 'ironpython', 'AttributeError'],
])('.NET members of text are told from names that do not exist: %s on %s', async (script, engine, type) => {
  expect(await errorOf(script, engine)).toMatchObject({ type, traceback: expect.stringContaining('<agent-script>') });
});

test('a text rule on an id, and a choice that the file lacks, are not answered with nothing or 0', async () => {
  const rule = py`
    rule = DB.ParameterFilterRuleFactory.CreateEqualsRule(DB.ElementId(BIP.ELEM_FAMILY_PARAM), 'Basic Wall')
    collect().WherePasses(DB.ElementParameterFilter(rule)).ToElements()`;
  expect((await errorOf(rule)).type).toBe('NotSimulatedError');
  const file = host.sandbox.write('bare.ifc', ifcText("#10=IFCWALL('',$,'W',$,$,#7,$,$,$);"));
  const flag = py`
    wall = DB.FilteredElementCollector(app.OpenDocumentFile(${JSON.stringify(file)})).OfClass(DB.Wall).FirstElement()
    wall.get_Parameter(BIP.WALL_ATTR_ROOM_BOUNDING).AsInteger()`;
  expect((await errorOf(flag)).message).toContain('"Room Bounding" of element');
});

test("a wall type's Function is shown by name", async () => {
  const script = py`result = sorted({(str(w.WallType.Function), w.WallType.LookupParameter('Function').AsValueString()) for w in walls})`;
  expect(await host.query(script)).toEqual([
    ['Exterior', 'Exterior'],
    ['Interior', 'Interior'],
  ]);
});

test("pyRevit's selection takes elements or ids", async () => {
  const script = py`
    revit.get_selection().set_to([doors[0], doors[1].Id])
    result = list(uidoc.Selection.GetElementIds()) == [doors[0].Id, doors[1].Id]`;
  expect(await host.query(script)).toBe(true);
});

test('a take-off that skips a size which the file lacks gets a warning', async () => {
  const { warnings } = await host.run(py`result = doors[0].get_Parameter(BIP.HOST_AREA_COMPUTED).HasValue`);
  expect(warnings).toEqual([expect.stringContaining('Area of Doors')]);
});

test("pyRevit's output window and logger print, and its forms are cancelled", async () => {
  const { result, output, dialogs } = await host.run(py`
    from pyrevit import forms, script
    script.get_output().print_table([[1, 2]], columns=['a', 'b'])
    script.get_logger().warning('%d left', 3)
    with forms.ProgressBar() as bar: bar.update_progress(1, 2)
    result = [forms.ask_for_string(prompt='Name?'), forms.SelectFromList.show(['a'], title='Which?')]
    result.append(len(uidoc.Selection.PickObjects(UI.Selection.ObjectType.Element)) == len(revit.get_selection()))`);
  expect(result).toEqual([null, null, true]);
  expect(output).toBe('| a | b |\n| --- | --- |\n| 1 | 2 |\nWARNING: 3 left\n');
  expect(dialogs.map(({ message }) => message)).toEqual(['Name?', 'Which?']);
});

test("a sheet's centre is worked out from its outline", async () => {
  const { result } = await host.run('c = (DB.UV(1, 2) + 2 * DB.UV(2, 3) - DB.UV(1, 0)) / 2\nresult = [c.U, c.V]');
  expect(result).toEqual([2, 4]);
});
