import { expect, test } from 'vitest';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();

test('"How many doors on Level 2 have no Mark?"', async () => {
  const script = `
from Autodesk.Revit.DB import *
import clr
clr.AddReference('RevitAPI')
level = next(l for l in FilteredElementCollector(doc).OfClass(Level) if l.Name == 'Level 2')
doors = FilteredElementCollector(doc).OfCategory(BuiltInCategory.OST_Doors).WhereElementIsNotElementType().ToElements()
result = len([d for d in doors if d.LevelId == level.Id and not d.get_Parameter(BuiltInParameter.ALL_MODEL_MARK).AsString()])`;
  expect(await host.query(script)).toBe(2);
});

test('a door leads to its type, family, host, level and category', async () => {
  const script = py`
    door = doors[0]
    symbol = doc.GetElement(door.GetTypeId())
    result = [
        door.Symbol.Id == symbol.Id, door.Name == DB.Element.Name.GetValue(symbol), symbol.FamilyName == symbol.Family.Name,
        symbol.Id in symbol.Family.GetFamilySymbolIds(), door.Id in door.Host.FindInserts(True, False, False, False),
        door.Category.Id == DB.ElementId(BIC.OST_Doors), door.Category.Id.IntegerValue == int(BIC.OST_Doors),
        doc.GetElement(door.UniqueId).Id == door.Id, isinstance(symbol, DB.ElementType), isinstance(door.Host, DB.HostObject),
        door.GetType().Name == 'FamilyInstance', door.Parameter[BIP.FAMILY_LEVEL_PARAM].AsElementId() == door.LevelId,
        symbol.get_Parameter(BIP.SYMBOL_NAME_PARAM).AsString() == door.Name, doc.GetElement(DB.ElementId(1)) is None,
    ]`;
  expect(await host.query(script)).toEqual(Array(14).fill(true));
});

test('values are in feet, and are displayed and converted in the units of the project', async () => {
  const script = py`
    width = next(door for door in doors if door.Name.startswith('900')).Symbol.get_Parameter(BIP.DOOR_WIDTH)
    result = [
        width.AsDouble(), DB.UnitUtils.ConvertFromInternalUnits(width.AsDouble(), width.GetUnitTypeId()), width.AsValueString(),
        width.Definition.GetDataType() == DB.SpecTypeId.Length, width.StorageType, width.AsString(), width.AsInteger(),
        DB.UnitUtils.Convert(1, DB.UnitTypeId.SquareMeters, DB.UnitTypeId.SquareFeet),
        rooms[0].get_Parameter(BIP.ROOM_AREA).AsValueString() == '%.2f m²' % (rooms[0].Area * 0.3048 ** 2),
    ]`;
  expect(await host.query(script)).toEqual([
    expect.closeTo(2.9528, 3),
    expect.closeTo(900),
    '900',
    true,
    'Double',
    null,
    0,
    expect.closeTo(10.7639, 3),
    true,
  ]);
});

test.each([
  ['DB.ElementLevelFilter(levels[1].Id)', 'e.LevelId == levels[1].Id'],
  [
    'DB.ElementMulticategoryFilter(List[BIC]([BIC.OST_Doors, BIC.OST_Rooms]))',
    "e.Category and e.Category.Name in ('Doors', 'Rooms')",
  ],
  ['DB.ElementCategoryFilter(BIC.OST_Walls, True)', "not e.Category or e.Category.Name != 'Walls'"],
  [
    'DB.LogicalOrFilter(DB.ElementClassFilter(DB.HostObject), DB.Architecture.RoomFilter())',
    'isinstance(e, (DB.HostObject, DB.SpatialElement))',
  ],
  ['DB.FamilyInstanceFilter(doc, doors[0].Symbol.Id)', 'e.GetTypeId() == doors[0].Symbol.Id'],
  [
    "DB.ElementParameterFilter(DB.ParameterFilterRuleFactory.CreateContainsRule(DB.ElementId(BIP.ROOM_NAME), 'MEETING'))",
    "isinstance(e, DB.SpatialElement) and 'Meeting' in e.Name",
  ],
  [
    'DB.ElementParameterFilter(DB.FilterDoubleRule(DB.ParameterValueProvider(DB.ElementId(BIP.CURVE_ELEM_LENGTH)), DB.FilterNumericGreater(), 30, 1e-6))',
    'isinstance(e, DB.Wall) and e.Location.Curve.Length > 30',
  ],
  [
    'DB.BoundingBoxIsInsideFilter(DB.Outline(DB.XYZ(-99, -99, -99), DB.XYZ(99, 99, 12)))',
    'e.get_BoundingBox(None) and e.get_BoundingBox(None).Max.Z <= 12',
  ],
])('%s finds what a loop finds', async (filter, condition) => {
  const [filtered, looped] = await host.query(py`
    everything = lambda: collect().WhereElementIsNotElementType()
    result = [everything().WherePasses(${filter}).ToElementIds(), [e.Id for e in everything() if ${condition}]]`);
  expect(filtered).toEqual(looped);
  expect(filtered.length).toBeGreaterThan(0);
});

test("a wall's materials add up to its volume and width", async () => {
  const [byMaterial, volume, byLayer, width] = await host.query(py`
    wall = walls[0]
    result = [
        sum(wall.GetMaterialVolume(each) for each in wall.GetMaterialIds(False)), wall.get_Parameter(BIP.HOST_VOLUME_COMPUTED).AsDouble(),
        sum(layer.Width for layer in wall.WallType.GetCompoundStructure().GetLayers()), wall.Width,
    ]`);
  expect([byMaterial, byLayer]).toEqual([expect.closeTo(volume), expect.closeTo(width)]);
  expect(volume).toBeGreaterThan(0);
});

test("a door's rooms need a phase on IronPython only", async () => {
  const byPhase = await host.query(py`result = [door.ToRoom[doc.Phases[0]] for door in doors]`);
  expect(await host.query(py`result = [door.ToRoom for door in doors]`, { engine: 'cpython' })).toEqual(byPhase);
  expect(byPhase).toContainEqual(expect.objectContaining({ class: 'Room' }));
  expect((await host.run(py`doors[0].ToRoom.Number`)).error.type).toBe('AttributeError');
});

test('a point finds its room, and none outside the building', async () => {
  const script = py`
    inside = [room.Location.Point + DB.XYZ.BasisZ for room in rooms]
    result = [[doc.GetRoomAtPoint(p).Id for p in inside] == [room.Id for room in rooms], rooms[0].IsPointInRoom(inside[1]), doc.GetRoomAtPoint(DB.XYZ(-99, 0, 1))]`;
  expect(await host.query(script)).toEqual([true, false, null]);
});

test('the older ways to iterate, look a parameter up and format a value work', async () => {
  const script = py`
    cursor, count = collect().OfClass(DB.Wall).GetElementIterator(), 0
    while cursor.MoveNext(): count += isinstance(cursor.Current, DB.Wall)
    result = [count == len(walls), rooms[0].ParametersMap['Number'].AsString() == rooms[0].Number, walls[0].get_Parameter(BIP.SCHEDULE_LEVEL_PARAM)]
    result.append(DB.UnitFormatUtils.Format(doc.GetUnits(), DB.SpecTypeId.Area, 100, False))`;
  expect(await host.query(script)).toEqual([true, true, null, '9.29 m²']);
});

test("pyRevit's own helpers parse lengths and slopes, and find levels", async () => {
  const script = py`
    from pyrevit.revit.units import parse_length, parse_slope
    from pyrevit.revit.db import query
    result = [*map(parse_length, ['3\'-6"', '-1\' 1/2"', '6 3/4"', '304.8mm', 2]), parse_slope('1:4'), parse_slope('45deg')]
    result += [query.find_level('Level 2').Elevation - levels[1].Elevation, len(query.get_elements_by_categories([BIC.OST_Doors]))]`;
  expect(await host.query(script)).toEqual(
    [3.5, -1.0417, 0.5625, 1, 2, 0.25, 1, 0, 25].map((value) => expect.closeTo(value, 3)),
  );
});

test.each([
  ['doc.WallTypes', 'AttributeError', "'Document' object has no attribute 'WallTypes'"],
  ['comments(walls[0]).Value', 'AttributeError', "'Parameter' object has no attribute 'Value'"],
  ['DB.Collector', 'AttributeError', "'Autodesk.Revit.DB' object has no attribute 'Collector'"],
  ['DB.Room', 'AttributeError', "no attribute 'Room'"],
  ['BIP.WALL_HEIGHT', 'AttributeError', "'BuiltInParameter' has no attribute 'WALL_HEIGHT'"],
  ['walls[0].Symbol', 'AttributeError', "'Wall' object has no attribute 'Symbol'"],
  ['walls[0].Width = 1', 'AttributeError', 'read-only'],
  ['walls[0].Mark = 1', 'AttributeError', "no attribute 'Mark'"],
  ['collect().OfClass(DB.Wall).ToElements().append(1)', 'AttributeError', 'append'],
  ['from Autodesk.Revit.DB import Roof', 'ImportError', 'Roof'],
  ['collect().OfClass(DB.Architecture.Room)', 'ArgumentException', "not in Revit's native object model"],
  ['collect().OfClass(DB.Category)', 'ArgumentException', 'not a subclass of Element'],
  ['collect().ToElements()', 'InvalidOperationException', 'does not have a filter'],
  ['len(collect().OfClass(DB.Wall))', 'TypeError', 'len()'],
  ['collect().OfCategory(walls[0].Category)', 'TypeError', 'expected BuiltInCategory, got Category'],
  ['uidoc.Selection.SetElementIds([walls[0].Id])', 'TypeError', 'expected ICollection[ElementId], got list'],
  ['doc.Delete([walls[0].Id])', 'TypeError', 'expected ICollection[ElementId], got list'],
  ['List[DB.ElementId](walls)', 'TypeError', 'expected ElementId, got Wall'],
  ['doc.GetElement(walls[0].Id.Value)', 'TypeError', 'expected ElementId, got int'],
  ['doc.GetElement()', 'TypeError', 'takes exactly 1 argument (0 given)'],
  ['comments(walls[0]).Set(None)', 'TypeError', 'Multiple targets'],
  ['DB.Wall()', 'TypeError', 'no public constructors'],
  ['DB.FilteredElementCollector(None)', 'ArgumentNullException', 'null'],
  ["comments(walls[0]).Set('x')", 'ModificationOutsideTransactionException', 'outside of transaction'],
  ['doc.ActiveView.IsolateElementTemporary(walls[0].Id)', 'ModificationOutsideTransactionException', 'outside'],
  ['rooms[0].get_Parameter(BIP.ROOM_AREA).Set(1.0)', 'InvalidOperationException', 'read-only'],
  ['DB.Line.CreateBound(DB.XYZ.Zero, DB.XYZ(0.001, 0, 0))', 'ArgumentsInconsistentException', 'too small'],
])('%s fails as it does in Revit', async (line, type, message) => {
  expect((await host.run(py`${line}`)).error).toMatchObject({ type, message: expect.stringContaining(message) });
});

test('elements are equal only by id, enums are not numbers, and a filter narrows its collector', async () => {
  const script = py`
    again, both = doc.GetElement(walls[0].Id), collect().OfCategory(BIC.OST_Doors)
    both.WhereElementIsElementType()
    result = [again == walls[0], again.Id == walls[0].Id, BIC.OST_Walls == -2000011, doors[0].Id in both.ToElementIds()]`;
  expect(await host.query(script)).toEqual([false, true, false, false]);
});

test.each([
  'walls[0].GetEntitySchemaGuids()',
  'walls[0].CrossSection',
  'DB.DirectShape.CreateElement',
  'DB.SolidOptions()',
  'doc.Create.NewArea',
  'doors[0].Symbol.Family.FamilyCategory = doors[0].Category',
  'DB.Wall.Create(doc, List[DB.Curve](), False)',
  'walls[0].get_Parameter(BIP.WALL_CROSS_SECTION)',
  'DB.UnitTypeId.Watts',
  'import System.IO',
  'from rpw import db',
  'import threading; threading.Thread().start()',
])('%s is in Revit, and says that it is not simulated', async (line) => {
  expect((await host.run(py`${line}`)).error).toMatchObject({
    type: 'NotSimulatedError',
    message: expect.stringContaining('practice host'),
  });
});

test('an answer that may differ from Revit carries a warning', async () => {
  const caught = await host.run(py`
    try: walls[0].CrossSection
    except Exception: pass`);
  expect(caught).toMatchObject({
    status: 'ok',
    warnings: [expect.stringContaining('Wall.CrossSection is not simulated')],
  });
  const empty = await host.run(py`result = collect().OfClass(DB.ViewSchedule).GetElementCount()`);
  expect(empty).toMatchObject({ result: 0, warnings: [expect.stringContaining('holds no ViewSchedule')] });
});
