import { expect, test } from 'vitest';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();
const preview = (script: string) => host.query(script, { mode: 'dry_run' });
const near = (values: number[]) => values.map((value) => expect.closeTo(value, 4));

test('"Set the Comments of the selected walls"', async () => {
  const script = `
t = DB.Transaction(doc, "Set comments")
t.Start()
for element_id in uidoc.Selection.GetElementIds():
    doc.GetElement(element_id).get_Parameter(DB.BuiltInParameter.ALL_MODEL_INSTANCE_COMMENTS).Set(inputs["text"])
t.Commit()`;
  const { changes } = await host.run(script, { mode: 'modify', inputs: { text: 'Check fire rating' } });
  expect(changes.by_category).toEqual({ Walls: 3 });
  const commented = await host.query(
    py`result = [w.Id for w in walls if comments(w).AsString() == 'Check fire rating']`,
  );
  expect(commented).toEqual((await host.call('get_context')).selection.ids);
});

test('Set gives False for the wrong storage type, and refuses a number that is not finite', async () => {
  const script = py`
    height = walls[0].get_Parameter(BIP.WALL_USER_HEIGHT_PARAM)
    with revit.Transaction('Set'):
        result = [comments(walls[0]).Set(1), height.Set('9'), height.Set(9), height.AsDouble(), height.SetValueString('3048'), height.AsDouble()]
        try: height.Set(float('nan'))
        except Exception as error: result.append(type(error).__name__)`;
  expect(await preview(script)).toEqual([false, false, true, 9, true, expect.closeTo(10), 'ArgumentException']);
});

test('a new wall on a new level has the size that it was given', async () => {
  const [name, box, quantities, width] = await preview(py`
    with revit.Transaction('Build'):
        level = DB.Level.Create(doc, 50)
        line = DB.Line.CreateBound(DB.XYZ(0, 100, 0), DB.XYZ(20, 100, 0))
        wall = DB.Wall.Create(doc, line, walls[0].GetTypeId(), level.Id, 10, 1, False, False)
    box = wall.get_BoundingBox(None)
    sizes = [wall.get_Parameter(p).AsDouble() for p in (BIP.CURVE_ELEM_LENGTH, BIP.HOST_AREA_COMPUTED, BIP.HOST_VOLUME_COMPUTED)]
    result = [level.Name, [box.Min, box.Max], sizes, wall.Width]`);
  expect(name).toBe('Level 4');
  expect(box).toEqual([near([0, 100 - width / 2, 51]), near([20, 100 + width / 2, 61])]);
  expect(quantities).toEqual(near([20, 200, 200 * width]));
});

test('a wall drawn over another is warned of once', async () => {
  const script = py`
    with revit.Transaction('Build'):
        for a, b in ((0, 10), (15, 5), (15, 25)):
            DB.Wall.Create(doc, DB.Line.CreateBound(DB.XYZ(a, 200, 0), DB.XYZ(b, 200, 0)), levels[0].Id, False)`;
  expect((await host.run(script, { mode: 'dry_run' })).failures).toMatchObject([
    { description: 'Highlighted walls overlap.' },
  ]);
});

test('a moved wall carries its doors, a door slides only along its wall, and a level lifts what is on it', async () => {
  const [carried, slid, along, lifted] = await preview(py`
    door = doors[0]
    def shift(change):
        before = door.get_BoundingBox(None).Min, door.Location.Point
        with revit.Transaction('Move'): change()
        moved = door.Location.Point - before[1]
        assert moved.IsAlmostEqualTo(door.get_BoundingBox(None).Min - before[0], 1e-6)
        return moved
    level = doc.GetElement(door.LevelId)
    result = [
        shift(lambda: DB.ElementTransformUtils.MoveElements(doc, List[DB.ElementId]([door.Host.Id, door.Id]), DB.XYZ(1, 2, 0))),
        shift(lambda: door.Location.Move(door.Host.Location.Curve.Direction + door.Host.Location.Curve.Direction.CrossProduct(DB.XYZ.BasisZ))),
        door.Host.Location.Curve.Direction,
        shift(lambda: setattr(level, 'Elevation', level.Elevation + 3)),
    ]`);
  expect([carried, slid, lifted]).toEqual([near([1, 2, 0]), near(along), near([0, 0, 3])]);
});

test('a quarter turn swaps the sides of a bounding box, and any other widens it', async () => {
  const script = (angle: string) => py`
    import math
    size = lambda: walls[0].get_BoundingBox(None).Max - walls[0].get_BoundingBox(None).Min
    before = size()
    with revit.Transaction('Turn'):
        DB.ElementTransformUtils.RotateElement(doc, walls[0].Id, DB.Line.CreateUnbound(DB.XYZ.Zero, DB.XYZ.BasisZ), ${angle})
    result = [before, size()]`;
  const [[x, y, z], after] = await preview(script('math.pi / 2'));
  expect(after).toEqual(near([y, x, z]));
  expect((await preview(script('math.pi / 4')))[1]).toEqual(near([(x + y) / Math.SQRT2, (x + y) / Math.SQRT2, z]));
});

test('retyping changes the name, the type parameters and the size', async () => {
  const script = py`
    wall, other = walls[0], next(w.WallType for w in walls if w.Width != walls[0].Width)
    door, wide = (next(d for d in doors if d.Name.startswith(size)) for size in ('900', '1600'))
    diagonal = lambda e: e.get_BoundingBox(None).Max.DistanceTo(e.get_BoundingBox(None).Min)
    with revit.Transaction('Retype'):
        wall.ChangeTypeId(other.Id)
        door.Symbol = wide.Symbol
    area, volume = (wall.get_Parameter(p).AsDouble() for p in (BIP.HOST_AREA_COMPUTED, BIP.HOST_VOLUME_COMPUTED))
    result = [wall.Name == other.Name, wall.LookupParameter('Type').AsElementId() == other.Id, volume / area - other.Width, diagonal(door) - diagonal(wide)]`;
  expect(await preview(script)).toEqual([true, true, ...near([0, 0])]);
});

test('deleting a wall deletes what it hosts, and the deleted cannot be read', async () => {
  const script = py`
    door, door_id = doors[0], doors[0].Id
    with revit.Transaction('Delete'): gone = doc.Delete(door.Host.Id)
    result = [door_id in gone, doc.GetElement(door_id), door.IsValidObject]
    door.Name`;
  expect(await host.run(script, { mode: 'dry_run' })).toMatchObject({ error: { type: 'InvalidObjectException' } });
  expect(await preview(script.replace(/door\.Name$/, ''))).toEqual([true, null, false]);
});

test('renaming reaches instances, and a room is named by its name and number', async () => {
  const script = py`
    with revit.Transaction('Rename'):
        doors[0].Symbol.Name = 'Дверь'
        rooms[0].Name, rooms[0].Number = 'Studio', '7a'
        copy = walls[0].WallType.Duplicate('Copy')
    result = [doors[0].Name, rooms[0].Name, copy.Name, copy.Width == walls[0].Width]`;
  expect(await preview(script)).toEqual(['Дверь', 'Studio 7a', 'Copy', true]);
});

test.each([
  ["levels[0].Name = 'Level 2'", 'ArgumentException'],
  ["levels[0].Name = 'A:B'", 'ArgumentException'],
  ["walls[0].Name = 'Mine'", 'InvalidOperationException'],
  ['walls[0].ChangeTypeId(doors[0].GetTypeId())', 'ArgumentException'],
  ['walls[0].Pinned = True; walls[0].Location.Move(DB.XYZ.BasisX)', 'InvalidOperationException'],
  ['doc.Delete(doc.ActiveView.Id)', 'ArgumentException'],
  ["DB.Transaction(doc, 'Second').Start()", 'InvalidOperationException'],
  ["DB.TransactionGroup(doc, 'Inside').Start()", 'InvalidOperationException'],
  [
    'DB.Wall.Create(doc, walls[0].Location.Curve, walls[0].GetTypeId(), levels[0].Id, 0, 0, False, False)',
    'ArgumentOutOfRangeException',
  ],
  ['walls[0].get_Parameter(BIP.WALL_USER_HEIGHT_PARAM).Set(-1.0)', 'revit_failure'],
  ['doors[0].get_Parameter(BIP.FAMILY_LEVEL_PARAM).Set(levels[1].Id)', 'NotSimulatedError'],
  ['doors[0].Symbol.get_Parameter(BIP.DOOR_WIDTH).Set(9.0); doors[0].get_BoundingBox(None)', 'NotSimulatedError'],
])('in a transaction, %s is refused', async (line, type) => {
  expect((await host.run(py`with revit.Transaction('Try'): ${line}`, { mode: 'dry_run' })).error.type).toBe(type);
});

test('sub-transactions and nested groups roll back their own part only', async () => {
  const script = py`
    read = lambda: [comments(room).AsString() for room in rooms[:3]]
    outer, inner = DB.TransactionGroup(doc, 'Outer'), DB.TransactionGroup(doc, 'Inner')
    outer.Start()
    with revit.Transaction('First'):
        comments(rooms[0]).Set('a')
        with DB.SubTransaction(doc) as sub:
            sub.Start()
            comments(rooms[1]).Set('b')
    inner.Start()
    with revit.Transaction('Second'): comments(rooms[2]).Set('c')
    result = [read(), inner.RollBack(), outer.Assimilate(), read(), sub.GetStatus()]`;
  expect(await preview(script)).toEqual([['a', null, 'c'], 'RolledBack', 'Committed', ['a', null, null], 'RolledBack']);
});

test('DocumentChanged tells a handler of each commit, and keeps it from changing the model', async () => {
  const script = py`
    seen = []
    def handler(sender, args):
        seen.append([args.Operation, args.GetTransactionNames(), args.GetAddedElementIds().Count, args.GetModifiedElementIds(), args.GetDeletedElementIds()])
        DB.Transaction(args.GetDocument(), 'Forbidden').Start()
    ids = [[rooms[0].Id, doors[0].Host.Id], [doors[0].Id]]
    app.DocumentChanged += handler
    with revit.Transaction('Mixed'):
        DB.Level.Create(doc, 77), comments(rooms[0]).Set('x'), doc.Delete(doors[0].Id)
    app.DocumentChanged -= handler
    with revit.Transaction('Unseen'): comments(rooms[1]).Set('x')
    result = [seen, ids]`;
  const { result, warnings } = await host.run(script, { mode: 'dry_run' });
  expect(result[0]).toEqual([['TransactionCommitted', ['Mixed'], 1, ...result[1]]]);
  expect(warnings).toEqual([expect.stringContaining('read-only')]);
});

test('overrides and hiding are changes to the view', async () => {
  const script = py`
    view, visible = doc.ActiveView, lambda: DB.FilteredElementCollector(doc, view.Id).OfClass(DB.Wall).GetElementCount()
    before = visible()
    with revit.Transaction('Colour'):
        view.SetElementOverrides(walls[0].Id, DB.OverrideGraphicSettings().SetProjectionLineColor(DB.Color(1, 2, 3)))
        view.HideElements(List[DB.ElementId]([walls[1].Id]))
    overrides = view.GetElementOverrides(walls[0].Id)
    result = [overrides.ProjectionLineColor.Green, overrides.CutLineColor.IsValid, before - visible(), walls[1].IsHidden(view)]`;
  expect(await host.run(script, { mode: 'dry_run' })).toMatchObject({
    result: [2, false, 1, true],
    changes: { by_category: { Views: 1 } },
  });
  expect(await host.query(py`result = walls[1].IsHidden(doc.ActiveView)`)).toBe(false);
});

test('a view goes on one sheet only, and a rolled-back view does not stay active', async () => {
  const script = py`
    with revit.Transaction('Sheet'):
        plan = DB.ViewPlan.Create(doc, doc.ActiveView.GetTypeId(), levels[0].Id)
        sheet = DB.ViewSheet.Create(doc, DB.ElementId.InvalidElementId)
        DB.Viewport.Create(doc, sheet.Id, plan.Id, DB.XYZ.Zero)
    uidoc.ActiveView = plan
    result = [plan.Id in sheet.GetAllPlacedViews(), DB.Viewport.CanAddViewToSheet(doc, sheet.Id, plan.Id), plan.Name == 'Level 1']`;
  expect(await preview(script)).toEqual([true, false, false]);
  expect((await host.call('get_context')).active_view.name).toBe('Level 1');
});

test('an L-shaped floor has its area, and a placed door sits in its wall', async () => {
  const script = py`
    points = [DB.XYZ(x, y + 300, 0) for x, y in [(0, 0), (0, 20), (10, 20), (10, 10), (20, 10), (20, 0)]]
    sides = List[DB.Curve](DB.Line.CreateBound(a, b) for a, b in zip(points, points[1:] + points[:1]))
    with revit.Transaction('Build'):
        floor = DB.Floor.Create(doc, List[DB.CurveLoop]([DB.CurveLoop.Create(sides)]), doc.GetDefaultElementTypeId(DB.ElementTypeGroup.FloorType), levels[0].Id)
        wall = DB.Wall.Create(doc, sides[0], levels[0].Id, False)
        door = doc.Create.NewFamilyInstance(DB.XYZ(3, 305, 0), doors[0].Symbol, wall, levels[0], DB.Structure.StructuralType.NonStructural)
    box = door.get_BoundingBox(None)
    result = [floor.LookupParameter('Area').AsDouble(), door.Location.Point, (box.Min.Y + box.Max.Y) / 2]`;
  expect(await preview(script)).toEqual([expect.closeTo(300), near([0, 305, 0]), expect.closeTo(305)]);
});

test('reading the size of a room after walls have changed carries a warning', async () => {
  const script = py`
    with revit.Transaction('Move'): walls[0].Location.Move(DB.XYZ.BasisY)
    result = rooms[0].Area`;
  expect((await host.run(script, { mode: 'dry_run' })).warnings.join()).toContain('sizes of rooms');
  expect((await host.run(py`result = rooms[0].Area`)).warnings.join()).not.toContain('sizes of rooms');
});
