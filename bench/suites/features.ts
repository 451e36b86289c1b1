// Change records, revert, spreadsheets and the frame, as users call them: on a practice building, and on one ten times as large.
import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { sampleBuilding } from '../../scripts/sample-building/building.ts';
import { cliPath } from '../../src/platform/paths.ts';
import { startPractice } from '../../test/support/practice.ts';
import { createSandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide, time } from '../measure.ts';
import { rawMcp, timeCommand } from '../processes.ts';
import { openWindow } from '../window.ts';

const ROUNDS = 3;
const COMMENT_ALL = `t = DB.Transaction(doc, "Comments")
t.Start()
for category in (DB.BuiltInCategory.OST_Doors, DB.BuiltInCategory.OST_Windows, DB.BuiltInCategory.OST_Walls):
    for element in list(DB.FilteredElementCollector(doc).OfCategory(category).WhereElementIsNotElementType()):
        element.LookupParameter("Comments").Set(inputs["text"])
t.Commit()`;
const ROWS = 'result = [{"id": n, "name": "Door %d" % n, "width": n * 0.25} for n in range(inputs["rows"])]';

type Timing = [feature: string, via: Figure['via'], probe: () => Promise<number>];

const timingsOn = async (sandbox, elements: number): Promise<Timing[]> => {
  await startPractice(sandbox, { models: [sandbox.write('building.ifc', sampleBuilding(elements))], policy: 'auto' });
  const server = rawMcp(sandbox, [cliPath(), 'mcp', '--revit=practice']);
  sandbox.onDispose(server.close);
  await server.ready;
  await server.call('get_context');
  const call = async (tool: string, input, expected = '') => {
    const { text } = (await server.call(tool, input)).content[0];
    if (!text.includes(expected)) throw new Error(`${tool}: ${text.slice(0, 500)}`);
    return JSON.parse(text);
  };
  const KEPT = '"decision":"committed"';
  let [round, id, file] = [0, '', ''];
  const change = async () => {
    id = (await call('run_modify', { script: COMMENT_ALL, inputs: { text: `was ${++round}` } }, KEPT)).request_id;
  };
  const exportComments = () => {
    file = path.join(sandbox.cwd, `comments-${++round}.csv`);
    const what = { categories: ['Doors', 'Windows', 'Walls'], parameters: ['Mark', 'Comments'] };
    return call('export_parameters', { ...what, save_as: file });
  };
  const exportAndEdit = async () => {
    await change();
    await exportComments();
    writeFileSync(file, readFileSync(file, 'utf8').replaceAll(',was ', ',now '));
  };
  const agent = (...words: string[]) => timeCommand(sandbox, ['agent', ...words]);
  const review = async () => {
    const window = openWindow(sandbox);
    await window.until('Asked by');
    const took = await time(() => Promise.all([window.until('What it changed'), window.type('v')]));
    await window.close();
    return took;
  };
  const after = (prepare, probe) => () => prepare().then(probe);
  const timed = (work) => () => time(work);
  const importEdits = timed(() => call('import_parameters', { file, apply: true }, KEPT));
  const revert = timed(() => call('revert_run', { run_id: id }, KEPT));
  const exportTo = () => agent('export', 'Doors', 'Windows', 'Walls', '--out=all.xlsx', '--revit=practice');
  return [
    ['A change with its record', 'MCP', timed(change)],
    ['The first page of that record', 'MCP', timed(() => call('get_run', { run_id: id, part: 'changes' }, 'rows'))],
    ['Printing that record', 'CLI', () => agent('show', id, '--changes')],
    ['Opening that record', 'console', review],
    ['Reverting it', 'MCP', after(change, revert)],
    ['Reverting it', 'CLI', after(change, () => agent('revert', id))],
    ['Exporting two parameters', 'MCP', timed(exportComments)],
    ['Exporting all parameters', 'CLI', exportTo],
    ['Importing edits', 'MCP', after(exportAndEdit, importEdits)],
    ['Importing edits', 'CLI', after(exportAndEdit, () => agent('import', file, '--mode=modify', '--revit=practice'))],
    [
      'A result of ten rows an element',
      'MCP',
      timed(() => call('run_query', { script: ROWS, inputs: { rows: elements * 10 } })),
    ],
  ];
};

export const measure = async (sandbox): Promise<Figure[]> => {
  const second = createSandbox();
  sandbox.onDispose(second.dispose);
  const [large, small] = [await timingsOn(sandbox, 5000), await timingsOn(second, 500)];
  const figures: Figure[] = [];
  for (const [index, [what, via, probe]] of large.entries()) {
    const [ours, baseline] = await sideBySide(ROUNDS, probe, small[index][2]);
    const feature = `${what}, in a model of 5,000 elements`;
    figures.push({ feature, via, ours, unit: 'ms', baseline, baselineName: '500 elements', limit: 12 });
  }
  return figures;
};
