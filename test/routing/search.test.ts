import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseDevtoolsPipe } from '../../src/pipe/devtools.ts';
import { parseId, readCatalog } from '../../src/routing/catalog.ts';
import { searchCatalogs, signatureOf } from '../../src/routing/search.ts';

const host = { ...parseDevtoolsPipe('DevToolsMcp_Revit_2026_7'), tag: '7_1', identity: 'abcdef01' };
const catalogOf = (tool: unknown[], template = []) => readCatalog(host, { tool, resource: [], template });
const namesFor = (tools: Record<string, string>, query: string, limit = 10) => {
  const catalog = catalogOf(Object.entries(tools).map(([name, description]) => ({ name, description })));
  return searchCatalogs([{ catalog }], query, limit).items.map(({ name }) => name);
};

test('a pipe name is split from the right, in any case', () => {
  expect(parseDevtoolsPipe('devtoolsmcp_Civil_3D_2025.1_18244')).toMatchObject({
    app: 'Civil_3D',
    version: '2025.1',
    pid: 18244,
  });
  for (const name of ['DevTools_Revit_2026_1', 'DevToolsMcp_Revit_1', 'DevToolsMcp_Revit_2026_x'])
    expect(parseDevtoolsPipe(name)).toBeUndefined();
});

test('more words rank higher, then a name over a description, and the exact name over all', () => {
  const tools = { paint: 'Colours a wall', listWalls: 'All of them', wall_area: 'Sums', area: 'Of a wall', door: '' };
  expect(namesFor(tools, 'the areas of walls')).toEqual(['wall_area', 'area', 'listWalls', 'paint']);
  expect(namesFor(tools, 'AREA', 1)).toEqual(['area']);
  expect(namesFor(tools, 'col')).toEqual(['paint']);
});

test('accents are ignored, and scripts without spaces are found', () => {
  const tools = { a: 'Zählt Türen', b: '壁の面積を集計', c: 'Список стен' };
  expect(['turen', '面積', 'СТЕН'].map((query) => namesFor(tools, query))).toEqual([['a'], ['b'], ['c']]);
});

test('a signature names types, choices and what is optional', () => {
  const properties = { ids: { type: 'array', items: { type: 'integer' } }, way: { enum: ['up', 'down'] }, any: true };
  const [item] = catalogOf([{ name: 'a', inputSchema: { properties, required: ['ids'] } }]).items;
  expect(signatureOf(item)).toEqual({ ids: 'integer[]', 'way?': 'up|down', 'any?': 'any' });
});

test('an id ignores the order of members, and covers annotations', () => {
  const idOf = (tool) => catalogOf([tool]).items[0].id;
  expect(idOf({ name: 'a', description: 'b' })).toBe(idOf({ description: 'b', name: 'a' }));
  expect(idOf({ name: 'a', annotations: { readOnlyHint: true } })).not.toBe(idOf({ name: 'a', annotations: {} }));
});

test('whatever a host lists, each item has an id that parses and is found by its name', () => {
  const any = fc.jsonValue({ maxDepth: 3 });
  const name = fc.oneof(fc.string({ unit: 'grapheme' }), any);
  const sent = fc.oneof(
    any,
    fc.record({ name, uriTemplate: name, description: any, inputSchema: any, annotations: any }),
  );
  fc.assert(
    fc.property(fc.array(sent), (list) => {
      const catalog = catalogOf(list, list);
      for (const item of catalog.items) {
        expect(parseId(item.id)).toMatchObject({ pid: 7 });
        expect(signatureOf(item)).toBeTypeOf('object');
        expect(searchCatalogs([{ catalog }], item.name, 1).total).toBeGreaterThan(0);
      }
    }),
    { seed: 9 },
  );
});
