import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compactElements } from '../../src/mcp/compact-elements.ts';

const parameter = fc.record({
  name: fc.constantFrom('Mark', 'Level', 'Width'),
  storage: fc.constantFrom('String', 'Double'),
  display: fc.constantFrom(null, 'D-1', '915 mm'),
  value: fc.constantFrom(null, 'D-1', 3.002, ''),
  read_only: fc.boolean(),
});

test('every parameter of every element can be read back, namesakes included', () => {
  fc.assert(
    fc.property(fc.array(fc.array(parameter, { maxLength: 5 }), { maxLength: 5 }), fc.nat(5), (distinct, copies) => {
      const lists = Array(copies + 1)
        .fill(distinct)
        .flat();
      const compact = compactElements({
        elements: lists.map((parameters, id) => ({ id, type: { id: id % distinct.length }, parameters })),
      });
      for (const [id, parameters] of lists.entries()) {
        const element = compact.elements[id];
        const read = Object.entries({
          ...compact.parameters_of_every_element,
          ...compact.parameters_of_every_element_of_type?.[element.type.id],
          ...element.parameters,
        }).map(([label, cell]) => {
          const [storage, flag] = compact.definitions[label].split(' ');
          const [value, display] = Array.isArray(cell) ? cell : [cell, cell];
          return JSON.stringify([
            label.replace(/ #\d+$/, ''),
            storage,
            value,
            String(display),
            Boolean(flag || element.read_only?.includes(label)),
          ]);
        });
        const given = parameters.map((one) =>
          JSON.stringify([one.name, one.storage, one.value, String(one.display ?? one.value), one.read_only]),
        );
        expect(read.sort()).toEqual(given.sort());
      }
    }),
    { seed: 2027, numRuns: 300 },
  );
});

test('parameters can be narrowed by name or built-in name, and a name that matches nothing is reported', () => {
  const parameters = [
    { name: 'Kennzeichen', storage: 'String', display: 'T1', value: 'T1', read_only: false, builtin: 'ALL_MODEL_MARK' },
    { name: 'Länge', storage: 'Double', display: '3000', value: 9.8425, read_only: true },
    { name: 'Other', storage: 'Integer', display: '1', value: 1, read_only: false },
  ];
  const compact = compactElements({ elements: [{ id: 1, parameters }] }, ['all_model_mark', 'länge', 'Hight']);
  expect(compact.elements[0].parameters).toEqual({ Kennzeichen: 'T1', Länge: [9.8425, '3000'] });
  expect(compact.legend).toMatch(/^Feet/);
  expect(compact.no_such_parameter).toEqual(['Hight']);
});

test('many elements share one link, and what their type fixes is said once', () => {
  const elements = Array.from({ length: 12 }, (_, id) => ({
    id,
    type: { id: 100 + (id % 2) },
    location: { point: [1 / 3, 8.2e-17, 0] },
    link: { destination: 'element', document: { title: 'Clinic', path: '' }, ids: [id] },
    parameters: [
      { name: 'Mark', value: `D${id}` },
      { name: 'Width', value: (1 + (id % 2)) / 3 },
    ],
  }));
  const compact = compactElements({ elements });
  expect(compact.elements[1]).toEqual({
    id: 1,
    type: { id: 101 },
    location: { point: [0.333333, 0, 0] },
    parameters: { Mark: 'D1' },
  });
  expect(compact.parameters_of_every_element_of_type).toEqual({ 100: { Width: 1 / 3 }, 101: { Width: 2 / 3 } });
  expect(compact.link).toEqual({ ...elements[0].link, ids: elements.map(({ id }) => id) });
});
