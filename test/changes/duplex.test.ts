import { existsSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { KEY, openConsole } from '../support/console.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const DUPLEX = packagePath('..', 'shared', 'models', 'duplex.ifc');
const FIND = `def all_of(category):
    return list(DB.FilteredElementCollector(doc).OfCategory(category).WhereElementIsNotElementType())
rooms, doors = all_of(DB.BuiltInCategory.OST_Rooms), all_of(DB.BuiltInCategory.OST_Doors)
`;
const READ = `${FIND}result = [[e.Id, e.Number] for e in rooms] + [[e.Id, e.LookupParameter("Mark").AsString()] for e in doors]`;
const RENUMBER = `${FIND}t = DB.Transaction(doc, "Renumber")
t.Start()
for number, room in enumerate(rooms):
    room.Number = "N%d" % number
for number, door in enumerate(doors, len(rooms)):
    door.LookupParameter("Mark").Set("N%d" % number)
t.Commit()`;

test.skipIf(!existsSync(DUPLEX))(
  'every room and door is renumbered with no preview, read before Keep, traced and reverted',
  async () => {
    const sandbox = testSandbox();
    const [host, { call }] = await Promise.all([
      startPractice(sandbox, { models: [DUPLEX], policy: 'ask' }),
      connectMcp(sandbox, { args: ['--revit=practice'] }),
    ]);
    const ui = await openConsole(sandbox, { cols: 160, rows: 60 });
    const keep = async (wanted) => {
      await ui.see(/n Discard {4}y Keep/);
      await ui.press('y', new RegExp(`Enter confirms|${wanted}`));
      if (ui.screen().includes('Enter confirms')) await ui.press(KEY.enter, wanted);
    };
    const before = await host.query(READ);
    expect(before).toHaveLength(35);

    await call('get_context');
    const sent = call('run_modify', { script: RENUMBER, title: 'Renumber' });
    const asked = await ui.see(
      /Keep this change\?[\s\S]*not previewed[\s\S]*Number, on 21 rooms[\s\S]*Mark, on 14 doors/,
    );
    for (const [at, [id, old]] of before.entries()) expect(asked).toMatch(new RegExp(`${old} +→ N${at} +${id}`));
    await keep('A person kept');
    const { request_id } = (await sent).json;

    const [door, oldMark] = before.at(-1);
    expect((await sandbox.run(['agent', 'runs', `--element=${door}`])).stdout).toMatch(
      new RegExp(`duplex.ifc[^]*${request_id}.*\n +Mark: ${oldMark} -> N34`),
    );
    await ui.press('v', /What it changed[\s\S]*Mark, on 14 doors/);
    await ui.press(KEY.escape, 'R revert');
    await ui.press('R', /Revert this change\?[\s\S]*35 values can be put back/);
    await ui.agree(/Keep this change\?[\s\S]*Revert Renumber/);
    await keep('35 values put back');
    expect(await host.query(READ)).toEqual(before);

    await ui.press('/', 'keep the filter');
    await ui.paste(String(door), '2 of 2');
    await ui.press(KEY.enter, 'R revert');
    await ui.press('e', new RegExp(`Element ${door}[\\s\\S]*N34 → ${oldMark}[\\s\\S]*${oldMark} → N34`));
    expect((await call('get_run', { element: door })).json.documents).toMatchObject([
      { runs: [{ outcome: 'kept' }, { outcome: 'reverted', request_id }] },
    ]);
  },
  180_000,
);
