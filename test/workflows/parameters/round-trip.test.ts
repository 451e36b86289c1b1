// Export, edit and import as users do, on the practice host.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { stringify } from 'csv-stringify/sync';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { packagePath } from '../../../src/platform/paths.ts';
import { readSpreadsheet } from '../../../src/spreadsheets/read.ts';
import { practiceWorld } from '../support.ts';
import { briefly, edit } from './support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const at = (name) => path.join(sandbox.cwd, name);
const cli = (...args) => sandbox.run(['agent', ...args, '--revit=practice', '--json']);
const read = (name) => readSpreadsheet(at(name), 'Export key');
const PARAMETERS = ['Mark', 'Comments', 'Sill Height', 'Fire Rating'];

let files = 0;
const exported = async (ending = 'xlsx') => {
  const name = `export ${++files}.${ending}`;
  const reply = await call('export_parameters', { categories: ['Doors'], parameters: PARAMETERS, save_as: at(name) });
  expect(JSON.stringify(reply).length).toBeLessThan(2000);
  const [sheet] = await read(name);
  return { name, sheet, ids: sheet.rows.slice(1).map(([id]) => Number(id)) };
};
const saved = async ({ rows }) => {
  const file = at(`Türen ${++files}.xlsx`);
  await writeExcelFile(rows, { sheet: 'Doors', dateFormat: 'd-mmm' }).toFile(file);
  return file;
};
const parameter = (id, name) => `doc.GetElement(DB.ElementId(${id})).LookupParameter("${name}")`;
const shown = (id, name) => world.host.query(`result = ${parameter(id, name)}.AsValueString()`);
const change = (line) =>
  world.host.query(`t = DB.Transaction(doc, "Theirs")\nt.Start()\n${line}\nt.Commit()`, { mode: 'modify' });

describe('parameters', () => {
  test("a type's height goes in before the heads that it moves, and a choice from a list is for reading", async () => {
    const parameters = ['Head Height', 'Height'];
    await call('export_parameters', { categories: ['Windows'], parameters, save_as: at('heads.xlsx') });
    const [sheet] = await read('heads.xlsx');
    const type = sheet.rows[0].indexOf('Type');
    const [first, ...alike] = sheet.rows.filter((row) => row[type] === sheet.rows[1][type]).map(([id]) => id);
    for (const id of [first, ...alike]) edit(sheet, id, { Height: 1000 });
    edit(sheet, first, { 'Head Height': 2500 });
    expect((await call('import_parameters', { file: await saved(sheet), apply: true })).status).toBe('applied');
    expect(await shown(first, 'Head Height')).toBe('2500');

    await call('export_parameters', { categories: ['Walls'], parameters: ['Location Line'], save_as: at('lines.csv') });
    expect((await read('lines.csv'))[0].rows[0]).toContain('Location Line (read-only)');
  });

  test('an export or import that stops is a problem in the history, with its cause', async () => {
    const { sheet, ids } = await exported();
    edit(sheet, ids[0], { 'Sill Height': 'high' });
    const stopped = [
      [await call('export_parameters', { categories: ['Door'], save_as: at('none.xlsx') }), 'Did you mean "Doors"'],
      [await call('import_parameters', { file: await saved(sheet), apply: true }), 'high'],
    ];
    const problems = (await sandbox.run(['agent', 'runs', '--status=problems'])).stdout;
    for (const [{ request_id }, cause] of stopped) {
      const { stdout } = await sandbox.run(['agent', 'show', request_id]);
      expect([stdout.startsWith('FAILED: '), stdout.includes(cause), stdout.includes('def main')]).toEqual([
        true,
        true,
        false,
      ]);
      expect(problems).toContain(request_id);
      expect((await call('get_run', { run_id: request_id })).message).toContain(cause);
    }
  });

  test.each(['xlsx', 'csv'])(
    'an untouched %s changes nothing, whatever its text and whatever changed since',
    async (ending) => {
      const { ids } = await exported();
      const texts = ['007', '1.10', '1-2', '=A1', "'a;-1", ' padded ', 'two\r\nlines', '#N/A', 'Yes'];
      await change(
        texts.map((text, index) => `${parameter(ids[index], 'Comments')}.Set(${JSON.stringify(text)})`).join('\n'),
      );
      const { name } = await exported(ending);
      await change(`${parameter(ids[0], 'Comments')}.Set("later")`);
      expect(await call('import_parameters', { file: at(name), apply: true })).toMatchObject({ status: 'no_changes' });
      const asWorkbook = await saved((await read(name))[0]);
      expect(await call('import_parameters', { file: asWorkbook })).toMatchObject({ status: 'no_changes' });
    },
  );

  test('a rearranged file is planned by a query, and applied as one change', async () => {
    const { sheet, ids } = await exported();
    edit(sheet, ids[0], { Mark: 'Tür 1', Sill: `0' 6"` });
    edit(sheet, ids[1], { Mark: null });
    const [header, ...rows] = sheet.rows.map((row, index) => [index ? 'mine' : 'Notes', ...row.toReversed()]);
    const file = await saved({ rows: [['Door schedule'], [], header, [], ...rows.toReversed(), [], ['Total']] });

    const plan = await call('import_parameters', { file });
    expect(plan).toMatchObject({
      status: 'planned',
      edit_count: 3,
      notes: [expect.stringContaining('"Notes"'), expect.any(String)],
    });
    expect(plan.edits).toContainEqual(
      expect.objectContaining({ id: ids[0], parameter: 'Sill Height', to: 152.4, unit: 'mm' }),
    );
    expect(await shown(ids[0], 'Mark')).not.toBe('Tür 1');

    const applied = await call('import_parameters', { file, apply: true });
    expect(applied).toMatchObject({ status: 'applied', decision: 'committed', changes: { modified_count: 2 } });
    expect([await shown(ids[0], 'Mark'), await shown(ids[0], 'Sill Height')]).toEqual(['Tür 1', '152']);
    await call('get_run', { run_id: applied.request_id, save_as: at('record.csv') });
    expect(readFileSync(at('record.csv'), 'utf8')).toMatch(/,Mark,.*Tür 1/);
    expect((await cli('import', file, '--mode=modify')).json).toMatchObject({ status: 'no_changes' });
  });

  test('a CSV with semicolons and decimal commas comes back', async () => {
    await cli('export', 'OST_Doors', '--parameters=Sill Height', '--out=semi.csv', '--separator=;');
    const [sheet] = await read('semi.csv');
    edit(sheet, sheet.rows[2][0], { Sill: '12,5' });
    writeFileSync(at('semi.csv'), `sep=;\n${stringify(sheet.rows, { delimiter: ';' })}`);
    expect((await cli('import', 'semi.csv')).json.edits).toMatchObject([{ cell: 'semi.csv!F3', to: 12.5 }]);
    expect((await cli('export', 'Doors', '--out=semi.csv')).json.error).toBe('file_exists');
  });

  test('a CSV whose numbers a format has rounded is not taken for edits', async () => {
    const { ids } = await exported();
    await change([0.1, 0.2].map((feet, index) => `${parameter(ids[index], 'Sill Height')}.Set(${feet})`).join('\n'));
    const { name } = await exported('csv');
    writeFileSync(at(name), readFileSync(at(name), 'utf8').replace(',30.48,', ',30.5,').replace(',60.96,', ',61.0,'));
    expect(briefly((await cli('import', name)).json.problems)).toEqual(['I2 bad_value', 'I3 bad_value']);
  });

  test("a type's rows must agree, and its change says how far it reaches", async () => {
    const { sheet } = await exported();
    const ofType = sheet.rows.filter((row) => row[3] === sheet.rows[5][3]).map(([id]) => id);
    edit(sheet, ofType[0], { Fire: 'EI 90' });
    const { problems } = await call('import_parameters', { file: await saved(sheet), apply: true });
    expect(problems).toMatchObject([
      { type: 'type_disagreement', message: expect.stringContaining(`${ofType.length} instances`) },
    ]);
    for (const id of ofType) edit(sheet, id, { Fire: 'EI 90' });
    expect((await call('import_parameters', { file: await saved(sheet) })).edits).toMatchObject([
      { to: 'EI 90', instances: ofType.length },
    ]);
  });

  test('all problems come in one report, and stop everything unless they are skipped', async () => {
    const { sheet, ids } = await exported();
    await change(`${parameter(ids[0], 'Mark')}.Set("Theirs")\ndoc.Delete(DB.ElementId(${ids[1]}))`);
    edit(sheet, ids[0], { Mark: 'Mine' });
    edit(sheet, ids[1], { Mark: 'Gone' });
    edit(sheet, ids[2], { Sill: 'high', Level: 'Roof', Mark: new Date(0) });
    edit(sheet, ids[3], { Mark: 'Good' });
    sheet.rows.splice(6, 0, sheet.rows[5], [12345, 'Doors']);
    const file = await saved(sheet);

    const refused = await cli('import', file, '--mode=modify');
    expect(refused).toMatchObject({ code: 1, json: { status: 'refused', edit_count: 1 } });
    expect(briefly(refused.json.problems)).toEqual([
      'A3 deleted',
      'A7 duplicate',
      'E4 read_only',
      'G2 conflict',
      'G4 bad_value',
      'I4 bad_value',
      'K8 bad_row',
    ]);
    expect(await shown(ids[3], 'Mark')).not.toBe('Good');

    expect((await cli('import', file, '--mode=modify', '--skip-problems')).code).toBe(0);
    expect([await shown(ids[0], 'Mark'), await shown(ids[3], 'Mark')]).toEqual(['Theirs', 'Good']);
    await call('import_parameters', { file, apply: true, allow: ['skip', 'conflicts'] });
    expect(await shown(ids[0], 'Mark')).toBe('Mine');
  });

  test('with no names, the selection is exported with all its parameters', async () => {
    const { ids } = await exported();
    await call('show_elements', { ids: ids.slice(0, 2), action: 'select' });
    const { request_id } = await call('export_parameters', { save_as: at('first.csv') });
    await call('get_run', { run_id: request_id, save_as: at('selected.xlsx') });
    const [{ rows }] = await read('selected.xlsx');
    expect(rows.map(([id]) => id)).toEqual(['Id', ...ids.slice(0, 2)]);
    expect(rows[0]).toEqual(expect.arrayContaining(['Mark', 'Width [mm] (type)']));
  });

  test('unknown names get the nearest ones, and a file that is no export is refused', async () => {
    const ask = (input) => call('export_parameters', { ...input, save_as: at('never.xlsx') });
    expect((await ask({ categories: ['Dors'] })).message).toContain('Did you mean "Doors"');
    expect((await ask({ categories: ['Doors'], parameters: ['Fire rate'] })).message).toContain('"Fire Rating"');
    expect((await ask({ categories: ['Door Tags'] })).error).toBe('no_elements');
    expect(existsSync(at('never.xlsx'))).toBe(false);
    expect((await cli('import', sandbox.write('own.csv', 'Id,Mark\n1,A'))).json.error).toBe('not_an_export');
    expect((await cli('import', sandbox.write('own.xlsx', 'Id,Mark\n1,A'))).json.error).toBe('bad_spreadsheet');
  });
});

describe('any result', () => {
  const ROWS = 'result = {"Rooms": [{"no": "%03d" % n, "area": n + 0.5} for n in range(20000)], "checked": True}';

  test('is saved whole, in a short reply, now or later', async () => {
    const reply = await call('run_query', { script: ROWS, save_as: at('rooms.xlsx') });
    expect(reply).toMatchObject({ status: 'ok', saved: { file: at('rooms.xlsx'), rows: 20001 } });
    expect(JSON.stringify(reply).length).toBeLessThan(2000);
    const [, rooms, source] = await read('rooms.xlsx');
    expect(rooms.rows[8]).toEqual(['007', 7.5]);
    expect(Object.fromEntries(source.rows)).toMatchObject({
      Request: reply.request_id,
      Model: expect.stringContaining('sample-building'),
    });

    expect((await call('get_run', { run_id: reply.request_id, save_as: at('again.csv') })).saved.rows).toBe(20001);
    expect((await sandbox.run(['agent', 'show', reply.request_id, '--out=again.csv'])).stdout).toContain('20,001 rows');
  });

  test('of a batch keeps the warnings, and gets a sheet for each list', async () => {
    const script = sandbox.write('audit.py', 'result = {"warnings": len(doc.GetWarnings()), "Rooms": [{"no": "01"}]}');
    const { json } = await cli('batch', script, packagePath('samples', 'sample-building.ifc'), '--out=batch.xlsx');
    expect(readFileSync(json.csv, 'utf8')).toMatch(/host_warnings,.*\r\n.*IFC keeps none/);
    const [models, rooms] = await read('batch.xlsx');
    expect(models.rows[0]).toEqual(['model', 'status', 'error', 'warnings', 'Rooms', 'host_warnings']);
    expect(rooms.rows[1]).toEqual([expect.stringContaining('sample-building'), '01']);
    expect((await call('get_run', { run_id: json.request_id, save_as: at('later.xlsx') })).saved.rows).toBe(2);
  });

  test('is not lost when no file can be made of it', async () => {
    const reply = await call('run_query', { script: 'print("hello")', save_as: at('none.csv') });
    expect(reply).toMatchObject({ status: 'ok', output: 'hello\n', save_error: { error: 'nothing_to_save' } });
  });

  test('a cell whose path is redacted can be replaced, and the mark is never written into the model', async () => {
    const { ids } = await exported();
    await change(`${parameter(ids[0], 'Comments')}.Set("See " + doc.PathName + " (v2)")`);
    sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'), '{"redact_paths": true}');
    const { sheet } = await exported();
    const imported = async (Comments) => {
      edit(sheet, ids[0], { Comments });
      return call('import_parameters', { file: await saved(sheet), apply: true });
    };
    expect((await imported('See <redacted>/sample-building.ifc (v3)')).problems).toMatchObject([{ type: 'bad_value' }]);
    expect((await imported('done')).status).toBe('applied');
  });

  test("follows the office's redaction, saved tools only, and the lock", async () => {
    const { request_id } = await call('run_query', { script: 'result = [doc.PathName] * 9000' });
    const { sheet, ids } = await exported();
    edit(sheet, ids[0], { Mark: 'No' });
    const policy = path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json');
    sandbox.write(policy, '{"redact_paths": true, "saved_tools_only": true}');
    await call('get_run', { run_id: request_id, save_as: at('paths.csv') });
    expect(readFileSync(at('paths.csv'), 'utf8')).not.toContain('samples');
    const file = await saved(sheet);
    expect((await call('import_parameters', { file })).status).toBe('planned');
    expect((await call('import_parameters', { file, apply: true })).error).toBe('policy_blocked');

    await sandbox.run(['lock']);
    expect((await call('get_run', { run_id: request_id, save_as: at('locked.csv') })).error).toBe('read_only');
    expect(existsSync(at('locked.csv'))).toBe(false);
  });
});
