import fc from 'fast-check';
import { expect, test } from 'vitest';
import { blankElement } from '../../../src/practice/model/blank.ts';
import { displayValue } from '../../../src/practice/model/display.ts';
import { Document } from '../../../src/practice/model/document.ts';
import { commitInnermost, rollBack, startScope } from '../../../src/practice/model/transactions.ts';

const byName = ({ name }) => [name];
const documentOf = (elements, lengthUnit = 'feet') => new Document('doc-1', { elements, lengthUnit }, {}, []);

test('after any edits in nested scopes, the elements, their order and their index match a copy taken beforehand', () => {
  const steps = fc.array(
    fc.tuple(fc.constantFrom('start', 'commit', 'rollBack', 'add', 'rename', 'remove'), fc.nat(9)),
    { maxLength: 60, size: 'max' },
  );
  const property = fc.property(steps, (script) => {
    const document = documentOf([1, 2, 3, 4].map((id) => blankElement(id, 'Wall', 'OST_Walls', 'a')));
    const { elements, scopes } = document;
    const copies = [structuredClone(elements.all())];
    startScope(document, 'transaction', 'Outer');
    const undo = () => {
      rollBack(document, scopes.at(-1));
      expect(elements.all()).toEqual(copies.pop());
    };
    for (const [step, pick] of script) {
      const [target, name] = [elements.all()[pick], 'abc'[pick % 3]];
      if (step === 'start') copies.push(structuredClone(elements.all())) && startScope(document, 'sub', '');
      else if (step === 'commit' && scopes.length > 1) copies.pop() && commitInnermost(document);
      else if (step === 'rollBack' && scopes.length > 1) undo();
      else if (step === 'add')
        elements.add(document.journal, blankElement(elements.newId(), 'Wall', 'OST_Walls', name));
      else if (step === 'rename' && target) document.update(target.id, (draft) => Object.assign(draft, { name }));
      else if (step === 'remove' && target) elements.remove(document.journal, target.id);
      expect(new Set(elements.find(byName, name))).toEqual(
        new Set(elements.all().filter((element) => element.name === name)),
      );
    }
    while (scopes.length > 0) undo();
  });
  fc.assert(property, { seed: 6, numRuns: 200 });
});

test.each([
  ['feet', 'length', 10.53125, `10' - 6 3/8"`],
  ['feet', 'length', -0.99999, `-1' - 0"`],
  ['feet', 'area', 120, '120.00 SF'],
  ['meters', 'length', 9.84252, '3.000'],
  ['millimeters', 'angle', Math.PI / 2, '90.00°'],
  ['millimeters', 'yesNo', 1, 'Yes'],
])('in a model in %s, a %s of %d is displayed as %s', (lengthUnit, unit, value, text) => {
  const element = {
    ...blankElement(1, 'Wall', 'OST_Walls', ''),
    parameters: [{ name: 'P', storage: 'Double', unit }],
    values: [value],
  };
  expect(displayValue(documentOf([element], lengthUnit), element, 0)).toBe(text);
});
