import { existsSync } from 'node:fs';
import path from 'node:path';
import { packagePath } from '../../../src/platform/paths.ts';
import { loadIfc } from '../../../src/practice/ifc/load.ts';
import { startIfc } from '../../../src/practice/ifc/step.ts';
import { testSandbox } from '../../support/test-sandbox.ts';

await startIfc();

export const samplePath = packagePath('samples', 'sample-building.ifc');
export const sharedModel = (name) => path.resolve(packagePath('..', 'shared', 'models', name));
export const hasSharedModels = existsSync(sharedModel('expected.json'));

const MILLIMETRES = '#2=IFCSIUNIT(*,.LENGTHUNIT.,.MILLI.,.METRE.);#3=IFCUNITASSIGNMENT((#2));';

/** A small file around some lines. `units` must define #3. #5 is the origin's axes, #6 a context and #7 a placement. */
export const ifcText = (lines, { schema = 'IFC4', units = MILLIMETRES, application = 'A modeller' } = {}) =>
  `ISO-10303-21;
HEADER;
FILE_DESCRIPTION((''),'2;1');
FILE_NAME('','',(''),(''),'','','');
FILE_SCHEMA(('${schema}'));
ENDSEC;
DATA;
#1=IFCPROJECT('0000000000000000000001',$,'Project',$,$,$,$,(#6),#3);
${units}
#4=IFCCARTESIANPOINT((0.,0.,0.));
#5=IFCAXIS2PLACEMENT3D(#4,$,$);
#6=IFCGEOMETRICREPRESENTATIONCONTEXT($,'Model',3,1.E-05,#5,$);
#7=IFCLOCALPLACEMENT($,#5);
#8=IFCAPPLICATION($,'1','${application}','');
${lines}
ENDSEC;
END-ISO-10303-21;
`;

/** Gives the function that loads some content as a file, in this test's sandbox. */
export const loader = () => {
  const sandbox = testSandbox();
  return (content, name = 'model.ifc') => loadIfc(sandbox.write(name, content));
};

/** Lines `id` to `id + 6`: a shape, #id, that is a box standing on the origin with its middle at x, y. */
export const boxShape = (id, [width, depth, height], [x, y] = [0, 0]) => `
#${id}=IFCPRODUCTDEFINITIONSHAPE($,$,(#${id + 1}));
#${id + 1}=IFCSHAPEREPRESENTATION(#6,'Body','SweptSolid',(#${id + 2}));
#${id + 2}=IFCEXTRUDEDAREASOLID(#${id + 3},#5,#${id + 4},${height}.);
#${id + 3}=IFCRECTANGLEPROFILEDEF(.AREA.,$,#${id + 5},${width}.,${depth}.);
#${id + 4}=IFCDIRECTION((0.,0.,1.));
#${id + 5}=IFCAXIS2PLACEMENT2D(#${id + 6},$);
#${id + 6}=IFCCARTESIANPOINT((${x}.,${y}.));`;

/** Lines from `id`: a property set on `owner`, whose properties are `[name, typed value, unit]`. */
export const propertySet = (id, owner, name, properties) =>
  [
    `#${id}=IFCRELDEFINESBYPROPERTIES('',$,$,$,(#${owner}),#${id + 1});`,
    `#${id + 1}=IFCPROPERTYSET('',$,'${name}',$,(${properties.map((_, index) => `#${id + 2 + index}`)}));`,
    ...properties.map(
      ([key, value, unit = '$'], index) => `#${id + 2 + index}=IFCPROPERTYSINGLEVALUE('${key}',$,${value},${unit});`,
    ),
  ].join('\n');

export const instances = (model, category) =>
  model.elements.filter(
    (element) => element.category === category && !element.isType && element.className !== 'Family',
  );

export const byId = (model, id) => model.elements.find((element) => element.id === id);

/** By a parameter's name or its BuiltInParameter. Undefined when the element lacks it. */
export const value = (element, key) =>
  element.values[element.parameters.findIndex(({ name, builtIn }) => name === key || builtIn?.includes(key))];

export const feet = (millimetres) => millimetres / 304.8;
