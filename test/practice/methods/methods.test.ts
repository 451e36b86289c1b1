import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import { py, sharedHost } from '../support.ts';

const host = sharedHost();
const idsOf = (name: string) => host.query(py`result = [each.Id for each in ${name}]`);
const picture = async (params = {}) => (await host.call('capture', { width: 320, ...params })).image_base64;

test('get_context describes the sample, and never passes for Revit', async () => {
  expect(await host.call('get_context')).toMatchObject({
    practice: true,
    revit: { version: 'practice' },
    agent: { policy: 'auto' },
    open_documents: [{ key: 'doc-1', active: true, background: false, modified: false }],
    document: { key: 'doc-1', title: 'sample-building', is_workshared: false },
    active_view: { name: 'Level 1', type: 'FloorPlan' },
    selection: { count: 3 },
    levels: [{ name: 'Level 1', elevation_ft: 0 }, { name: 'Level 2' }, { name: 'Level 3' }],
  });
});

test('inspect_elements describes each id once, with sorted parameters and a link', async () => {
  const [[door], [wall]] = [await idsOf('doors'), await idsOf('walls')];
  const { elements } = await host.call('inspect_elements', { ids: [door, wall, door, 9007199254740993n] });
  expect(elements).toMatchObject([
    {
      id: door,
      class: 'FamilyInstance',
      category: 'Doors',
      level: { name: 'Level 1' },
      location: { rotation: expect.any(Number) },
      link: { destination: 'element', ids: [door] },
    },
    { id: wall, location: { length: expect.any(Number) }, bounding_box: { min: expect.any(Array) } },
    { id: 9007199254740993n, found: false },
  ]);
  const names = elements[0].parameters.map(({ name }) => name);
  expect(names).toEqual(names.toSorted());
  expect(elements[0].parameters).toContainEqual(
    expect.objectContaining({ name: 'Mark', storage: 'String', builtin: 'ALL_MODEL_MARK', read_only: false }),
  );
  expect(
    (await host.call('inspect_elements', { ids: [door], parameters: false })).elements[0].parameters,
  ).toBeUndefined();
});

test('show follows a link into the active document, and refuses one from another', async () => {
  const [door] = await idsOf('doors');
  const { document, ids } = (await host.call('inspect_elements', { ids: [door] })).elements[0].link;
  for (const named of [document, document.key, { title: document.title, path: document.path }]) {
    expect(await host.call('show', { document: named, ids: [...ids, 1], zoom: true })).toMatchObject({
      count: 1,
      missing_ids: [1],
      zoomed: true,
    });
  }
  expect((await host.call('get_context')).selection.ids).toEqual([door]);
  for (const stale of ['doc-7', { title: document.title, path: '/elsewhere/sample-building.ifc' }]) {
    await expect(host.call('show', { document: stale, ids })).rejects.toMatchObject({ type: 'stale_link' });
  }
});

test('show says when nothing matches, and when it cannot zoom', async () => {
  expect(await host.call('show', { categories: ['Sprinklers'] })).toMatchObject({ count: 0, note: expect.any(String) });
  const upstairs = (await idsOf('doors')).slice(-1);
  expect(await host.call('show', { ids: upstairs, zoom: true })).toMatchObject({
    zoomed: false,
    zoom_error: { type: 'zoom_failed' },
    not_in_view_ids: upstairs,
  });
  await expect(host.call('show', { categories: ['OST_Dors'] })).rejects.toThrow('OST_Doors');
});

test('isolating shows in a viewport capture and to scripts, but is no change to the model', async () => {
  const [exported, whole] = [await picture(), await picture({ mode: 'viewport' })];
  expect(await host.call('show', { action: 'isolate', categories: ['OST_Doors'] })).toMatchObject({ count: 9 });
  expect(await host.query('result = DB.FilteredElementCollector(doc, doc.ActiveView.Id).GetElementCount()')).toBe(9);
  expect(await picture({ mode: 'viewport' })).not.toBe(whole);
  expect(await picture()).toBe(exported);
  expect((await host.call('get_context')).document.is_modified).toBe(false);
  expect(await host.call('show', { action: 'reset' })).toMatchObject({ reset: true });
  expect(await picture({ mode: 'viewport' })).toBe(whole);
});

test('a capture is saved, and echoes how it was taken', async () => {
  const section = { origin: [0, 10, 0], normal: [0, 1, 0] };
  const reply = await host.call('capture', {
    view: '3d',
    section,
    width: 400,
    display_style: 'shaded',
    detail_level: 'fine',
  });
  expect(reply).toMatchObject({
    view: section,
    display_style: 'shaded',
    detail_level: 'fine',
    width: 400,
    practice: true,
  });
  expect(readFileSync(reply.path).toString('base64')).toBe(reply.image_base64);
  expect(decode(readFileSync(reply.path))).toMatchObject({ width: 400, height: reply.height });
});

test('a kept colour override shows in its own view only, and only with a fill pattern', async () => {
  const redPixels = async (view: string) => {
    const { data, channels } = decode(Buffer.from(await picture({ view }), 'base64'));
    return data.filter((red, at) => at % channels === 0 && red > 180 && data[at + 1] < 40 && data[at + 2] < 40).length;
  };
  const colour = (pattern: string) =>
    host.query(
      py`
      red = DB.OverrideGraphicSettings().SetCutForegroundPatternColor(DB.Color(255, 0, 0)).SetCutForegroundPatternId(${pattern})
      with revit.Transaction('Colour'):
          for wall in walls: doc.ActiveView.SetElementOverrides(wall.Id, red)`,
      { mode: 'modify' },
    );
  await colour('DB.ElementId.InvalidElementId');
  expect(await redPixels('active')).toBe(0);
  await colour('collect().OfClass(DB.FillPatternElement).FirstElementId()');
  expect(await redPixels('active')).toBeGreaterThan(500);
  expect(await redPixels('level 2')).toBe(0);
});

test.each([
  [{ view: 'Roof plan' }, 'view_not_found'],
  [{ view: 'Level 2', mode: 'screen' }, 'view_not_open'],
  [{ view: '3d', mode: 'viewport' }, 'invalid_params'],
  [{ width: 100 }, 'invalid_params'],
  [{ view: '3d', eye: [1, 1, 1] }, 'invalid_params'],
  [{ view: '3d', eye: [1, 1, 1], target: [1, 1, 1] }, 'invalid_params'],
  [{ view: '3d', section: { origin: [0, 0, 0], normal: [1, 0, 1] } }, 'invalid_params'],
  [{ view: '3d', elements: [1] }, 'invalid_params'],
])('capture refuses %j', async (params, type) => {
  await expect(host.call('capture', params)).rejects.toMatchObject({ type });
});

test.each([
  [
    'wall',
    {
      found: true,
      python_import: 'from Autodesk.Revit.DB import Wall',
      creation: expect.arrayContaining([expect.stringMatching(/^Wall\.Create\(/)]),
    },
  ],
  ['Autodesk.Revit.DB.ElementId.Value', { member: 'Value', members: ['Int64 Value { get; }'] }],
  ['Room.Area', { namespace: 'Autodesk.Revit.DB.Architecture', members: ['Double Area { get; }'] }],
  ['StorageType', { kind: 'enum', values: ['None', 'Integer', 'Double', 'String', 'ElementId'] }],
  ['Wall.CrossSection', { found: false, message: expect.stringContaining('cannot tell') }],
  ['Document', { ambiguous: true }],
  ['Parameter.Value', { found: false, type_found: true, suggestions: expect.arrayContaining(['HasValue']) }],
  ['BuiltInCategory.ROOM_AREA', { found: false, in_other_enums: ['BuiltInParameter.ROOM_AREA'] }],
  [
    'DB.Collector',
    { found: false, suggestions: expect.arrayContaining(['Autodesk.Revit.DB.FilteredElementCollector']) },
  ],
])('lookup_api answers %s', async (name, expected) => {
  expect(await host.call('lookup_api', { name })).toMatchObject(expected);
});
