import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { mendTokens } from '../../../src/practice/ifc/tokens.ts';
import { byId, feet, ifcText, instances, loader, propertySet, samplePath, value } from './models.ts';

const fromRevit = (lines: string) => ifcText(lines, { application: 'Autodesk Revit 2024' });
const ODD = ['*', '', ' ', '?', 'INF', '1.#INF', '-1.#IND', '-nan(ind)', '1 000.', '@1'];

test('a star for an empty attribute of the project leaves the units alone', () => {
  const text = readFileSync(samplePath, 'utf8').replace(/IFCPROJECT\(.*/, (line) => line.replaceAll(',$', ',*'));
  const levels = instances(loader()(text), 'OST_Levels');
  expect(levels.map((level) => value(level, 'Elevation'))).toEqual([0, expect.closeTo(10.83), expect.any(Number)]);
});

test.each(ODD)('the token %j shifts no attribute', (token) => {
  const model = loader()(ifcText(`#10=IFCBUILDINGSTOREY('',$,'L',${token},$,#7,$,$,$,3048.);`));
  expect(value(instances(model, 'OST_Levels')[0], 'Elevation')).toBeCloseTo(10);
});

test('mending replaces odd tokens and nothing else', () => {
  const text = fc.string().map((each) => `'${each.replaceAll("'", "''")}'`);
  const sound = fc.oneof(
    text,
    fc.constantFrom('$', '#12', '-1.5E-3', '.T.', '()', '(#1,#2)', "IFCLABEL('*')", "/* it's * */1"),
  );
  const token = fc.oneof(
    sound.map((each) => [each, each]),
    fc.constantFrom(...ODD.map((each) => [each, '$']), ['.5', '0.5'], ['# 4', '#4']),
  );
  const line = (tokens: string[]) => `DATA;#1=IFCWALL($,${tokens},'end');`;
  fc.assert(
    fc.property(fc.array(token, { minLength: 1 }), (pairs) => {
      const mended = mendTokens(Buffer.from(line(pairs.map(([given]) => given))));
      expect(String(mended).replaceAll(' ', '')).toBe(line(pairs.map(([, right]) => right)).replaceAll(' ', ''));
    }),
    { seed: 21 },
  );
});

test.each([
  ["'Ramp:Slope 1:12:500',$,'Ramp:Slope 1:12'", 'Slope 1:12'],
  ["'Ramp:Slope 1:12:500',$,'Ramp:Slope 1:12:777'", 'Slope 1:12'],
  ["'Ramp:Slope 1:12:Slope 1:12:500',$,'Slope 1:12'", 'Slope 1:12'],
  ["'Ramp:Plain:Plain:500',$,'Ramp:Plain:777'", 'Plain'],
])('the names %s give the type %s', (names, type) => {
  const model = loader()(fromRevit(`#10=IFCBUILDINGELEMENTPROXY('',$,${names},#7,$,'500',$);`));
  expect(byId(model, byId(model, 500).typeId)).toMatchObject({ familyName: 'Ramp', name: type });
});

test('a fixture is hosted by the nearest wall of the type that the export names', () => {
  const wall = (id: number, y: number) => `
#${id}=IFCWALL('',$,'Basic Wall:Stud:${id}',$,'Basic Wall:Stud',#7,#${id + 1},'${id}',$);
#${id + 1}=IFCPRODUCTDEFINITIONSHAPE($,$,(#${id + 2}));
#${id + 2}=IFCSHAPEREPRESENTATION(#6,'Axis','Curve2D',(#${id + 3}));
#${id + 3}=IFCPOLYLINE((#${id + 4},#${id + 5}));
#${id + 4}=IFCCARTESIANPOINT((-900.,${y}.));
#${id + 5}=IFCCARTESIANPOINT((900.,${y}.));`;
  const basin = "#10=IFCSANITARYTERMINAL('',$,'Basin:Small:500',$,'Basin:Small',#7,$,'500',$);";
  const host = propertySet(20, 10, 'Constraints', [['Host', "IFCTEXT('Basic Wall : Stud')"]]);
  expect(byId(loader()(fromRevit(wall(100, 400) + wall(200, -60) + basin + host)), 500).hostId).toBe(200);
});

test.each([
  ['Länge', 'Nicht verknüpfte Höhe', false],
  ['Longueur', 'Hauteur non contrainte', false],
  ['Длина', 'Неприсоединенная высота', false],
  ['Pituus', 'Vapaa korkeus', true],
])('%s and %s are read, or else not given', (length, height, isUnknown) => {
  const sizes = [
    [length, 'IFCLENGTHMEASURE(5000.)'],
    [height, 'IFCLENGTHMEASURE(3000.)'],
  ];
  const lines = `#10=IFCWALL('',$,'W:T:500',$,'W:T',#7,$,'500',$);\n${propertySet(20, 10, 'X', sizes)}`;
  const wall = byId(loader()(fromRevit(lines)), 500);
  const right = isUnknown ? [null, null] : [expect.closeTo(feet(5000)), expect.closeTo(feet(3000))];
  expect([value(wall, 'CURVE_ELEM_LENGTH'), value(wall, 'WALL_USER_HEIGHT_PARAM')]).toEqual(right);
});
