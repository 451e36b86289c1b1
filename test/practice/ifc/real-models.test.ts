import { readFileSync } from 'node:fs';
import { beforeAll, describe, expect, test } from 'vitest';
import { loadIfc } from '../../../src/practice/ifc/load.ts';
import { openShapes } from '../../../src/practice/ifc/shapes.ts';
import type { ModelData } from '../../../src/practice/model/data.ts';
import { byId, hasSharedModels, instances, sharedModel, value } from './models.ts';

describe.skipIf(!hasSharedModels).each(['duplex.ifc', 'sample-house.ifc'])(
  '%s (skipped without the real models)',
  (name) => {
    let model: ModelData;
    const expected = hasSharedModels && JSON.parse(readFileSync(sharedModel('expected.json'), 'utf8'))[name];
    beforeAll(() => {
      model = loadIfc(sharedModel(name));
    });

    test('has the counts and levels that IfcOpenShell reads', () => {
      expect(model.schema).toBe(expected.schema);
      for (const [category, count] of Object.entries(expected.counts))
        expect(instances(model, category)).toHaveLength(count);
      const elevations = instances(model, 'OST_Levels').map((level) => [
        level.name,
        Number(value(level, 'LEVEL_ELEV').toFixed(4)),
      ]);
      expect(Object.fromEntries(elevations)).toEqual(expected.level_elevations_ft);
      const doorsPerLevel = {};
      for (const door of instances(model, 'OST_Doors')) {
        const level = byId(model, door.levelId).name;
        doorsPerLevel[level] = (doorsPerLevel[level] ?? 0) + 1;
      }
      expect(doorsPerLevel).toEqual(expected.doors_per_level);
    });

    test('keeps the ids, marks, levels and widths of its doors', () => {
      for (const { tag, level, mark, width_ft } of expected.doors) {
        const door = byId(model, Number(tag));
        expect(value(door, 'ALL_MODEL_MARK')).toBe(mark);
        expect(byId(model, value(door, 'FAMILY_LEVEL_PARAM')).name).toBe(level);
        expect(value(byId(model, door.typeId), 'DOOR_WIDTH')).toBeCloseTo(width_ft, 3);
        expect(byId(model, door.hostId).className).toBe('Wall');
        expect(door.uniqueId).toMatch(new RegExp(`^[\\da-f-]{36}-0*${Number(tag).toString(16)}$`));
      }
    });

    test('gives every element its own ids, and every reference leads somewhere', () => {
      for (const key of ['id', 'uniqueId'])
        expect(new Set(model.elements.map((element) => element[key])).size).toBe(model.elements.length);
      const references = model.elements.flatMap((element) => [
        ...['typeId', 'familyId', 'levelId', 'hostId', 'fromRoomId', 'toRoomId'].flatMap((key) => element[key] ?? []),
        ...(element.materialIds ?? []),
      ]);
      expect(references.filter((id) => !byId(model, id))).toEqual([]);
    });

    test('has geometry that measures what Revit exported for its floors', () => {
      const shapes = openShapes(model);
      for (const floor of instances(model, 'OST_Floors')) {
        for (const key of ['HOST_AREA_COMPUTED', 'HOST_VOLUME_COMPUTED'])
          expect(shapes.measure(floor.id, key) / value(floor, key)).toBeCloseTo(1, 1);
      }
    });
  },
);

test.skipIf(!hasSharedModels)("a curtain wall hosts its panels and mullions, and a roof's slab is no floor", () => {
  const house = loadIfc(sharedModel('sample-house.ifc'));
  const wall = byId(house, 285582);
  expect(byId(house, wall.typeId)).toMatchObject({ className: 'WallType', familyName: 'Curtain Wall' });
  expect(new Set(wall.ifc.partIds.map((id) => `${byId(house, id).className} ${byId(house, id).hostId}`))).toEqual(
    new Set(['Panel 285582', 'Mullion 285582']),
  );
  expect(openShapes(house).boundingBox(wall.id).max[2]).toBeGreaterThan(8);
  const duplex = loadIfc(sharedModel('duplex.ifc'));
  expect([instances(duplex, 'OST_Roofs').length, instances(duplex, 'OST_Floors').length]).toEqual([1, 20]);
  expect(openShapes(duplex).solids(184483)).not.toEqual([]);
});
