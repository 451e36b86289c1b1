import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { agentAndHost } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test("a German Revit's names come with stable ids, and its numbers with their unit", async () => {
  const { host, call } = await agentAndHost();
  const height = { name: 'Höhe', storage: 'Double', display: '3000', value: 9.8425, builtin: 'WALL_USER_HEIGHT_PARAM' };
  await host.next({
    method: 'inspect_elements',
    result: { elements: [{ id: 7, category: 'Wände', parameters: [height] }] },
  });
  const { json } = await call('inspect_elements', { ids: [7], names: ['WALL_USER_HEIGHT_PARAM'] });
  expect(json.elements[0].parameters).toEqual({ Höhe: [9.8425, '3000'] });
  expect(json.definitions.Höhe).toContain('WALL_USER_HEIGHT_PARAM');
  expect(json.legend).toMatch(/^Feet/);
});

test('doors called Türen are found by OST_Doors, and a change that matches nothing says so', async () => {
  const sandbox = testSandbox();
  const english = readFileSync(packagePath('samples', 'sample-building.ifc'), 'utf8');
  const model = sandbox.write('Haus.ifc', english.replaceAll('Single-Flush', 'T\\X\\FCren'));
  await startPractice(sandbox, { models: [model], policy: 'auto' });
  const { call } = await connectMcp(sandbox, { args: ['--revit=practice'] });
  const doors =
    'doors = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType()\n';

  expect(
    (await call('run_query', { script: `${doors}result = [door.Symbol.FamilyName for door in doors]` })).json.result,
  ).toContain('Türen');
  const script = `${doors}t = DB.Transaction(doc, 'Mark')
t.Start()
for door in doors:
    if door.Symbol.FamilyName == 'Doors': door.LookupParameter('Mark').Set('X')
t.Commit()`;
  expect((await call('run_modify', { script })).json).toMatchObject({
    decision: 'no_changes',
    note: 'Nothing changed in the model.',
  });
});
