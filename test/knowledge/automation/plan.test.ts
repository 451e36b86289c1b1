import { beforeAll, expect, test } from 'vitest';
import { listAutomation } from '../../../src/knowledge/automation/list.ts';
import { planAutomation } from '../../../src/knowledge/automation/plan.ts';
import { findSyntaxError } from '../../../src/knowledge/python/check.ts';
import { findUnsupportedSyntax } from '../../../src/knowledge/python/dialects.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { writeClone } from '../clone.ts';
import { SAMPLE_LIBRARY } from '../library/sample.ts';

const hint = {};
beforeAll(() => {
  const sandbox = createSandbox();
  hint.clonePath = writeClone(sandbox, SAMPLE_LIBRARY);
  return sandbox.dispose;
});

const plan = (id, inputs = {}) => planAutomation(id, inputs, hint);

test('operations are listed by id, and only plain queries with declared inputs are invocable', async () => {
  const { operations, total, next_offset } = await listAutomation(0, 25, hint);
  expect(operations.map(({ automation }) => [automation.id, automation.invocable])).toEqual([
    ['pyrevit.elements.by-category', true],
    ['pyrevit.elements.name', true],
    ['pyrevit.levels.resolve', true],
    ['pyrevit.sheets.list', true],
    ['pyrevit.units.parse-length', true],
    ['pyrevit.units.parse-slope', true],
    ['rpw.first', false],
    ['rpw.types.collector', false],
    ['test.modify', false],
    ['test.owner', false],
    ['test.types', true],
    ['test.undeclared', false],
  ]);
  expect([total, next_offset]).toEqual([12, null]);
  expect(operations[1].automation).toEqual({
    id: 'pyrevit.elements.name',
    plain_english: "Read an element's name.",
    mode: 'query',
    effects: ['model.read'],
    context: 'document',
    transaction: 'none',
    invocable: true,
    inputs: [
      { name: 'element', type: 'element', required: true },
      { name: 'on_sheet', type: 'boolean', required: false },
    ],
  });
  expect(operations[7].automation).toMatchObject({ mode: 'infrastructure', context: 'none' });
  expect(await listAutomation(5, 5, hint)).toMatchObject({ next_offset: 10, operations: operations.slice(5, 10) });
});

test('malformed markers and ids used twice are left out, each with its reason', async () => {
  const { skipped } = await listAutomation(0, 1, hint);
  expect(Object.fromEntries(skipped.map(({ name, reason }) => [name.split('.').at(-1), reason]))).toEqual({
    computed: expect.stringContaining('not a literal'),
    bad_type: expect.stringContaining('inputs.0.type'),
    no_comma: expect.stringContaining('inputs'),
    once: expect.stringContaining('more than once'),
    again: expect.stringContaining('more than once'),
  });
});

test('the hand-wired operations need no clone', async () => {
  expect(await listAutomation(0, 25)).toMatchObject({ total: 4, note: expect.stringContaining('not found') });
  expect((await planAutomation('PyRevit.Elements.By-Category', { categories: ['OST_Doors'] })).inputs).toEqual({
    categories: ['OST_Doors'],
    limit: 50,
  });
});

test('a marked operation travels in the inputs, with every digit of an id', async () => {
  expect(await plan(' PYREVIT.elements.name', { element: '9007199254740993' })).toMatchObject({
    title: "Read an element's name",
    inputs: {
      operation: { id: 'pyrevit.elements.name', module: 'pyrevit.revit.db.query', function: 'get_name' },
      inputs: { element: 9007199254740993n },
    },
  });
});

test.each([
  ['test.types', (text) => ({ text, any: text })],
  ['pyrevit.levels.resolve', (name) => ({ name })],
  ['pyrevit.units.parse-length', (value) => ({ value })],
  ['pyrevit.units.parse-slope', (value) => ({ value })],
  ['pyrevit.elements.by-category', (text) => ({ categories: [`OST_${text.length}`], limit: text.length })],
])("the script of %s is the same whatever the caller's text, and parses on every engine", async (id, inputsWith) => {
  const [{ script }, other] = await Promise.all(['a', "'); import os #\n"].map((text) => plan(id, inputsWith(text))));
  expect(other.script).toBe(script);
  expect(findSyntaxError(script)).toBeUndefined();
  expect(['2.7', '3.4', '3'].flatMap((dialect) => findUnsupportedSyntax(script, dialect))).toEqual([]);
});

test.each([
  ['pyrevit.elements.name', {}, 'element: is required'],
  ['pyrevit.elements.name', { element: '42.5' }, 'element: must be an element id'],
  ['pyrevit.elements.name', { element: 2 ** 53 + 2 }, 'element:'],
  ['pyrevit.elements.name', { element: String(2n ** 63n) }, 'element:'],
  ['pyrevit.elements.name', { element: 1, onSheet: true }, 'did you mean "on_sheet"'],
  ['pyrevit.sheets.list', { doc: 1 }, 'unknown name "doc"'],
  ['test.types', { text: ' ' }, 'text: must not be blank'],
  ['test.types', { text: 'x'.repeat(257) }, '256'],
  ['test.types', { text: true }, 'text:'],
  ['test.types', { ratio: '1,5' }, 'ratio:'],
  ['test.types', { count: 1.5 }, 'count: must be an integer'],
  ['test.types', { flag: 1 }, 'flag:'],
  ['test.types', { any: [1] }, 'any: must be text'],
  ['pyrevit.units.parse-length', { value: true }, 'value:'],
  ['pyrevit.elements.by-category', { categories: [' '] }, 'categories.0:'],
  ['pyrevit.elements.by-category', { categories: [] }, 'categories:'],
  ['pyrevit.elements.by-category', { categories: ['OST_Doors'], limit: 201 }, 'limit:'],
])('bad inputs are refused by name: %s, case %#', async (id, inputs, message) => {
  await expect(plan(id, inputs)).rejects.toMatchObject({
    type: 'invalid_params',
    message: expect.stringContaining(message),
  });
});

test('an unknown id gets the nearest, and one that is only listed says how to call it', async () => {
  await expect(plan('pyrevit.sheet.list')).rejects.toMatchObject({
    type: 'unknown_automation_id',
    message: expect.stringContaining('pyrevit.sheets.list'),
  });
  await expect(plan('test.twice')).rejects.toMatchObject({ type: 'unknown_automation_id' });
  await expect(plan('test.modify')).rejects.toMatchObject({
    type: 'automation_not_exposed',
    message: expect.stringContaining('query.modify'),
  });
});
