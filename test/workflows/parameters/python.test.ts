// Our fixed Python and the planning around it, against a stand-in for each generation of the Revit API.
import { execFileSync } from 'node:child_process';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { parseJson, stringifyJson } from '../../../src/platform/json.ts';
import { afterApplying, applyInputs } from '../../../src/workflows/parameters/apply.ts';
import { findEdits } from '../../../src/workflows/parameters/edited-cells.ts';
import { exportSheet } from '../../../src/workflows/parameters/export-sheet.ts';
import { makePlan, planInputs } from '../../../src/workflows/parameters/plan.ts';
import { fixedScript } from '../../../src/workflows/parameters/script.ts';
import { testSandbox } from '../../support/test-sandbox.ts';
import { briefly, edit } from './support.ts';

const PYTHON = process.env.VITEST_PYTHON;
const DOOR_PARAMETERS = ['mark', 'Width', 'Sill Height', 'Exit', 'Leaves', 'Function', 'Finish'];

const revitOf = (year) => {
  const sandbox = testSandbox();
  const run = (job, inputs, state = {}) => {
    const file = path.join(sandbox.cwd, 'job.json');
    const ascii = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    sandbox.write(file, stringifyJson({ script: fixedScript(job), inputs, year, ...state }).replace(/[^ -~]/g, ascii));
    return parseJson(execFileSync(PYTHON, [path.join(import.meta.dirname, 'revit.py'), file], { encoding: 'utf8' }));
  };
  const exported = (category, parameters) => {
    const { result } = run('export', { categories: [category], parameters, selection: false, max_elements: 9 });
    const { name, columns, rows } = exportSheet(result, false);
    return { name, rows: [columns.map(({ header }) => header), ...rows] };
  };
  const plan = (sheet, state = {}, allowed = {}) => {
    const file = findEdits([sheet], 'file');
    const { result, transactions } = run('plan', planInputs(file), state);
    expect(transactions).toEqual([]);
    return makePlan(file, result, allowed);
  };
  const apply = (planned, state = {}, skip = false) => {
    const { result, ...model } = run('apply', applyInputs(planned, 'Import', skip), state);
    return { ...afterApplying(planned, result), ...model };
  };
  return { exported, plan, apply };
};

describe.skipIf(!PYTHON)('in Revit', { timeout: 120_000 }, () => {
  test.each([2021, 2023, 2027])('%i, every kind of value goes out and comes back', (year) => {
    const revit = revitOf(year);
    const sheet = revit.exported(year === 2021 ? 'türen' : 'OST_Doors', DOOR_PARAMETERS);
    const last = year < 2024 ? 3 : '9007199254740993';
    expect(sheet.rows.map((row) => [row[0], ...row.slice(5, -1)])).toEqual([
      [
        'Id',
        'Instances of type',
        'Mark',
        'Width [mm] (type)',
        'Sill Height [mm]',
        'Exit',
        'Leaves',
        'Function (read-only)',
        'Finish (read-only)',
      ],
      [1, 3, 'Tür 1', 914.4, 152.4, 'No', 1, 'Exterior', 'Ash'],
      [2, 3, '007', 914.4, 152.4, 'No', 1, 'Exterior', 'Ash'],
      [last, 3, null, 914.4, 152.4, 'No', 1, 'Exterior', 'Ash'],
    ]);

    for (const id of [1, 2, last]) edit(sheet, id, { Width: `4' 0"` });
    edit(sheet, 1, { Mark: null, Sill: 0, Exit: 'yes' });
    edit(sheet, last, { Mark: 'Öst', Leaves: 12 });
    const { plan, changed, transactions } = revit.apply(revit.plan(sheet, { local: 'C:\\Tower_anna.rvt' }));
    expect(changed).toEqual([
      ['Width', expect.closeTo(4, 9)],
      ['Mark', ''],
      ['Sill Height', 0],
      ['Exit', 1],
      ['Mark', 'Öst'],
      ['Leaves', 10],
    ]);
    expect(plan).toMatchObject({ problems: [], notes: [expect.stringContaining('Türen!K4 became 10')] });
    expect(transactions).toEqual(['Committed']);
  });

  test("another model's file is refused, unless that is said to be a copy", () => {
    const revit = revitOf(2025);
    const sheet = revit.exported('Doors', ['Mark']);
    edit(sheet, 2, { Mark: 'B' });
    expect(revit.plan(sheet, { central: 'Other.rvt' })).toMatchObject({
      changes: [],
      problems: [{ row: 2, type: 'other_model' }],
    });
    expect(revit.plan(sheet, { central: 'Other.rvt' }, { allowCopy: true })).toMatchObject({
      changes: [{ to: 'B' }],
      problems: [],
    });
  });

  test('a header may change its case, but edits under a renamed one are not dropped in silence', () => {
    const revit = revitOf(2025);
    const sheet = revit.exported('Doors', ['Mark', 'Sill Height']);
    edit(sheet, 2, { Mark: 'B', Sill: 1 });
    sheet.rows[0].splice(5, 2, 'Door no.', ' SILL  HEIGHT [MM]');
    expect(revit.plan(sheet)).toMatchObject({
      changes: [{ parameter: 'Sill Height', to: 1 }],
      problems: [{ row: 1, column: 'F', type: 'bad_header' }],
    });
  });

  test('worksharing and old values are checked in the plan, and again in the run', () => {
    const revit = revitOf(2025);
    const sheet = revit.exported('Doors', ['Mark']);
    edit(sheet, 1, { Mark: 'A' });
    edit(sheet, 2, { Mark: 'B' });
    const held = revit.plan(sheet, { owned: 1, stale: 2 });
    expect(briefly(held.problems)).toEqual(['F2 owned', 'F3 stale']);
    expect(held.problems[0].message).toContain('owned by anna');

    const planned = revit.plan(sheet);
    const late = revit.apply(planned, { first_mark: 'Theirs', owned: 2 });
    expect(briefly(late.plan.problems)).toEqual(['F2 conflict', 'F3 owned']);
    expect(late).toMatchObject({ wasWritten: false, changed: [], transactions: [] });
    expect(revit.apply(planned, { first_mark: 'Theirs' }, true).changed).toEqual([['Mark', 'B']]);
  });

  test('sheet numbers can be swapped, and one that Revit refuses stops all unless it is skipped', () => {
    const revit = revitOf(2025);
    const sheet = revit.exported('OST_Sheets', ['Sheet Number']);
    edit(sheet, 21, { Sheet: 'A2' });
    edit(sheet, 22, { Sheet: 'A1' });
    expect(revit.apply(revit.plan(sheet)).changed.map(([, value]) => value)).toEqual(['A2', 'A1']);

    edit(sheet, 21, { Sheet: 'B' });
    edit(sheet, 22, { Sheet: 'B' });
    const planned = revit.plan(sheet);
    const refused = revit.apply(planned);
    expect(refused).toMatchObject({ wasWritten: false, changed: [], transactions: ['RolledBack'] });
    expect(refused.plan.problems).toMatchObject([
      { row: 3, message: 'Revit refused "B". Sheet Number is already in use.' },
    ]);
    expect(revit.apply(planned, {}, true).changed).toEqual([['Sheet Number', 'B']]);
  });
});
