// Edits that reach into each other. A record may lack a value, but none is wrong, and a revert that says it is whole is.
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { inTransaction, practiceWorld } from '../workflows/support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const FIND = `def all_of(name):
    return list(DB.FilteredElementCollector(doc).OfCategory(getattr(DB.BuiltInCategory, "OST_" + name)).WhereElementIsNotElementType())
doors, walls, windows, levels, floors = [all_of(name) for name in ("Doors", "Walls", "Windows", "Levels", "Floors")]
door, window, floor, U = [d for d in doors if d.LevelId == levels[1].Id][0], windows[3], floors[0], DB.ElementTransformUtils
wall = door.Host
def add(element, name, amount):
    parameter = element.LookupParameter(name)
    parameter.Set(parameter.AsDouble() + amount)
`;
const STATE = `${FIND}def place(e):
    at = e.Location
    points = [at.Point] if isinstance(at, DB.LocationPoint) else [at.Curve.GetEndPoint(n) for n in (0, 1)] if isinstance(at, DB.LocationCurve) else []
    return [round(v, 6) + 0.0 for p in points for v in (p.X, p.Y, p.Z)]
def value(p):
    return round(p.AsDouble(), 6) + 0.0 if p.StorageType == DB.StorageType.Double and p.HasValue else p.AsValueString() or None
result = dict((int(e.Id.Value), dict([(str(p.Id.Value), value(p)) for p in e.Parameters if not p.IsReadOnly], place=place(e), type=e.GetTypeId()))
              for e in doors + walls + windows + levels + [window.Symbol])`;
const EDITS = {
  height: 'add(window.Symbol, "Height", 0.5)',
  head: 'add(window, "Head Height", 0.25)',
  sill: 'add(window, "Sill Height", -0.125)',
  level: 'levels[1].Elevation += 0.5',
  wall: 'U.MoveElement(doc, wall.Id, DB.XYZ(1, 1, 0))',
  turn: 'U.RotateElement(doc, wall.Id, DB.Line.CreateBound(DB.XYZ(3, 4, 0), DB.XYZ(3, 4, 1)), 0.3)',
  slide: 'U.MoveElement(doc, door.Id, door.HandOrientation * 0.5)',
  nudge: 'door.Location.Move(door.HandOrientation * -0.25)',
  flip: 'door.flipHand()',
  note: 'for e in (wall, door, window): e.LookupParameter("Comments").Set("checked")',
  retype: 'wall.ChangeTypeId([w for w in walls if w.GetTypeId() != wall.GetTypeId()][0].GetTypeId())',
};
const change = async (lines, more = {}) => {
  const reply = await call('run_modify', { script: FIND + inTransaction([lines].flat().join('\n')), ...more });
  expect(reply.error).toBeUndefined();
  return reply;
};
const revert = ({ request_id }, more = {}) => call('revert_run', { run_id: request_id, ...more });
const recordOf = async ({ request_id }) =>
  (await sandbox.run(['agent', 'show', request_id, '--json'])).json.change_record;
const rounded = (number) => Number(number.toFixed(6)) + 0;

const mixes = fc.sample(fc.shuffledSubarray(Object.keys(EDITS), { minLength: 2, maxLength: 5 }), {
  seed: 16,
  numRuns: 12,
});
const known = [
  ['height', 'head'],
  ['sill', 'head'],
  ['level', 'slide'],
  ['level', 'sill'],
  ['wall', 'slide'],
  ['turn', 'note'],
];

test.each([...known, ...mixes].map((names) => [names]))('%j has the values from before the run', async (names) => {
  const before = await world.host.query(STATE);
  const changed = await change(names.map((name) => EDITS[name]));
  for (const { id, values } of (await recordOf(changed)).elements) {
    for (const { key, before_exact: exact } of values) {
      const was = before[id]?.[key];
      if (key === 'place' && was) expect(exact.slice(1, was.length + 1).map(rounded)).toEqual(was);
      else if (typeof was === 'number') expect(rounded(exact)).toBe(was);
    }
  }
  expect(await revert(changed)).toMatchObject({ decision: 'committed', cannot: [] });
  expect(await world.host.query(STATE)).toEqual(before);
});

const SPEND_SAMPLE = '__frame__.read_earlier.__self__.sample = 0';
const unknownIn = async (changed) =>
  (await recordOf(changed)).elements.flatMap(({ values }) =>
    values.flatMap(({ name, before }) => (before === '(not known)' ? name : [])),
  );

test('past the sample, a number that may have been carried along is not known', async () => {
  const changed = await change([SPEND_SAMPLE, EDITS.height, EDITS.head, 'add(walls[0], "Base Offset", 0.5)']);
  expect(await unknownIn(changed)).toEqual(['Head Height']);
  expect((await revert(changed)).cannot).toMatchObject([{ value: 'Head Height' }]);
});

test('a harmless edit in the sample vouches for the same edit, and for no other', async () => {
  const first = [
    'other = [w for w in windows if w.GetTypeId() != window.GetTypeId()][0]',
    'add(other.Symbol, "Width", 0.125)',
    'add(other, "Head Height", 0.125)',
    SPEND_SAMPLE,
  ];
  expect(await unknownIn(await change([...first, 'add(window.Symbol, "Width", 0.125)', EDITS.head]))).toEqual([]);
  expect(await unknownIn(await change([...first, EDITS.height, EDITS.head]))).toEqual(['Head Height']);
});

test.each([
  [
    [SPEND_SAMPLE, 'all = [w.Location for w in walls + floors] + [wall.Location.Curve]', EDITS.nudge],
    'Position, on 1 door',
  ],
  [['at = door.Location.Point', 'where = wall.Location', 'where.Move(DB.XYZ(0, 0.5, 0))'], 'Position, on 1 wall'],
  [['doc.ActiveView.DetailLevel = DB.ViewDetailLevel.Fine'], expect.stringMatching(/^Detail Level/)],
  [['# see update.py', SPEND_SAMPLE, EDITS.level, EDITS.sill], 'Sill Height, on 1 window'],
])('%j is recorded as just that', async (lines, group) => {
  const changed = await change(lines);
  expect(changed.changes.recorded.filter((each) => !/^Side effects|^Elevation/.test(each))).toEqual([group]);
  expect(await revert(changed)).toMatchObject({ cannot: [], summary: expect.not.stringContaining('may not be all') });
});

test("the script's own move is shown beside whatever else it set", async () => {
  const changed = await change([EDITS.wall, EDITS.note]);
  expect(changed.changes.recorded).toContain('Position, on 1 wall');
  await revert(changed);
});

test.each([
  ['Position', ['U.MoveElement(doc, floor.Id, DB.XYZ(2, 0, 0))', 'floor.LookupParameter("Comments").Set("moved")']],
  [
    'Something else (DisallowWallJoinAtEnd)',
    ['DB.WallUtils.DisallowWallJoinAtEnd(wall, 0)', 'wall.LookupParameter("Mark").Set("J")'],
  ],
  [
    'Something else (SetCompoundStructure)',
    [
      'kind = wall.WallType',
      'layers = kind.GetCompoundStructure()',
      'layers.SetLayerWidth(0, 1.0)',
      'kind.SetCompoundStructure(layers)',
      'kind.Name = "Thick"',
    ],
  ],
])('%s cannot be read, and does not vanish beside a value that can', async (value, lines) => {
  await change(lines, { dry_run: true, diff: true });
  expect(await revert(await change(lines))).toMatchObject({ decision: 'committed', cannot: [{ value }] });
});

test("a module's edit is seen on the script's own elements, and the revert says that there may be more", async () => {
  const workspace = path.dirname(sandbox.write('modules/marks.py', 'def mark(e): e.LookupParameter("Mark").Set("H")'));
  const lines = ['import marks', 'doors[0].LookupParameter("Comments").Set("own")', 'marks.mark(doors[0])'];
  const changed = await change(lines, { workspace });
  expect(changed.changes.recorded.toSorted()).toEqual(['Comments, on 1 door', 'Mark, on 1 door']);
  expect((await revert(changed)).summary).toMatch(/^2 values put back\. That may not be all/);
  await change(lines, { workspace, dry_run: true });
  expect((await revert(await change(lines, { workspace }))).summary).toBe('2 values put back.');
});

test.each([
  ['made = DB.Level.Create(doc, 60)', 'walls[2].LookupParameter("Top Constraint").Set(made.Id)', /use it/],
  ['made = doc.ActiveView.CreateViewTemplate()', 'doc.ActiveView.ViewTemplateId = made.Id', /use it/],
])('after %s, what later came to use it keeps it', async (make, use, reason) => {
  const added = await change([make, 'walls[2].LookupParameter("Comments").Set(str(made.Id))', 'result = made.Id']);
  const used = await change([`made = doc.GetElement(DB.ElementId(${added.result}))`, use]);
  const cannot = [{ id: added.result, reason: expect.stringMatching(reason) }];
  expect(await revert(added, { delete_added: true })).toMatchObject({ cannot });
  await revert(used);
  expect(await revert(added, { delete_added: true })).toMatchObject({ decision: 'committed', cannot: [] });
  expect(await revert(await change([make, use]), { delete_added: true })).toMatchObject({ cannot: [] });
});

test("a revert's plan counts the instances that a type has now", async () => {
  const rated = await change('doors[0].Symbol.LookupParameter("Fire Rating").Set("EI 90")');
  const { result: all } = await change(['for each in doors: each.Symbol = doors[0].Symbol', 'result = len(doors)']);
  expect((await revert(rated, { dry_run: true })).would_revert).toEqual([
    expect.stringContaining(`by ${all} instances`),
  ]);
});
