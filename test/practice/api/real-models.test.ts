import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { hasSharedModels, sharedModel } from '../ifc/models.ts';
import { py, sharedHost } from '../support.ts';

const names = ['duplex.ifc', 'sample-house.ifc'];

describe.skipIf(!hasSharedModels)('on real exports (skipped without ../shared/models)', () => {
  const host = sharedHost(() => ({ policy: 'auto', models: names.map(sharedModel) }));

  test("retyping a joined wall keeps Revit's own Length, and so its area", async () => {
    const script = py`
      sizes = lambda: [walls[0].LookupParameter(name).AsDouble() for name in ('Length', 'Area')]
      before = sizes()
      with revit.Transaction('Retype'): walls[0].WallType = next(w.WallType for w in walls if w.Name != walls[0].Name)
      result = [before, sizes()]`;
    const [before, after] = await host.query(script, { document: 'duplex', mode: 'dry_run' });
    expect(after).toEqual(before.map((size) => expect.closeTo(size, 6)));
  });

  test('the area of a wall that is attached to a roof is not worked out from its height', async () => {
    const script = py`
      with revit.Transaction('Lower', doc): walls[0].LookupParameter('Unconnected Height').Set(20.0)
      walls[0].LookupParameter('Area').AsDouble()`;
    const { error } = await host.run(script, { document: 'sample-house', mode: 'dry_run' });
    expect(error).toMatchObject({ type: 'NotSimulatedError', message: expect.stringContaining('"Area"') });
  });

  test.each(names)('a script reads from %s what IfcOpenShell does', async (name) => {
    const { schema, doors, ...expected } = JSON.parse(readFileSync(sharedModel('expected.json'), 'utf8'))[name];
    const script = py`
      from collections import Counter
      level_of = lambda door: doc.GetElement(door.LevelId).Name
      width_of = lambda door: (door.get_Parameter(BIP.DOOR_WIDTH) or door.Symbol.get_Parameter(BIP.DOOR_WIDTH)).AsDouble()
      result = {
          'counts': {name: len(placed(getattr(BIC, name))) for name in inputs['counts']},
          'level_elevations_ft': {level.Name: round(level.Elevation, 4) for level in levels},
          'doors_per_level': Counter(map(level_of, doors)),
          'doors': [
              dict(tag=str(door.Id), level=level_of(door), mark=door.LookupParameter('Mark').AsString(), width_ft=round(width_of(door), 4))
              for door in (doc.GetElement(DB.ElementId(int(each['tag']))) for each in inputs['doors'])
          ],
      }`;
    const document = path.parse(name).name;
    expect(await host.query(script, { document, inputs: { ...expected, doors } })).toEqual({ ...expected, doors });
  });

  test.each(names)('every simulated property of every element of %s gives a value or says why not', async (name) => {
    const script = py`
      result = set()
      for element in collect().WhereElementIsViewIndependent():
          element.get_BoundingBox(None), [(p.AsValueString(), p.HasValue) for p in element.Parameters]
          for name in dir(element):
              try: getattr(element, name)
              except Exception as error: result.add(type(error).__name__ + ('' if 'not simulated' in str(error) else ': %s %s' % (name, error)))`;
    const errors = await host.query(script, { document: path.parse(name).name });
    expect(errors.filter((error) => error !== 'NotSimulatedError')).toEqual([]);
  });

  test.each(names)('all the walls of %s can be moved, and then deleted', async (name) => {
    const script = py`
      ids = List[DB.ElementId](wall.Id for wall in walls)
      corners = lambda: [e.get_BoundingBox(None).Min for e in walls + [door for door in doors if door.Host]]
      before = corners()
      with revit.Transaction('Move', doc): DB.ElementTransformUtils.MoveElements(doc, ids, DB.XYZ(5, 0, 0))
      shifts = {round(b.X - a.X, 4) for a, b in zip(before, corners())}
      with revit.Transaction('Delete', doc): doc.Delete(ids)
      result = [shifts, len(placed(BIC.OST_Walls))]`;
    expect(await host.query(script, { document: path.parse(name).name, mode: 'dry_run' })).toEqual([[5], 0]);
  });
});
