import { readFileSync, statSync, truncateSync } from 'node:fs';
import fc from 'fast-check';
import { zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { Failure } from '../../../src/platform/errors.ts';
import { loadIfc } from '../../../src/practice/ifc/load.ts';
import { openShapes } from '../../../src/practice/ifc/shapes.ts';
import { testSandbox } from '../../support/test-sandbox.ts';
import { ifcText, instances, loader, samplePath } from './models.ts';

const text = ifcText("#10=IFCBUILDINGSTOREY('',$,'Étage 1',$,$,$,$,$,.ELEMENT.,0.);");
const bytes = Buffer.from(text);
const utf16 = Buffer.from(`\ufeff${text}`, 'utf16le');

test.each([
  ['a BOM', `\ufeff${text}`],
  ['CRLF', text.replaceAll('\n', '\r\n')],
  ['no line ends', text.replaceAll('\n', '')],
  ['blank lines and a comment first', `\n\n/* exported */\n${text}\n\n`],
  ['a line commented out', text.replace('#10=', "/*\n#11=IFCWALL('');\n*/\n#10=")],
  ['UTF-16', utf16],
  ['big-endian UTF-16', Buffer.from(utf16).swap16()],
  [
    'a header in an ANSI code page',
    Buffer.from(bytes.toString('latin1').replace("FILE_NAME('", "FILE_NAME('B\xfcro"), 'latin1'),
  ],
  ['zip compression', zipSync({ 'model.IFC': bytes })],
])('a file with %s loads as a clean one does', (_, content) => {
  const load = loader();
  expect(load(content, 'Проект (2)/Büro.IFC').elements).toEqual(load(text).elements);
});

test.each([
  ['model.rvt', 'anything', "is in Revit's own format"],
  ['renamed.ifc', Buffer.from('d0cf11e0a1b11ae1', 'hex'), "is in Revit's own format"],
  ['empty.ifc', '', 'is empty'],
  ['notes.ifc', 'hello', 'is not an IFC file'],
  ['model.ifcxml', '<?xml version="1.0"?><ifcXML/>', 'ifcXML is not read'],
  ['cut.ifc', text.slice(0, -40), 'is cut off'],
  ['part.stp', text.replace('IFC4', 'AUTOMOTIVE_DESIGN'), 'has the schema AUTOMOTIVE_DESIGN'],
  ['ansi.ifc', Buffer.from(text, 'latin1'), 'Save it as UTF-8'],
  ['header.ifc', text.replace('HEADER;', "HEA'"), 'is damaged'],
  ['bare.ifc', text.replace(/#1=.*/, ''), 'no readable IfcProject'],
  [
    'quotes.ifc',
    ifcText("#10=IFCWALL('',$,'3'-0');\n#11=IFCWALL('',$);\n#12=IFCWALL('',$,'4'-0');"),
    'its line #11 cannot be read',
  ],
  ['cut.ifczip', zipSync({ 'model.ifc': bytes }).subarray(0, 99), 'damaged zip file'],
  ['two.zip', zipSync({ 'a.ifc': bytes, 'b.ifc': bytes }), 'with 2 .ifc files'],
])('%s is refused with its cause', (name, content, cause) => {
  expect(() => loader()(content, name)).toThrow(cause);
});

test('a missing file, a folder and a file past the limit are refused', () => {
  const sandbox = testSandbox();
  expect(() => loadIfc(`${sandbox.cwd}/none.ifc`)).toThrow('does not exist');
  expect(() => loadIfc(sandbox.cwd)).toThrow('is not a file');
  const huge = sandbox.write('huge.ifc', text);
  truncateSync(huge, 401 * 2 ** 20);
  expect(() => loadIfc(huge)).toThrow('holds 401 MB, and the limit is 400 MB');
});

test('loading reports progress and leaves the file as it was', () => {
  const file = testSandbox().write('model.ifc', text);
  const before = statSync(file).mtimeMs;
  const fractions = [];
  loadIfc(file, (fraction) => fractions.push(fraction));
  expect(fractions).toEqual(fractions.toSorted());
  expect(fractions.at(-1)).toBe(1);
  expect([readFileSync(file, 'utf8'), statSync(file).mtimeMs]).toEqual([text, before]);
});

test('a damaged file loads or gets a Failure, and the next file loads', () => {
  const load = loader();
  const sample = readFileSync(samplePath, 'utf8');
  const edit = fc.tuple(
    fc.nat(sample.length),
    fc.nat(40),
    fc.constantFrom('', "'", '(', ')', ';', '$', '#1', '\\', '/*', '1E999'),
  );
  const damaged = fc
    .array(edit, { minLength: 1, maxLength: 4 })
    .map((edits) =>
      edits.reduce(
        (content, [at, length, insert]) => content.slice(0, at) + insert + content.slice(at + length),
        sample,
      ),
    );
  fc.assert(
    fc.property(damaged, (content) => {
      try {
        openShapes(load(content)).close();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
      }
    }),
    { seed: 1, numRuns: 40, endOnFailure: true },
  );
  expect(instances(load(sample), 'OST_Doors')).toHaveLength(25);
});
