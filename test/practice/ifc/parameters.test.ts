import { expect, test } from 'vitest';
import { openShapes } from '../../../src/practice/ifc/shapes.ts';
import { boxShape, byId, feet, ifcText, instances, loader, propertySet, value } from './models.ts';

const converted = (name, metres) => `#20=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);
#21=IFCDIMENSIONALEXPONENTS(1,0,0,0,0,0,0);
#22=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(${metres}),#20);
#2=IFCCONVERSIONBASEDUNIT(#21,.LENGTHUNIT.,'${name}',#22);`;
const wall = "#10=IFCWALL('',$,'Wall',$,$,#7,#100,'500',$);";

test.each([
  ['meters', '#2=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);', 1 / 0.3048],
  ['centimeters', '#2=IFCSIUNIT(*,.LENGTHUNIT.,.CENTI.,.METRE.);', 1 / 30.48],
  ['feet', converted('FOOT', 0.3048), 1],
  ['inches', converted('inch', 0.0254), 1 / 12],
])('a file in %s gives feet in its values, levels and geometry', (name, unit, factor) => {
  const lines = [wall, boxShape(100, [4, 2, 6]), propertySet(200, 10, 'Own', [['Reach', 'IFCLENGTHMEASURE(3.)']])];
  lines.push("#11=IFCBUILDINGSTOREY('',$,'Up',$,$,$,$,$,.ELEMENT.,12.);");
  const model = loader()(ifcText(lines.join('\n'), { units: `${unit}\n#3=IFCUNITASSIGNMENT((#2));` }));
  expect(model.lengthUnit).toBe(name);
  expect(value(byId(model, 500), 'Reach')).toBeCloseTo(3 * factor, 9);
  expect(value(instances(model, 'OST_Levels')[0], 'LEVEL_ELEV')).toBeCloseTo(12 * factor, 9);
  expect(openShapes(model).boundingBox(500).max).toEqual([2, 1, 6].map((size) => expect.closeTo(size * factor, 5)));
});

test("each kind of property gets Revit's storage type and unit", () => {
  const units = `#2=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);#20=IFCSIUNIT(*,.AREAUNIT.,.MILLI.,.SQUARE_METRE.);
#21=IFCSIUNIT(*,.PLANEANGLEUNIT.,$,.RADIAN.);#22=IFCMEASUREWITHUNIT(IFCRATIOMEASURE(0.0174532925199433),#21);
#23=IFCCONVERSIONBASEDUNIT(*,.PLANEANGLEUNIT.,'DEGREE',#22);#24=IFCSIUNIT(*,.LENGTHUNIT.,$,.METRE.);#3=IFCUNITASSIGNMENT((#2,#20,#23));`;
  const cases = [
    ['Patch', 'IFCAREAMEASURE(92903.04)', '$', 'Double', 'area', 1],
    ['Slope', 'IFCPLANEANGLEMEASURE(90.)', '$', 'Double', 'angle', Math.PI / 2],
    ['Span', 'IFCPOSITIVELENGTHMEASURE(3.048)', '#24', 'Double', 'length', 10],
    ['Checked', 'IFCBOOLEAN(.T.)', '$', 'Integer', 'yesNo', 1],
    ['Unsure', 'IFCLOGICAL(.U.)', '$', 'Integer', 'yesNo', null],
    ['Risers', 'IFCINTEGER(16)', '$', 'Integer', undefined, 16],
    ['Code', "IFCIDENTIFIER('007')", '$', 'String', undefined, '007'],
    ['Blank', '$', '$', 'String', undefined, null],
    ['Load', 'IFCPOWERMEASURE(60.)', '$', 'Double', 'unconverted', 60],
  ];
  const element = byId(loader()(ifcText(`${wall}\n${propertySet(200, 10, 'Own', cases)}`, { units })), 500);
  for (const [name, , , storage, unit, expected] of cases) {
    expect(element.parameters.find((each) => each.name === name)).toEqual({
      group: 'Own',
      name,
      storage,
      unit,
      readOnly: false,
    });
    expect(value(element, name)).toEqual(typeof expected === 'number' ? expect.closeTo(expected, 9) : expected);
  }
});

test('no property is lost when its name is taken', () => {
  const sets = [
    propertySet(200, 10, 'First', [
      ['Status', "IFCLABEL('New')"],
      ['Type', "IFCLABEL('Party wall')"],
    ]),
    propertySet(300, 10, 'Second', [
      ['Status', "IFCLABEL('Old')"],
      ['Area', "IFCLABEL('North wing')"],
    ]),
  ];
  const element = byId(loader()(ifcText([wall, ...sets].join('\n'))), 500);
  const read = ['Status', 'Second.Status', 'First.Type', 'Second.Area', 'Area'].map((name) => value(element, name));
  expect(read).toEqual(['New', 'Old', 'Party wall', 'North wing', null]);
});

test('the Mark of a German Revit is ALL_MODEL_MARK', () => {
  const model = loader()(ifcText(`${wall}\n${propertySet(200, 10, 'ID-Daten', [['Kennzeichen', "IFCTEXT('W7')"]])}`));
  expect(value(byId(model, 500), 'ALL_MODEL_MARK')).toBe('W7');
});

test("a door's size is on its type, unless the type's doors differ", () => {
  const door = (id, type, width) => `#${id}=IFCDOOR('',$,'Door',$,'${type}',#7,$,'${id}',2100.,${width}.,$,$,$);`;
  const model = loader()(
    ifcText([door(10, 'Even', 900), door(11, 'Even', 900), door(12, 'Odd', 800), door(13, 'Odd', 700)].join('\n')),
  );
  const widths = (id) =>
    [byId(model, id), byId(model, byId(model, id).typeId)].map((each) => value(each, 'DOOR_WIDTH'));
  expect(widths(10)).toEqual([undefined, expect.closeTo(feet(900))]);
  expect(widths(13)).toEqual([expect.closeTo(feet(700)), null]);
});

test('a room is named by its attributes and measured from its shape', () => {
  const space = "#10=IFCSPACE('',$,'4',$,$,#7,#100,'Bedroom',.ELEMENT.,$,$);";
  const lines = [space, boxShape(100, [3048, 6096, 3048]), propertySet(200, 10, 'Vendor', [['Name', "IFCLABEL('4')"]])];
  const [room] = instances(loader()(ifcText(lines.join('\n'))), 'OST_Rooms');
  expect(room.name).toBe('Bedroom 4');
  const sizes = ['ROOM_AREA', 'ROOM_PERIMETER', 'ROOM_VOLUME'].map((key) => value(room, key));
  expect(sizes).toEqual([200, 60, 2000].map((size) => expect.closeTo(size, 2)));
});
