// Writes or reads one file of 20 columns, with our code or with the library alone, and prints what that took.
import { readFileSync, writeFileSync } from 'node:fs';
import { parse } from 'csv-parse/sync';
import { stringify } from 'csv-stringify/sync';
import readExcelFile from 'read-excel-file/node';
import writeExcelFile from 'write-excel-file/node';
import { checkDestination } from '../../src/spreadsheets/destination.ts';
import { readSpreadsheet } from '../../src/spreadsheets/read.ts';
import { saveResult, saveSheets } from '../../src/spreadsheets/save.ts';
import { findEdits } from '../../src/workflows/parameters/edited-cells.ts';
import { exportSheet } from '../../src/workflows/parameters/export-sheet.ts';

const [job, file, length] = process.argv.slice(2);
const isCsv = file.endsWith('.csv');
const source = { time: 0, isPractice: true, warnings: [] };
const names = Array.from({ length: 20 }, (_, column) => `Parameter ${column}`);
const cell = (row, column) => (column % 2 ? row * column + 0.5 : `Text ${column} ${column % 4 ? row % 50 : row}`);
const rowsOf = (make) => Array.from({ length: Number(length) }, (_, row) => make(row));

/** Each makes its input, and returns the work to time. */
const JOBS = {
  write: () => {
    const result = rowsOf((row) => Object.fromEntries(names.map((name, column) => [name, cell(row, column)])));
    return () => saveResult(checkDestination(file, { overwrite: true }), result, source);
  },
  'write-alone': () => {
    const rows = [names, ...rowsOf((row) => names.map((_, column) => cell(row, column)))];
    return async () => writeFileSync(`alone-${file}`, isCsv ? stringify(rows) : await writeExcelFile(rows).toBuffer());
  },
  read: () => () => readSpreadsheet(file, names[0]),
  'read-alone': () => () => (isCsv ? parse(readFileSync(file), { bom: true }) : readExcelFile(readFileSync(file))),
  export: () => {
    const asked = names.slice(5);
    const result = {
      ...{ model: 1, names: asked, types: [] },
      columns: asked.map((name) => ({ name, on_type: false, unit: '', writable: true, text: true })),
      rows: rowsOf((row) => [row + 1, `uid-${row}`, 'Doors', 'L1', null, asked.map((_, column) => cell(row, column))]),
    };
    return () => saveSheets(checkDestination(file, { overwrite: true }), [exportSheet(result, false)], source);
  },
  import: () => async () => findEdits(await readSpreadsheet(file, 'Export key'), file),
};

const work = JOBS[job]();
const before = process.cpuUsage();
Promise.resolve(work()).then(() => {
  const { user, system } = process.cpuUsage(before);
  console.log(JSON.stringify({ ms: (user + system) / 1000, mb: process.resourceUsage().maxRSS / 1024 }));
});
