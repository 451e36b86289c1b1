import { expect, test } from 'vitest';
import { agentAndHost } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const document = { title: 'Clinic', path: 'D:\\Jobs\\Clinic.rvt' };
const text = (name, value) => ({ name, storage: 'String', display: value, value });
const door = (id, type) => ({ id, type: { id: type, name: `T${type}` }, parameters: [text('Mark', `D${id}`)] });
const doorType = (id, rating) => ({ id, parameters: [text('Fire Rating', rating), text('Mark', 'not this')] });

const inspectDoors = async (types, names = ['Mark', 'fire rating', 'Nope']) => {
  const { host, call } = await agentAndHost();
  await host.next({ method: 'inspect_elements', result: { document, elements: [door(1, 8), door(2, 8), door(3, 9)] } });
  await host.next({ method: 'inspect_elements', ...types });
  const { json } = await call('inspect_elements', { ids: [1, 2, 3], names });
  return {
    json,
    asked: host.requests().flatMap(({ method, params }) => (method === 'inspect_elements' ? [params.ids] : [])),
  };
};

test("a parameter of the type is given as the type's, after one more call", async () => {
  const { json, asked } = await inspectDoors({
    result: { document, elements: [doorType(8, '60'), doorType(9, '30')] },
  });
  expect(asked).toEqual([
    [1, 2, 3],
    [8, 9],
  ]);
  expect(json.elements[0].parameters).toEqual({ Mark: 'D1' });
  expect(json.type_parameters).toEqual({ 8: { 'Fire Rating': '60' }, 9: { 'Fire Rating': '30' } });
  expect(json.type_definitions).toEqual({ 'Fire Rating': 'String' });
  expect(json.no_such_parameter).toEqual(['Nope']);
});

test('types are not asked for what the elements have', async () => {
  expect((await inspectDoors({ result: {} }, ['Mark'])).asked).toHaveLength(1);
});

test("another document's types are not taken, and nothing is said not to exist", async () => {
  const { json } = await inspectDoors({ result: { document: { title: 'Tower' }, elements: [doorType(8, '60')] } });
  expect(json).not.toHaveProperty('type_parameters');
  expect(json).not.toHaveProperty('no_such_parameter');
  expect(json.not_on_these_elements.names).toEqual(['fire rating', 'Nope']);
});

test("a practice wall's Width is its type's", async () => {
  const sandbox = testSandbox();
  await startPractice(sandbox);
  const { call } = await connectMcp(sandbox, { args: ['--revit=practice'] });
  const script = `wall = DB.FilteredElementCollector(doc).OfClass(DB.Wall).FirstElement()
result = [wall.Id, wall.GetTypeId(), wall.WallType.Width]`;
  const [id, type, width] = (await call('run_query', { script })).json.result;
  const { json } = await call('inspect_elements', { ids: [id], names: ['Width'] });
  expect(json.type_parameters[type].Width[0]).toBe(width);
});
