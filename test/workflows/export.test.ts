import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { removeEntry, STORES, storePath } from '../../src/platform/stores.ts';
import { tabulate } from '../../src/spreadsheets/tabulate.ts';
import { exportCsv } from '../../src/workflows/batch/export.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const SOURCE = { time: 0, isPractice: false, warnings: [] };

const csvOf = (sandbox, ...results) => {
  const file = path.join(sandbox.cwd, 'out.csv');
  exportCsv(file, () => results.map((result) => ({ model: 'm', status: 'ok', result })), SOURCE, ',');
  return readFileSync(file, 'utf8')
    .slice(1)
    .replace(/,(?:Source: .*)?\r\n/g, '\r\n')
    .split('\r\n')
    .slice(0, -1);
};

test('dicts give columns, lists give rows, and the rest is JSON', () => {
  expect(csvOf(testSandbox(), { a: -1.5, status: [1] }, [{ b: 'x,y' }, { a: true }], 7, [])).toEqual([
    'model,status,error,a,result.status,b,result',
    'm,ok,,-1.5,[1],,',
    'm,ok,,,,"x,y",',
    'm,ok,,true,,,',
    'm,ok,,,,,7',
    'm,ok,,,,,',
  ]);
});

test('columns and rows are a table, alone or beside other members', () => {
  const table = {
    columns: ['Mark', 'W'],
    rows: [
      ['A', 1],
      ['B', 2],
    ],
  };
  expect(csvOf(testSandbox(), table)).toEqual(['model,status,error,Mark,W', 'm,ok,,A,1', 'm,ok,,B,2']);
  expect(tabulate({ ...table, total: 2 })).toMatchObject([
    { name: 'Summary', rows: [['total', 2]] },
    { name: 'rows', columns: [{ header: 'Mark' }, { header: 'W' }], rows: table.rows },
  ]);
});

test("a batch's folder keeps a file that somebody saved there", () => {
  const sandbox = testSandbox();
  const folder = storePath(STORES.batches, '0123456789abcdef');
  for (const name of ['ledger.jsonl', 'results.csv', 'results reviewed.xlsx'])
    sandbox.write(path.join(folder, name), 'x');
  removeEntry(STORES.batches, '0123456789abcdef');
  expect(readdirSync(folder)).toEqual(['results reviewed.xlsx']);
});

test('formulas and long ids stay text', () => {
  expect(csvOf(testSandbox(), { '=h': '=1+1', b: '\t@x', c: 9007199254740993n, d: 'a;-1' })).toEqual([
    "model,status,error,'=h,b,c,d",
    `m,ok,,'=1+1,"\t'@x",'9007199254740993,"a;'-1"`,
  ]);
});

test('no text starts a formula, whether commas, semicolons or tabs split the cells', () => {
  const sandbox = testSandbox();
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'=+-@;" \t\na1') }), (text) => {
      const [, line] = csvOf(sandbox, text);
      expect(line.slice('m,ok,'.length)).not.toMatch(/[,;\t\n][\s"]*[=+\-@]/);
    }),
    { seed: 1 },
  );
});

test('two models of one name stay apart when their folders are redacted', () => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'), '{"redact_paths": true}');
  const file = path.join(sandbox.cwd, 'out.csv');
  exportCsv(file, () => ['C:\\A\\M.rvt', 'C:\\B\\M.rvt'].map((model) => ({ model, status: 'ok' })), SOURCE, ',');
  expect(readFileSync(file, 'utf8')).toContain('<redacted>/M.rvt,ok,,\r\n<redacted>/M.rvt (2),ok,');
});
