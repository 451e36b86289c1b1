import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { sampleBuilding } from '../../scripts/sample-building/building.ts';
import { loadIfc } from '../../src/practice/ifc/load.ts';
import { openShapes } from '../../src/practice/ifc/shapes.ts';
import { byId, feet, instances, loader, samplePath, value } from '../practice/ifc/models.ts';

const sample = loadIfc(samplePath);

test('the shipped sample is what `npx tsx scripts/sample-building.ts` writes', () => {
  expect(readFileSync(samplePath, 'utf8') === sampleBuilding()).toBe(true);
});

test('the sample has three levels, and a few doors without a Mark', () => {
  expect(instances(sample, 'OST_Levels').map(({ name }) => name)).toEqual(['Level 1', 'Level 2', 'Level 3']);
  const counts = ['Walls', 'Doors', 'Windows', 'Floors', 'Rooms'].map(
    (name) => instances(sample, `OST_${name}`).length,
  );
  expect(counts).toEqual([36, 25, 53, 3, 27]);
  const unmarked = instances(sample, 'OST_Doors').filter((door) => value(door, 'ALL_MODEL_MARK') === null);
  expect(unmarked.map((door) => byId(sample, door.levelId).name)).toEqual(['Level 2', 'Level 2', 'Level 3']);
});

test('its doors stand in the middle of their openings, and lead from the corridor to their rooms', () => {
  const door = instances(sample, 'OST_Doors').find((each) => value(each, 'Mark') === 'D202');
  expect(door.location.point).toEqual([6150, 5500, 3300].map((each) => expect.closeTo(feet(each), 6)));
  expect([door.fromRoomId, door.toRoomId].map((id) => byId(sample, id).name)).toEqual(['Corridor 209', 'Office 202']);
  expect(byId(sample, byId(sample, door.typeId).familyId).name).toBe('Single-Flush');
});

test('its openings are really cut: the geometry measures what the file states', () => {
  const shapes = openShapes(sample);
  for (const element of [...instances(sample, 'OST_Walls'), ...instances(sample, 'OST_Floors')]) {
    for (const key of ['HOST_AREA_COMPUTED', 'HOST_VOLUME_COMPUTED'])
      expect(shapes.measure(element.id, key)).toBeCloseTo(value(element, key), 1);
  }
});

test('a larger model has about the size asked for, no repeated Mark, and shared parameter lists', () => {
  const { elements } = structuredClone(loader()(sampleBuilding(1500)));
  expect(elements.length / 1500).toBeCloseTo(1, 1);
  const marks = elements.flatMap((element) => value(element, 'ALL_MODEL_MARK') ?? []);
  expect(new Set(marks).size).toBe(marks.length);
  expect(new Set(elements.map(({ parameters }) => parameters)).size).toBeLessThan(40);
});
