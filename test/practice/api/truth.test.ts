// Right values are from IfcOpenShell 0.8.4, or from the properties that Revit exported.
import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { hasSharedModels, sharedModel } from '../ifc/models.ts';
import { py, sharedHost } from '../support.ts';

const NAMES = ['duplex', 'TallBuilding', 'CPM', 'Duplex_Electrical', 'sample-house'];
const near = (value: number, digits = 3) => expect.closeTo(value, digits);

describe.skipIf(!hasSharedModels)('on real exports (skipped without ../shared/models)', () => {
  const host = sharedHost((sandbox) => {
    // The same export as Revit writes it with its default settings: only IFC's own property sets.
    const plain = readFileSync(sharedModel('TallBuilding.ifc'), 'utf8').replace(
      /^(#\d+= ?IFCPROPERTYSET\('[^']*',[^,]*,'(?!Pset_)[^']*',[^,]*,)\(.*\)\);/gm,
      '$1());',
    );
    return { models: [...NAMES.map((name) => sharedModel(`${name}.ifc`)), sandbox.write('plain.ifc', plain)] };
  });
  const run = (document: string, script: string) => host.run(script, { document, mode: 'dry_run' });
  const sure = (result: unknown) => ({ status: 'ok', result, warnings: [] });

  test('walls that were split by storey are whole again', async () => {
    const script = py`result = [len(walls), sum(w.get_Parameter(BIP.HOST_VOLUME_COMPUTED).AsDouble() for w in walls) * 0.3048 ** 3]`;
    expect(await run('TallBuilding', script)).toMatchObject(sure([6, near(129.3, 1)]));
  });

  test("an Italian export gives Revit's own values, under both names", async () => {
    const script = py`
      wall = doc.GetElement(DB.ElementId(137764))
      result = [wall.LookupParameter(name).AsDouble() * 0.3048 for name in ('Length', 'Lunghezza', 'Unconnected Height')]
      result += [wall.get_Parameter(BIP.WALL_HEIGHT_TYPE).AsValueString(), wall.WallType.Function, doc.GetElement(wall.CreatedPhaseId).Name]`;
    const right = [
      near(15.075),
      near(15.075),
      near(3.1),
      'Up to level: 1 - Piano Primo',
      'Exterior',
      'Stato di Progetto',
    ];
    const warnings = [expect.stringContaining('holds no Doors, Rooms')];
    expect(await run('CPM', script)).toMatchObject({ result: right, warnings });
  });

  test.each([
    ['duplex', 'Casework Furniture StairsRuns', [43, 18, 2]],
    ['Duplex_Electrical', 'ElectricalEquipment LightingDevices FireAlarmDevices', [2, 14, 7]],
  ])('%s has its %s', async (name, categories, counts) => {
    const script = py`result = [len(placed(getattr(BIC, 'OST_' + name))) for name in '${categories}'.split()]`;
    expect((await run(name, script)).result).toEqual(counts);
  });

  test('a category that is empty, or that guessed elements may belong to, is never silent', async () => {
    expect((await run('duplex', py`placed(BIC.OST_Sprinklers)`)).warnings).toEqual([
      expect.stringContaining('no Sprinklers'),
    ]);
    const { warnings } = await host.run(
      'DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_DataDevices).ToElements()',
      { document: 'Duplex_Electrical' },
    );
    expect(warnings).toEqual([expect.stringMatching(/sorted wrongly: Data Devices/)]);
  });

  test("without Revit's property sets, values are marked as measured or as not given", async () => {
    const script = py`
      read = lambda element, name: element.LookupParameter(name).AsValueString()
      result = [read(walls[0], 'Top Constraint'), read(doors[0], 'Mark'), walls[0].WallType.Function]
      result.append(sum(wall.LookupParameter('Volume').AsDouble() for wall in walls) * 0.3048 ** 3)`;
    const { result, warnings } = await run('plain', script);
    expect(result).toEqual([null, null, 'Exterior', near(129.3, 0)]);
    expect(warnings).toEqual([
      expect.stringMatching(/^Not given.*Top Constraint of Walls, Mark of Doors/),
      expect.stringMatching(/^Measured.*Function of Walls, Volume of Walls/),
    ]);
    const id = await host.query(py`result = walls[0].Id`, { document: 'plain' });
    expect((await host.call('inspect_elements', { ids: [id], document: 'plain' })).elements[0].parameters).toEqual(
      expect.arrayContaining([expect.objectContaining({ name: 'Volume', origin: 'measured' })]),
    );
  });

  test.each(['duplex', 'TallBuilding', 'CPM', 'sample-house'])(
    "in %s, every wall's line is as long as its Length",
    async (name) => {
      const script = py`result = max(abs(w.Location.Curve.Length - w.LookupParameter('Length').AsDouble()) for w in walls)`;
      expect((await run(name, script)).result).toBeLessThan(1e-6);
    },
  );

  test.each([
    ['placed(BIC.OST_Ceilings)[0]', 'Height Offset From Level', 'Min'],
    ['doc.GetElement(DB.ElementId(157200))', 'Offset', 'Min'],
    ['rooms[0]', 'Base Offset', 'Min'],
    ['rooms[0]', 'Limit Offset', 'Max'],
  ])('%s moves with its %s', async (element, name, corner) => {
    const script = py`
      element = ${element}
      offset, height = element.LookupParameter('${name}'), lambda: element.get_BoundingBox(None).${corner}.Z
      before = height()
      with revit.Transaction('Raise'): offset.Set(offset.AsDouble() + 1)
      result = height() - before`;
    expect((await run('duplex', script)).result).toEqual(near(1, 0));
  });

  test('an offset that cannot be carried through is not simulated', async () => {
    const script = py`with revit.Transaction('Raise'): placed(BIC.OST_Stairs)[0].LookupParameter('Base Offset').Set(1.0)`;
    expect((await run('duplex', script)).error.type).toBe('NotSimulatedError');
  });

  test("a host and a ceiling's perimeter are what the file says", async () => {
    const script = py`
      result = [doc.GetElement(DB.ElementId(157200)).Host.Name]
      result.append(doc.GetElement(DB.ElementId(187149)).get_Parameter(BIP.HOST_PERIMETER_COMPUTED).AsDouble() * 0.3048)`;
    expect((await run('duplex', script)).result).toEqual(['Residential - Wood Joist with Subflooring', near(42.924)]);
  });

  test('exterior walls face away from the rooms', async () => {
    const script = py`
      outer = [w for w in walls if w.Name.startswith('Exterior') and doc.GetElement(w.LevelId).Name == 'Level 1']
      result = [doc.GetRoomAtPoint(w.Location.Curve.Evaluate(0.5, True) + w.Orientation * 1.5 + DB.XYZ(0, 0, 3)) for w in outer]`;
    expect(await run('duplex', script)).toMatchObject(sure([null, null, null, null]));
  });
});
