import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();
const near = (value: number) => expect.closeTo(value, 3);

/** Runs the steps in one transaction, with `build`, which draws walls through corners far from the sample. */
const edit = (steps: string, mode = 'dry_run') =>
  host.run(
    `${py`
    def build(*corners):
        points = [DB.XYZ(500 + x, y, 0) for x, y in corners]
        return [DB.Wall.Create(doc, DB.Line.CreateBound(a, b), thick.Id, levels[0].Id, 10, 0, False, False) for a, b in zip(points, points[1:])]
    place = lambda x, y: doc.Create.NewRoom(levels[0], DB.UV(500 + x, y))
    shown = lambda view, kind=DB.Wall: DB.FilteredElementCollector(doc, view.Id).OfClass(kind).GetElementCount()
    plan = doc.ActiveView
    with revit.Transaction('Edit'):
        thick = walls[0].WallType.Duplicate('One foot')
        thick.SetCompoundStructure(DB.CompoundStructure.CreateSingleLayerCompoundStructure(DB.MaterialFunctionAssignment.Structure, 1, DB.ElementId.InvalidElementId))`}${steps}`,
    { mode },
  );

test('a new room is as large as the space between the faces of its walls', async () => {
  const { result } = await edit(`
    build((0, 0), (10, 0), (20, 0), (20, 10), (10, 10), (10, 20), (0, 20), (0, 0))
    room = place(3, 3)
    options = DB.SpatialElementBoundaryOptions()
    options.SpatialElementBoundaryLocation = DB.SpatialElementBoundaryLocation.Center
    result = [room.Area, room.Perimeter, sum(side.GetCurve().Length for side in room.GetBoundarySegments(options)[0])]
    build((0, 10), (10, 10))
    doc.Regenerate()
    result += [room.Area, [doc.GetElement(each).Area for each in doc.Create.NewRooms2(levels[0]) if doc.GetElement(each).Location.Point.X > 400]]`);
  expect(result).toEqual([near(19 * 9 + 9 * 10), near(76), near(80), near(19 * 9), [near(81)]]);
});

test('a room that is open or taken has no area, and Revit would warn', async () => {
  const { result, failures } = await edit(`
    build((0, 0), (20, 0), (20, 10), (0, 10))
    result = [place(3, 3).Area, doc.Create.NewRoom(levels[0], DB.UV(rooms[0].Location.Point.X, rooms[0].Location.Point.Y)).Area]`);
  expect(result).toEqual([0, 0]);
  expect(failures.map(({ description }) => description).join()).toMatch(/properly enclosed.*Multiple Rooms/);
});

test('a copied wall brings copies of its doors, without their marks', async () => {
  const { result } = await edit(`
    wall = doors[0].Host
    copies = [doc.GetElement(each) for each in DB.ElementTransformUtils.CopyElement(doc, wall.Id, DB.XYZ(0, 300, 0))]
    door = next(each for each in copies if each.Category.Name == 'Doors')
    result = [door.Host.Id == copies[0].Id, door.LookupParameter('Mark').AsString(), copies[0].get_BoundingBox(None).Min.Y - wall.get_BoundingBox(None).Min.Y]
    result.append(copies[0].LookupParameter('Area').AsDouble() - wall.LookupParameter('Area').AsDouble())`);
  expect(result).toEqual([true, null, near(300), near(0)]);
});

test("a template sets a view's scale and filters, and the view keeps them when it is taken off", async () => {
  const { result, warnings } = await edit(`
    template = plan.CreateViewTemplate()
    template.Scale = 20
    hider = DB.ParameterFilterElement.Create(doc, 'Walls', List[DB.ElementId]([DB.ElementId(BIC.OST_Walls)]))
    template.SetFilterVisibility(hider.Id, False)
    result = [shown(plan) > 0]
    plan.ViewTemplateId = template.Id
    plan.Scale = 50
    result += [plan.Scale, shown(plan)]
    plan.ViewTemplateId = DB.ElementId.InvalidElementId
    doc.Delete(hider.Id)
    result += [plan.Scale, shown(plan) > 0]`);
  expect(result).toEqual([true, 20, 0, 20, true]);
  expect(warnings).toContainEqual(expect.stringContaining('template controls it'));
});

test('a schedule that is not itemized counts and totals, and follows the model', async () => {
  const { result } = await edit(`
    schedule = DB.ViewSchedule.CreateSchedule(doc, DB.ElementId(BIC.OST_Walls))
    add = lambda built_in: schedule.Definition.AddField(DB.ScheduleFieldType.Instance, DB.ElementId(built_in))
    kind, length, _ = add(BIP.ELEM_TYPE_PARAM), add(BIP.CURVE_ELEM_LENGTH), schedule.Definition.AddField(DB.ScheduleFieldType.Count)
    length.DisplayType = DB.ScheduleFieldDisplayType.Totals
    schedule.Definition.AddSortGroupField(DB.ScheduleSortGroupField(kind.FieldId))
    schedule.Definition.AddFilter(DB.ScheduleFilter(kind.FieldId, DB.ScheduleFilterType.Equal, thick.Id))
    schedule.Definition.IsItemized = False
    result = [schedule.GetTableData().GetSectionData(DB.SectionType.Body).NumberOfRows]
    build((0, 0), (10, 0), (10, 10))
    result += [schedule.GetCellText(DB.SectionType.Body, 2, column) for column in range(3)]`);
  expect(result).toEqual([2, 'One foot', '6096', '2']);
});

test('a tag shows its door, is duplicated with detailing only, and goes with the door', async () => {
  const { result } = await edit(`
    tag = DB.IndependentTag.Create(doc, plan.Id, DB.Reference(doors[0]), False, DB.TagMode.TM_ADDBY_CATEGORY, DB.TagOrientation.Horizontal, DB.XYZ.Zero)
    doors[0].LookupParameter('Mark').Set('X9')
    copy = lambda how: shown(doc.GetElement(plan.Duplicate(how)), DB.IndependentTag)
    result = [tag.TagText, copy(DB.ViewDuplicateOption.Duplicate), copy(DB.ViewDuplicateOption.WithDetailing)]
    doc.Delete(doors[0].Id)
    result.append(tag.IsValidObject)`);
  expect(result).toEqual(['X9', 0, 1, false]);
});

test('a picture of a sheet shows a plan where its viewport is', async () => {
  const { result } = await edit(
    `
    sheet = DB.ViewSheet.Create(doc, doc.GetDefaultFamilyTypeId(DB.ElementId(BIC.OST_TitleBlocks)))
    DB.Viewport.Create(doc, sheet.Id, plan.Id, DB.XYZ(0.7, 1, 0))
    doc.Delete(thick.Id)
    result = sheet.Id`,
    'modify',
  );
  const reply = await host.call('capture', { view: String(result), width: 600 });
  const { data, width, height } = decode(Buffer.from(reply.image_base64, 'base64'));
  const inkBetween = (from: number, to: number) =>
    data.slice(3 * width * (height >> 2), 3 * width * 3 * (height >> 2)).filter((shade, at) => {
      const share = ((at / 3) % width) / width;
      return shade < 128 && share > from && share < to;
    }).length;
  expect(inkBetween(0.1, 0.4)).toBeGreaterThan(1000);
  expect(inkBetween(0.55, 0.8)).toBe(0);
});

test('a script that fails on one unsimulated member is told of the others', async () => {
  const { error, warnings } = await host.run(py`
    walls[0].CrossSection
    DB.JoinGeometryUtils.AreElementsJoined(doc, walls[0], walls[1]), walls[0].Orientation.X
    walls[0].get_Parameter(BIP.WALL_CROSS_SECTION), doc.GetProjectId()`);
  expect(error.message).toContain('Wall.CrossSection');
  expect(warnings).toEqual([expect.stringMatching(/: DB\.JoinGeometryUtils, .*GetProjectId.*\.$/)]);
  expect(warnings[0]).toContain('BuiltInParameter.WALL_CROSS_SECTION');
});

test('a mirrored wall and its door face the mirrored way', async () => {
  const { result } = await edit(`
    wall = build((0, 0), (10, 10))[0]
    door = doc.Create.NewFamilyInstance(DB.XYZ(502, 2, 0), doors[0].Symbol, wall, levels[0], DB.Structure.StructuralType.NonStructural)
    plane = DB.Plane.CreateByNormalAndOrigin(DB.XYZ.BasisX, DB.XYZ(520, 0, 0))
    twin, its_door = map(doc.GetElement, DB.ElementTransformUtils.MirrorElements(doc, List[DB.ElementId]([wall.Id]), plane, True))
    result = [its_door.Location.Point.X, its_door.Mirrored, twin.Orientation + wall.Orientation, its_door.FacingOrientation + door.FacingOrientation]`);
  const upwards = [near(0), near(Math.SQRT2), near(0)];
  expect(result).toEqual([near(538), true, upwards, upwards]);
});

test("a material take-off adds up to its walls' volume", async () => {
  const { result } = await edit(`
    schedule = DB.ViewSchedule.CreateMaterialTakeoff(doc, DB.ElementId(BIC.OST_Walls))
    field = next(each for each in schedule.Definition.GetSchedulableFields() if each.GetName(doc) == 'Material: Volume')
    schedule.Definition.AddField(field).DisplayType = DB.ScheduleFieldDisplayType.Totals
    schedule.Definition.IsItemized = False
    volume = sum(solid.Volume for wall in walls for solid in wall.get_Geometry(DB.Options()))
    result = [schedule.GetCellText(DB.SectionType.Body, 2, 0), '%.2f m³' % (volume * 0.3048 ** 3)]`);
  expect(result[0]).toBe(result[1]);
  expect(Number.parseFloat(result[0])).toBeGreaterThan(100);
});
