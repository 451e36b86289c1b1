import { readFileSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { inTransaction, practiceWorld } from '../workflows/support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const FIND = `def all_of(name):
    return list(DB.FilteredElementCollector(doc).OfCategory(getattr(DB.BuiltInCategory, "OST_" + name)).WhereElementIsNotElementType())
doors, walls, rooms, windows, levels = [all_of(name) for name in ("Doors", "Walls", "Rooms", "Windows", "Levels")]
`;
const STATE = `${FIND}def place(e):
    at = e.Location
    points = [at.Point] if isinstance(at, DB.LocationPoint) else [at.Curve.GetEndPoint(n) for n in (0, 1)] if isinstance(at, DB.LocationCurve) else []
    return [round(v, 6) + 0.0 for p in points for v in (p.X, p.Y, p.Z)]
result = [[e.Id, e.Name, e.GetTypeId(), e.Pinned, place(e), [p.AsValueString() or None for p in e.Parameters if not p.IsReadOnly]]
          for e in doors + walls + rooms + windows + levels + [door.Symbol for door in doors]]`;
const change = async (body, more = {}) => {
  const reply = await call('run_modify', { script: FIND + inTransaction(body), ...more });
  expect(reply.error).toBeUndefined();
  return reply;
};
const revert = ({ request_id }, more = {}) => call('revert_run', { run_id: request_id, ...more });
const cli = (...args) => sandbox.run(['agent', ...args]);
const comment = (at, text) => `doors[${at}].LookupParameter("Comments").Set("${text}")`;
const NEW_WALL =
  'wall = DB.Wall.Create(doc, DB.Line.CreateBound(DB.XYZ(200, 0, 0), DB.XYZ(220, 0, 0)), levels[0].Id, False)';
const OTHER_TYPE = '[d.GetTypeId() for d in doors if d.GetTypeId() != doors[0].GetTypeId()][0]';

describe('a revert leaves the model as it was', () => {
  test.each([
    ['text', 'for n, door in enumerate(doors): door.LookupParameter("Mark").Set("X%d" % n)', /^Mark, on \d+ doors$/],
    ['a property', 'rooms[0].Number = "900"\nrooms[0].Name = "Küche"', /^(Name|Number), on 1 room$/],
    ['a length', 'windows[0].LookupParameter("Sill Height").Set(1.234567891)', /^Sill Height, on 1 window$/],
    ['a type', `doors[0].ChangeTypeId(${OTHER_TYPE})`, /^Type, on 1 door$/],
    [
      'a type, by its parameter',
      `doors[0].get_Parameter(DB.BuiltInParameter.ELEM_TYPE_PARAM).Set(${OTHER_TYPE})`,
      /^Type, on 1 door$/,
    ],
    ["a type's name", 'doors[0].Symbol.Name = "Renamed"', /^Name, on 1 door type, used by \d+ instances?$/],
    ['a move', 'DB.ElementTransformUtils.MoveElement(doc, doors[0].Host.Id, DB.XYZ(1, 2, 0))', /^Position, on 1 wall$/],
    [
      'a longer wall',
      'at = [w for w in walls if w.GetDependentElements(None).Count == 1][0].Location\nat.Curve = DB.Line.CreateBound(at.Curve.GetEndPoint(0), at.Curve.GetEndPoint(1) + at.Curve.Direction)',
      /^Position, on 1 wall$/,
    ],
    [
      'a move, then a pin',
      'walls[1].Location.Move(DB.XYZ(0, 1, 0))\nwalls[1].Pinned = True',
      /^(Pinned|Position), on 1 wall$/,
    ],
    [
      'two swapped names',
      'a, b = levels[0].Name, levels[1].Name\nlevels[0].Name = "for now"\nlevels[1].Name = a\nlevels[0].Name = b',
      /^Name, on 2 levels$/,
    ],
  ])('after %s', async (_, body, group) => {
    const before = await world.host.query(STATE);
    const changed = await change(body);
    expect(changed.changes.recorded[0]).toMatch(group);
    expect(await world.host.query(STATE)).not.toEqual(before);
    expect(await revert(changed)).toMatchObject({ decision: 'committed', cannot: [] });
    expect(await world.host.query(STATE)).toEqual(before);
  });
});

test('it says first what was changed since, and never overwrites that', async () => {
  const changed = await change([comment(0, 'a'), comment(1, 'b')].join('\n'));
  await world.host.run(FIND + inTransaction(comment(1, 'by hand')), { mode: 'modify' });
  const checked = await cli('revert', changed.request_id, '--mode=dry_run');
  expect(checked.stdout).toMatch(
    /^1 value can be put back; 1 change cannot.*\n! Cannot be reverted\n.*changed since, to by hand/,
  );
  const { json, code } = await cli('revert', changed.request_id, '--json');
  expect([code, json.decision, json.reverted]).toEqual([1, 'committed', ['Comments, on 1 door']]);
  expect(
    await world.host.query(`${FIND}result = [d.LookupParameter("Comments").AsString() or None for d in doors[:2]]`),
  ).toEqual([null, 'by hand']);
  expect((await cli('show', json.request_id)).stdout).toMatch(/Revert .* \(all but 1 change\)[\s\S]* a +-> +\(empty\)/);
  expect((await cli('show', changed.request_id)).stdout).toMatch(new RegExp(`^REVERTED: .*${json.request_id}`));
  expect((await revert(changed)).summary).toMatch(/^Nothing to put back.*1 is as before already/);
});

test('an added wall is not deleted once somebody has put a door in it', async () => {
  const added = await change(`${NEW_WALL}\nresult = wall.Id`);
  await change(`wall = doc.GetElement(DB.ElementId(${added.result}))
doc.Create.NewFamilyInstance(DB.XYZ(210, 0, 0), doors[0].Symbol, wall, levels[0], DB.Structure.StructuralType.NonStructural)`);
  expect(await revert(added, { delete_added: true })).toMatchObject({
    decision: 'nothing_sent',
    cannot: [{ id: added.result, reason: expect.stringContaining('would take other elements') }],
  });
});

test('an added element that is gone is not said to stay', async () => {
  const added = await change(NEW_WALL);
  expect((await revert(added, { dry_run: true })).added_and_left).toBe(1);
  await revert(added, { delete_added: true });
  expect((await revert(added, { dry_run: true })).summary).toBe('Nothing to put back.');
});

test("its preview has the values, and Revit's warning about a doubled Mark is passed on", async () => {
  const mark = (at, text) => change(`doors[${at}].LookupParameter("Mark").Set("${text}")`);
  await mark(5, 'Twice');
  const renamed = await mark(5, 'Once');
  await mark(6, 'Twice');
  expect((await revert(renamed, { dry_run: true })).diff.elements).toMatchObject([
    { values: [{ name: 'Mark', before: 'Once', after: 'Twice' }] },
  ]);
  const reverted = await revert(renamed);
  expect(reverted.failures).toMatchObject([{ description: expect.stringContaining('duplicate') }]);
  await revert(reverted);
  expect((await cli('revert', renamed.request_id)).stderr).toMatch(/Revit: Warning: .*duplicate/);
});

test('an added type goes once its instance has the old one back', async () => {
  const before = await world.host.query(STATE);
  const changed = await change('made = doors[2].Symbol.Duplicate("Wider")\ndoors[2].Symbol = made\nresult = made.Id');
  expect(await revert(changed, { delete_added: true })).toMatchObject({ decision: 'committed', cannot: [] });
  expect(await world.host.query(`result = doc.GetElement(DB.ElementId(${changed.result}))`)).toBeNull();
  expect(await world.host.query(STATE)).toEqual(before);
});

test('a change that differs from its preview says where', async () => {
  const body =
    'doors[3].LookupParameter("Comments").Set("after " + (doors[4].LookupParameter("Comments").AsString() or "nothing"))';
  await change(body, { dry_run: true });
  await change(comment(4, 'this'));
  expect((await change(body)).note).toMatch(
    /differs from its preview in 1 place.*Comments: after this, but after nothing in the preview/,
  );
});

test('a change that is as its preview says nothing', async () => {
  const body = `levels[0].Name = "Ground"\nrooms[1].Number = "77"\nwindows[1].LookupParameter("Sill Height").Set(2.0)\n${NEW_WALL}`;
  await change(body, { dry_run: true });
  const { request_id, note } = await change(body);
  expect(note).toBeUndefined();
  expect((await cli('show', request_id, '--json')).json.change_record.preview.differences).toEqual([]);
});

test('the record is paged whole, saved as rows, and says when it was undone', async () => {
  const {
    request_id,
    changes,
    result: first,
  } = await change(
    'for n, wall in enumerate(walls): wall.LookupParameter("Comments").Set("%d %s" % (n, "x" * 2000))\nresult = walls[0].Id',
  );
  const ids = [];
  for (let offset = 0; offset !== null; ) {
    const { text, json } = await world.mcp.call('get_run', { run_id: request_id, part: 'changes', offset });
    expect(text.length).toBeLessThan(30_000);
    ids.push(...json.groups.flatMap(({ rows }) => rows.map(([id]) => id)));
    offset = json.next_offset;
  }
  expect([ids.length, new Set(ids).size]).toEqual([changes.modified_count, changes.modified_count]);
  expect(ids.length).toBeGreaterThan(15);

  await cli('show', request_id, '--changes', '--out=changes.csv');
  expect(readFileSync(path.join(sandbox.cwd, 'changes.csv'), 'utf8')).toMatch(
    new RegExp(`Id,Change,By[^]*${first},modified,script,Walls`),
  );

  await sandbox.run(['practice', 'undo']);
  expect((await cli('runs', `--element=${first}`, '--json')).json[0]).toMatchObject({
    request_id,
    undone: true,
    element: { id: first },
  });
  expect((await revert({ request_id })).message).toContain('undone');
  expect((await cli('runs', '--element=door')).code).toBe(2);
});

test('a deleted wall and its doors are named, and cannot be brought back', async () => {
  const deleted = await change('doc.Delete(doors[0].Host.Id)');
  expect(deleted.changes.recorded).toEqual(
    expect.arrayContaining(['1 wall deleted', expect.stringMatching(/doors? deleted, along with/)]),
  );
  expect((await revert(deleted)).cannot.length).toBe(deleted.changes.deleted_count);
});
