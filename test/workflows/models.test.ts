import path from 'node:path';
import { expect, test } from 'vitest';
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
