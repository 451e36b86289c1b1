import { expect, test } from 'vitest';
import { openShapes } from '../../../src/practice/ifc/shapes.ts';
import { boxShape, byId, feet, ifcText, instances, loader, value } from './models.ts';

const near = (...millimetres) => millimetres.map((each) => expect.closeTo(feet(each), 4));

test('repeated tags and tags that are not ids get ids of their own', () => {
  const tags = ["'7001'", "'7001'", "'M/14'", '$', "'007'", "'99999999999999999999'", "'4294967301'"];
  const text = ifcText(
    tags.map((tag, index) => `#${10 + index}=IFCWALL('',$,'W${index}',$,$,#7,$,${tag},$);`).join('\n'),
  );
  const load = loader();
  const model = load(text);
  expect(instances(model, 'OST_Walls')).toHaveLength(7);
  expect([7001, 4294967301].map((id) => value(byId(model, id), 'IfcName'))).toEqual(['W0', 'W6']);
  for (const key of ['id', 'uniqueId'])
    expect(new Set(model.elements.map((each) => each[key])).size).toBe(model.elements.length);
  expect(load(text).elements).toEqual(model.elements);
});

test("a Revit export's rooms get their ids back from their GlobalIds", () => {
  // The last two digits are 0 XOR 100 and 0 XOR 130, in base 64.
  const lines = `#10=IFCWALL('1hOSvn6df7F8_7GcBWl01a',$,'Basic Wall:Brick:100',$,'Basic Wall:Brick:55',#7,$,'100',$);
#11=IFCSPACE('1hOSvn6df7F8_7GcBWl022',$,'1',$,$,#7,$,'Hall',.ELEMENT.,$,$);`;
  const model = loader()(ifcText(lines, { application: 'Autodesk Revit 2025 (ENU)' }));
  expect(byId(model, 130).name).toBe('Hall 1');
  expect(byId(model, 130).uniqueId).toBe(byId(model, 100).uniqueId.replace(/64$/, '82'));
  expect(byId(model, 55)).toMatchObject({ name: 'Brick', familyName: 'Basic Wall', className: 'WallType' });
});

test.each([
  ['IFC2X3', "IFCWALLSTANDARDCASE('',$,$,$,$,#7,$,'9')", 'OST_Walls', 'Wall'],
  ['IFC4', "IFCDOORSTANDARDCASE('',$,$,$,$,#7,$,'9',$,$,$,$,$)", 'OST_Doors', 'FamilyInstance'],
  ['IFC4', "IFCSLAB('',$,$,$,$,#7,$,'9',.ROOF.)", 'OST_Roofs', 'FootPrintRoof'],
  ['IFC4', "IFCCOVERING('',$,$,$,$,#7,$,'9',.CEILING.)", 'OST_Ceilings', 'Ceiling'],
  ['IFC4', "IFCBUILDINGELEMENTPROXY('',$,$,$,$,#7,$,'9',$)", 'OST_GenericModel', 'FamilyInstance'],
  ['IFC4X3_ADD2', "IFCPAVEMENT('',$,$,$,$,#7,$,'9',$)", 'OST_Roads', 'FamilyInstance'],
  ['IFC4X3', "IFCDUCTSEGMENT('',$,$,$,$,#7,$,'9',$)", 'OST_DuctCurves', 'Duct'],
  [
    'IFC2X3',
    "IFCFLOWSEGMENT('',$,$,$,$,#7,$,'9');#11=IFCPIPESEGMENTTYPE('',$,'Copper',$,$,$,$,$,$,.NOTDEFINED.);#12=IFCRELDEFINESBYTYPE('',$,$,$,(#10),#11)",
    'OST_PipeCurves',
    'Pipe',
  ],
])('in %s, %s is in %s', (schema, line, category, className) => {
  const model = loader()(ifcText(`#10=${line};`, { schema }));
  expect(model.schema).toBe(schema.replace('_ADD2', ''));
  expect(byId(model, 9)).toMatchObject({ category, className });
});

const wallAlong = (curve) => `#10=IFCWALL('',$,$,$,$,#7,#11,'9',$);#11=IFCPRODUCTDEFINITIONSHAPE($,$,(#12));
#12=IFCSHAPEREPRESENTATION(#6,'Axis','Curve2D',(#13));#13=${curve};#14=IFCCIRCLE(#15,1000.);#15=IFCAXIS2PLACEMENT2D(#16,$);
#16=IFCCARTESIANPOINT((0.,0.));#17=IFCCARTESIANPOINT((1000.,0.));#18=IFCCARTESIANPOINT((0.,1000.));
#19=IFCCARTESIANPOINTLIST2D(((1000.,0.),(707.106781,707.106781),(0.,1000.)));`;

test.each([
  ['IFCPOLYLINE((#17,#18))', 1000 * Math.SQRT2],
  ['IFCTRIMMEDCURVE(#14,(IFCPARAMETERVALUE(0.)),(IFCPARAMETERVALUE(1.57079632679)),.T.,.PARAMETER.)', 500 * Math.PI],
  ['IFCTRIMMEDCURVE(#14,(#17),(#18),.F.,.CARTESIAN.)', 1500 * Math.PI],
  ['IFCINDEXEDPOLYCURVE(#19,(IFCARCINDEX((1,2,3))),.F.)', 500 * Math.PI],
])('a wall along %s has its ends and length', (curve, length) => {
  const wall = byId(loader()(ifcText(wallAlong(curve))), 9);
  expect(wall.location).toMatchObject({ start: near(1000, 0, 0), end: near(0, 1000, 0) });
  expect(value(wall, 'CURVE_ELEM_LENGTH')).toBeCloseTo(feet(length), 4);
});

test('a wall whose axis has a corner gets no location or length', () => {
  const wall = byId(loader()(ifcText(wallAlong('IFCPOLYLINE((#17,#16,#18))'))), 9);
  expect([wall.location, value(wall, 'CURVE_ELEM_LENGTH')]).toEqual([undefined, null]);
});

test('a building high above the sea and far from the origin stands on its levels', () => {
  const lines = `#20=IFCCARTESIANPOINT((500000000.,6000000000.,120000.));#21=IFCAXIS2PLACEMENT3D(#20,$,$);#22=IFCLOCALPLACEMENT($,#21);
#23=IFCBUILDING('',$,$,$,$,#22,$,$,.ELEMENT.,$,$,$);#24=IFCLOCALPLACEMENT(#22,#5);
#25=IFCBUILDINGSTOREY('',$,'Ground',$,$,#24,$,$,.ELEMENT.,0.);#26=IFCCOLUMN('',$,$,$,$,#24,#100,'9',$);
#27=IFCRELCONTAINEDINSPATIALSTRUCTURE('',$,$,$,(#26),#25);${boxShape(100, [302, 302, 3000])}`;
  const model = loader()(ifcText(lines));
  expect(byId(model, byId(model, 9).levelId).name).toBe('Ground');
  expect(openShapes(model).location(9).point).toEqual(near(5e8, 6e9, 0));
  expect(openShapes(model).boundingBox(9).max).toEqual(near(5e8 + 151, 6e9 + 151, 3000));
});

test('a point that is nowhere near its geometry is moved to it', () => {
  const model = loader()(
    ifcText(`#10=IFCCOLUMN('',$,$,$,$,#7,#100,'9',$);${boxShape(100, [300, 300, 3000], [9000, 4000])}`),
  );
  expect(openShapes(model).location(9).point).toEqual(near(9000, 4000, 0));
});

test('circular relationships and missing lines do not stop a load', () => {
  const lines = `#10=IFCSTAIR('',$,$,$,$,#99,#98,'1',$);#11=IFCSTAIRFLIGHT('',$,$,$,$,#12,$,'2',$,$,$,$,$);#12=IFCLOCALPLACEMENT(#12,#5);
#13=IFCRELAGGREGATES('',$,$,$,#10,(#11));#14=IFCRELAGGREGATES('',$,$,$,#11,(#10,#97));`;
  const model = loader()(ifcText(lines));
  expect([1, 2].map((id) => byId(model, id).ifc.entity)).toEqual(['IfcStair', 'IfcStairFlight']);
  expect(openShapes(model).boundingBox(1)).toBeUndefined();
});

test("a door's frame and leaves are that one door, unless they have ids of their own", () => {
  const model = loader()(
    ifcText(`
#10=IFCDOOR('',$,'Double',$,$,#7,$,$,2100.,1800.,$,$,$);
#11=IFCDOOR('',$,'Leaf',$,$,#7,$,$,2100.,900.,$,$,$);
#12=IFCMEMBER('',$,'Frame',$,$,#7,$,$,$);
#13=IFCDOOR('',$,'Nested',$,$,#7,$,'5001',2100.,900.,$,$,$);
#14=IFCRELAGGREGATES('',$,$,$,#10,(#11,#12,#13));`),
  );
  expect(instances(model, 'OST_Doors')).toHaveLength(2);
  expect(instances(model, 'OST_StructuralFraming')).toEqual([]);
});
