import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { guardText, unguardText } from '../../src/spreadsheets/csv-text.ts';
import { checkDestination } from '../../src/spreadsheets/destination.ts';
import { readSpreadsheet } from '../../src/spreadsheets/read.ts';
import { describeSaved, saveResult } from '../../src/spreadsheets/save.ts';
import { tabulate } from '../../src/spreadsheets/tabulate.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const SOURCE = {
  ...{ model: 'C:\\Jobs\\Tower.rvt', time: Date.UTC(2027, 0, 2, 9), requestId: 'req-1' },
  ...{ isPractice: true, warnings: ['IFC holds no warnings.'] },
};
const TRICKY = ['007', '1.10', '1-2', '=A1', '1E5', 'MAR-1', "'quoted", 'constructor', '_x0041_', ' a ', 'a\u0007<&>'];

const scratch = () => {
  const { cwd } = testSandbox();
  const save = (name, result, options = {}) =>
    saveResult(checkDestination(path.join(cwd, name), options), result, SOURCE);
  return { save, at: (name) => path.join(cwd, name) };
};
const partOf = (file, name) => strFromU8(unzipSync(readFileSync(file))[name]);
const grid = (result) =>
  tabulate(result).map(({ name, columns, rows }) => [
    name,
    columns.map(({ header }) => header),
    ...rows.map((row) => Array.from(row, (cell) => cell ?? null)),
  ]);

describe('a result as sheets', () => {
  test.each([
    [[{ a: 1 }, { b: { c: 'x' }, a: [1, 2] }], [['Result', ['a', 'b.c'], [1], ['1, 2', 'x']]]],
    [
      [
        ['Name', 'Area'],
        ['Hall', 5],
      ],
      [['Result', ['Name', 'Area'], ['Hall', 5]]],
    ],
    [
      [
        ['a', 'b'],
        ['c', 'd'],
      ],
      [['Result', ['column 1', 'column 2'], ['a', 'b'], ['c', 'd']]],
    ],
    [{ columns: ['a', 'a'], rows: [['x', 'y']] }, [['Result', ['a', 'a (2)'], ['x', 'y']]]],
    [{ Doors: 3, Walls: 4 }, [['Result', ['name', 'value'], ['Doors', 3], ['Walls', 4]]]],
    [{ L1: { doors: 3 }, L2: { doors: 4 } }, [['Result', ['key', 'doors'], ['L1', 3], ['L2', 4]]]],
    [
      { total: 1, Doors: [7] },
      [
        ['Summary', ['name', 'value'], ['total', 1]],
        ['Doors', ['value'], [7]],
      ],
    ],
    [[{ 'a.b': 1, a: { b: 2 } }], [['Result', ['a.b', 'a'], [1, '{"b":2}']]]],
  ])('%j', (result, expected) => expect(grid(result)).toEqual(expected));

  test('no result is refused', () => expect(() => tabulate(null)).toThrow('Assign a list'));
});

describe('a workbook', () => {
  test('keeps numbers as numbers and text as text, and says where it came from', async () => {
    const { save, at } = scratch();
    const values = [...TRICKY, 1.5, -2, true, 123456789012];
    await save('a.xlsx', {
      'Doors: all/any': [...values, 9007199254740993n, 2 ** 52].map((value) => ({ constructor: value })),
      None: [],
    });
    const [doors, none, source] = await readSpreadsheet(at('a.xlsx'), '');
    expect(doors).toEqual({
      name: 'Doors  all any',
      rows: ['constructor', ...values, '9007199254740993', '4503599627370496'].map((cell) => [cell]),
    });
    expect(none.rows).toEqual([['No rows. Read the warnings on the Source sheet']]);
    expect(Object.fromEntries(source.rows)).toMatchObject({
      Model: SOURCE.model,
      'Read from': 'The practice host, not Revit',
      Time: '2027-01-02 09:00:00 UTC',
      Request: 'req-1',
      Warning: SOURCE.warnings[0],
    });
    expect(partOf(at('a.xlsx'), 'xl/worksheets/sheet1.xml')).toMatch(
      /state="frozen".*<\/sheetData><autoFilter ref="A1:A18"/,
    );
  });

  test('gives back any text', async () => {
    const { save, at } = scratch();
    const unit = fc.oneof(
      fc.constantFrom('_x000D_', '$&', '\n', '\r', '\uFFFD'),
      fc.string({ unit: 'binary', maxLength: 1 }),
    );
    const texts = fc.sample(fc.string({ unit }), { seed: 1, numRuns: 500 }).map((text) => `${text}.`);
    await save('a.xlsx', texts);
    const [{ rows }] = await readSpreadsheet(at('a.xlsx'), '');
    expect(rows.slice(1).flat()).toEqual(texts.map((text) => text.replaceAll('\r\n', '\n')));
  });

  test('never reads a failed or uncalculated formula as an empty cell', async () => {
    const { save, at } = scratch();
    await save('a.xlsx', [1]);
    const cells = [
      '<c r="A2" t="e"><f>NA()</f><v>#N/A</v></c><c r="B2"><f>1+1</f><v></v></c><c r="C2"><f t="shared" si="0"/></c>',
      '<c r="D2" t="str"><f>""</f><v></v></c><c r="E2" s="1"/><c r="F2"><f>1+1</f><v>2</v></c>',
    ];
    const name = 'xl/worksheets/sheet1.xml';
    const xml = partOf(at('a.xlsx'), name).replace(/<c r="A2".*?<\/c>/, cells.join(''));
    writeFileSync(at('b.xlsx'), zipSync({ ...unzipSync(readFileSync(at('a.xlsx'))), [name]: strToU8(xml) }));
    const [{ rows }] = await readSpreadsheet(at('b.xlsx'), '');
    expect(rows[1]).toEqual(['#N/A', '#UNCALCULATED!', '#UNCALCULATED!', null, null, 2]);
  });
});

describe('a CSV', () => {
  test('can have semicolons and decimal commas, and holds several lists as one table', async () => {
    const { save, at } = scratch();
    await save('a.csv', { Rooms: [{ no: '007', area: 1.5 }], Doors: [{ no: '101' }] }, { separator: ';' });
    const [header, ...lines] = readFileSync(at('a.csv'), 'utf8').split('\r\n');
    expect(header).toMatch(/^\uFEFFsheet;no;area;Source: .*Tower.rvt.*not Revit.*req-1.*IFC holds no warnings\.$/);
    expect(lines).toEqual(["Rooms;'007;1,5;", 'Doors;101;;', '']);
  });

  test('guards what Excel would rewrite, and nothing else', () => {
    const guarded = (text) => guardText(text, ',') !== text;
    expect(
      [...TRICKY.slice(0, 7), '123456789012', '3 May', '50%', '12:30', 'true'].filter((text) => !guarded(text)),
    ).toEqual([]);
    expect(['101', '0', 'D-01', 'Market', '60 min', 'A1.10', ''].filter(guarded)).toEqual([]);
  });

  test('guarding can be undone', () => {
    const texts = fc.string({ unit: fc.constantFrom(...'=+-@,;"\' \t\na01.') });
    fc.assert(
      fc.property(texts, fc.constantFrom(',', ';'), (text, mark) => unguardText(guardText(text, mark)) === text),
      { seed: 1, numRuns: 5000 },
    );
  });
});

describe('the file', () => {
  test('replaces ours, but not one that somebody made or edited', async () => {
    const { save, at } = scratch();
    await save('a.csv', [1]);
    expect(await save('a.csv', [2])).toMatchObject({ file: at('a.csv'), rows: 1 });
    appendFileSync(at('a.csv'), 'mine');
    expect(() => save('a.csv', [3])).toThrow('made or edited by someone else');
    expect(readFileSync(at('a.csv'), 'utf8')).toContain('mine');
    await save('a.csv', [3], { overwrite: true });
    expect(readFileSync(at('a.csv'), 'utf8')).not.toContain('mine');
  });

  test('goes beside one that is open, or that appeared while the query ran', async () => {
    const { save, at } = scratch();
    await save('a.xlsx', [1]);
    writeFileSync(at('~$a.xlsx'), '');
    const saved = await save('a.xlsx', [2], { overwrite: true });
    expect(saved.file).toBe(at('a (2).xlsx'));
    expect(describeSaved(saved)).toContain('is open in Excel');
    expect((await readSpreadsheet(at('a.xlsx'), ''))[0].rows[1]).toEqual([1]);

    const destination = checkDestination(at('b.csv'));
    writeFileSync(at('b.csv'), 'mine');
    expect((await saveResult(destination, [1], SOURCE)).file).toBe(at('b (2).csv'));
    expect(readFileSync(at('b.csv'), 'utf8')).toBe('mine');
  });

  test.each([
    ['model.rvt', 'must end in'],
    ['no/a.csv', 'does not exist'],
  ])('%s is refused', (name, cause) => expect(() => scratch().save(name, [1])).toThrow(cause));

  test('is described in few characters, however large', async () => {
    const row = Object.fromEntries(
      Array.from({ length: 30 }, (_, index) => [`${'h'.repeat(60)}${index}`, 'x'.repeat(99)]),
    );
    const result = Object.fromEntries(
      Array.from({ length: 40 }, (_, index) => [`${'n'.repeat(60)}${index}`, [row, row]]),
    );
    const saved = await scratch().save('a.xlsx', result);
    expect(saved).toMatchObject({ rows: 80, more_sheets: 32 });
    expect(JSON.stringify(saved).length).toBeLessThan(1200);
  });
});
