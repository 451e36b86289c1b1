import { expect, test } from 'vitest';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();
const preview = (script: string) => host.query(script, { mode: 'dry_run' });
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

/** A wall 20 by 10 feet, from a new level at 100 feet, with another at 112. `steps` run in the transaction. */
const onNewWall = (steps: string) =>
  preview(
    `${py`
    size = lambda name, element=None: (element or wall).LookupParameter(name).AsDouble()
    put = lambda name, value: wall.LookupParameter(name).Set(value)
    kind = DB.Structure.StructuralType.NonStructural
    place = lambda: doc.Create.NewFamilyInstance(DB.XYZ(5, 0, 100), doors[0].Symbol, wall, base, kind)
    with revit.Transaction('Edit'):
        base, top = DB.Level.Create(doc, 100), DB.Level.Create(doc, 112)
        wall = DB.Wall.Create(doc, DB.Line.CreateBound(DB.XYZ(0, 0, 0), DB.XYZ(20, 0, 0)), base.Id, False)
        result = []`}${steps}`,
  );

test("a wall's height and area follow its top constraint, its offsets and both levels", async () => {
  const heights = await onNewWall(`
    note = lambda: result.append(size('Unconnected Height'))
    put('Top Constraint', top.Id); note()
    put('Top Offset', -1.0); note()
    put('Base Offset', 2.0); note()
    top.Elevation = 115; note()
    base.Elevation = 101; note()
    DB.ElementTransformUtils.MoveElement(doc, wall.Id, DB.XYZ(0, 0, 3)); note()
    result += [size('Top Offset'), size('Area')]`);
  expect(heights).toEqual(near([12, 11, 9, 12, 11, 11, 2, 220]));
});

test("a constrained wall's height is read-only, until its top level goes", async () => {
  const states = await onNewWall(`
    note = lambda: result.append([wall.LookupParameter('Top Constraint').AsValueString(), wall.LookupParameter('Unconnected Height').IsReadOnly])
    top.Name = 'Top'
    note(); put('Top Constraint', top.Id); note()
    try: put('Unconnected Height', 5.0)
    except Exception as error: result.append(str(error))
    doc.Delete(top.Id); note()`);
  const free = ['Unconnected', false];
  expect(states).toEqual([free, ['Up to level: Top', true], 'The parameter is read-only.', free]);
});

test("placing, resizing and deleting a door changes its wall's area and volume, and its head height", async () => {
  const sizes = await onNewWall(`
    door = place()
    door.Symbol = door.Symbol.Duplicate('Test')
    door.Symbol.LookupParameter('Width').Set(3.0)
    door.Symbol.LookupParameter('Height').Set(8.0)
    result = [size('Area'), size('Volume') / wall.Width, size('Head Height', door)]
    doc.Delete(door.Id)
    result.append(size('Area'))`);
  expect(sizes).toEqual(near([176, 176, 8, 200]));
});

test('a retyped floor keeps its area, and has the volume of its new thickness', async () => {
  const script = py`
    floor = placed(BIC.OST_Floors)[0]
    size = lambda name: floor.LookupParameter(name).AsDouble()
    area = size('Area')
    with revit.Transaction('Retype'): floor.ChangeTypeId(floor.FloorType.Duplicate('Other').Id)
    result = [size('Area') / area, size('Volume') / area / floor.FloorType.LookupParameter('Default Thickness').AsDouble()]`;
  expect(await preview(script)).toEqual(near([1, 1]));
});

test('the rooms beside a door that was placed or moved are found again', async () => {
  const rooms = await onNewWall(`
    door = next(each for each in doors if each.get_ToRoom(doc.Phases[0]))
    DB.ElementTransformUtils.MoveElement(doc, door.Host.Id, DB.XYZ(500, 0, 0))
    result = [each.get_ToRoom(doc.Phases[0]) for each in (place(), door)]`);
  expect(rooms).toEqual([null, null]);
});
