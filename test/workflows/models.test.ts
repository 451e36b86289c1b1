import path from 'node:path';
import { expect, test } from 'vitest';
import { readModelList } from '../../src/workflows/batch/model-list.ts';
import { findModels } from '../../src/workflows/batch/models.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const found = (files, ...patterns) => {
  const { cwd, write } = testSandbox();
  for (const file of files) write(file, '');
  const absolute = patterns.map((pattern) => path.join(cwd, pattern));
  return findModels(absolute, false).map((file) => path.relative(cwd, file).replaceAll('\\', '/'));
};

test.each(['Tower (A)', 'Tower [A]', 'A+(B) @ Süd', '!old', 'R&D #1, $5'])('%s is a name after a wildcard', (name) => {
  const files = [`Büro 1/${name}/${name}.rvt`, `Büro 2/${name}/${name}.rvt`];
  for (const glob of [`Büro */${name}/*.rvt`, `**/${name}.rvt`])
    expect(found([...files, 'Büro 1/Other/x.rvt'], glob)).toEqual(files);
});

test('a missing file with brackets in its name fails alone', () => {
  expect(found(['a.rvt'], 'a.rvt', 'a (1).rvt')).toEqual(['a.rvt', 'a (1).rvt']);
});

test('backups are passed over, and a model with a year in its name is not', () => {
  const files = ['a.rvt', 'a.0001.rvt', 'a.1204.rvt', 'gone.0003.rvt', 'Tower.2024.rvt'];
  expect(found(files, '.')).toEqual(['Tower.2024.rvt', 'a.rvt']);
});

test.each([
  ['comments', '# Issued models\n\nBüro/a b.rvt  # the big one\n#Büro/old.rvt\n#2.rvt'],
  ['a PowerShell table', '\r\nFullName      \r\n--------      \r\nBüro/a b.rvt  \r\n#2.rvt\r\n\r\n'],
  ['Export-Csv', '#TYPE Selected.System.IO.FileInfo\r\n"FullName"\r\n"Büro/a b.rvt"\r\n"#2.rvt"\r\n'],
  ['Format-List', '\r\nFullName : Büro/a b.rvt\r\n\r\nFullName : #2.rvt\r\n'],
  ["Explorer's copied paths", '\u202ABüro/a b.rvt\r\n"\u202A#2.rvt\u202C"'],
  ["Excel's empty cells", 'sep=;\rModel;;\rBüro/a b.rvt;;\r;;\r#2.rvt;;'],
])('a list with %s is the same as a clean one', (_, text) => {
  const { cwd, write } = testSandbox();
  const models = ['Büro/a b.rvt', '#2.rvt'].map((file) => write(file, ''));
  expect(findModels(readModelList(text, path.join(cwd, 'list.txt')), false)).toEqual(models);
});

test('a list that is empty, or that PowerShell cut, says so', () => {
  expect(() => readModelList('# none\n', 'list.txt')).toThrow('names no model');
  expect(() => readModelList('FullName\n----\nD:\\Jobs\\A very lo...', 'list.txt')).toThrow('line 3: PowerShell cut');
});

test.each([
  ['RSN://server/Jobs/a.rvt', 'Revit Server'],
  ['Autodesk Docs://Clinic/a.rvt', 'cloud model'],
  ['BIM 360://Clinic/a.rvt', 'cloud model'],
])('%s is named for what it is', (address, kind) => {
  expect(() => findModels([address], false)).toThrow(kind);
  expect(() => readModelList(`a.rvt\n${address}`, 'list.txt')).toThrow(new RegExp(`line 2: .*${kind}`));
});

test('the practice host takes zipped models too', () => {
  const { cwd, write } = testSandbox();
  const models = ['a.ifc', 'b.ifcZIP'].map((file) => write(file, ''));
  for (const patterns of [[cwd], models]) expect(findModels(patterns, true)).toEqual(models);
});
