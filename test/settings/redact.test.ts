import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Failure } from '../../src/platform/errors.ts';
import { redactModelPaths } from '../../src/settings/redact.ts';

test.each([
  ['D:\\Jobs\\Client X (2027)\\Clinic.rvt', '<redacted>/Clinic.rvt'],
  ['d:/jobs/Проекты/Türen.RFA', '<redacted>/Türen.RFA'],
  ['\\\\server\\share\\Client\\Clinic.0001.rvt', '<redacted>/Clinic.0001.rvt'],
  ['\\\\?\\C:\\Client\\Clinic.rvt', '\\\\?\\<redacted>/Clinic.rvt'],
  ['Autodesk Docs://Client / Phase 2/Clinic.rvt', '<redacted>/Clinic.rvt'],
  ['RSN://server/Client/Clinic.rvt', '<redacted>/Clinic.rvt'],
  ['/srv/client/duplex.ifc', '<redacted>/duplex.ifc'],
  ['..\\Client\\Link.rvt', '<redacted>/Link.rvt'],
  ['Client\\Links\\Link.rvt', '<redacted>/Link.rvt'],
  ['{"path":"D:\\\\Jobs\\\\Clinic.rvt"}', '{"path":"<redacted>/Clinic.rvt"}'],
  ['Cannot link C:\\a\\A.rvt to C:\\b\\B.rvt.', 'Cannot link <redacted>/A.rvt to <redacted>/B.rvt.'],
  ['["a\\nOpen Clinic.rvt", NaN]', '["a\\nOpen Clinic.rvt", NaN]'],
  ['["a\\n\\\\\\\\srv\\\\new\\\\M.rvt"]', '["a\\n<redacted>/M.rvt"]'],
  ['[1] \\\\srv\\new\\M.rvt [2]', '[1] <redacted>/M.rvt [2]'],
  ['D:\\Jobs\\Client\\scan.E57', '<redacted>/scan.E57'],
  ['D:\\a.txt has DB.XYZ(0, 0, 0)', 'D:\\a.txt has DB.XYZ(0, 0, 0)'],
  ['Open Clinic.rvt, 1/2 done', 'Open Clinic.rvt, 1/2 done'],
  ['from Autodesk.Revit.DB.IFC import *', 'from Autodesk.Revit.DB.IFC import *'],
  ['C:\\Users\\ana\\runs\\result.json', 'C:\\Users\\ana\\runs\\result.json'],
])('%s is shown as %s, however often it is redacted', (given, shown) => {
  expect([given, shown].map(redactModelPaths)).toEqual([shown, shown]);
});

test('keys, errors and nested values are covered, and nothing else changes', () => {
  const value = { id: 9007199254740993n, by: { 'C:\\a\\M.rvt': 1, 'C:\\b\\M.rvt': 2 }, list: [null, 'C:\\a\\M.rvt'] };
  expect(redactModelPaths(value)).toEqual({
    id: 9007199254740993n,
    by: { '<redacted>/M.rvt': 1, '<redacted>/M.rvt (2)': 2 },
    list: [null, '<redacted>/M.rvt'],
  });
  expect(redactModelPaths(new Failure('x', 'No C:\\a\\M.rvt'))).toEqual({ error: 'x', message: 'No <redacted>/M.rvt' });
});

test("a saved tool's source, parameters and description are shown as they are", () => {
  const path = 'C:\\a\\M.rvt';
  const tool = { code: path, parameters: path, description: path, revision: 'r', testedRevitYears: [] };
  expect(redactModelPaths({ tool, code: path })).toEqual({ tool, code: '<redacted>/M.rvt' });
});

test('no folder name survives, whatever it holds', () => {
  const folder = fc.string({ unit: fc.constantFrom(..."ab .,()[]-_'&=%éП"), maxLength: 8 }).map((rest) => `Q${rest}Q`);
  const root = fc.constantFrom('C:\\', '\\\\Q\\', 'BIM 360://', '/');
  const hides = (start, folders) => {
    const text = `Opened ${start}${folders.join(start.endsWith('/') ? '/' : '\\')}/M.rvt today`;
    expect(redactModelPaths(text)).toBe('Opened <redacted>/M.rvt today');
  };
  fc.assert(fc.property(root, fc.array(folder, { minLength: 1, maxLength: 5 }), hides), { seed: 8 });
});
