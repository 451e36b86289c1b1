import path from 'node:path';
import { expect, test } from 'vitest';
import { COMMENT_OF_FIRST_WALL, inTransaction, practiceWorld, WALLS, writeBundle } from './support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const exposed = (more = '') => `agent:\n  expose: true\n${more}`;
let made = 0;
const command = (script, more = '') => {
  const name = `Check ${++made}`;
  const folder = writeBundle(sandbox, name, exposed(more), script);
  return Object.assign((inputs, rest) => call('run_command', { command: name, inputs, ...rest }), { folder, id: name });
};
const FORMS = 'from pyrevit import agent, forms, revit, script, DB\n';

test('a command gets its validated inputs and defaults', async () => {
  const run = command(
    'from pyrevit import agent\nagent.result(dict(agent.inputs))',
    '  inputs:\n    level: {type: string, required: true}\n    limit: {type: integer, default: 3, maximum: 5}\n    ids: array\n',
  );
  expect((await run({ level: 'A', ids: [1] })).result).toEqual({ level: 'A', limit: 3, ids: [1] });
  expect((await run({})).message).toMatch(/"level" is required/);
  expect((await run({ level: 'A', limit: 9 })).message).toMatch(/at most 5/);
  expect((await run({ level: 'A', Limit: 1 })).message).toMatch(/did you mean "limit"/);
  expect((await run({ level: 'A', ids: { a: 1 } })).message).toMatch(/must be an array/);
});

test('a missing answer ends as needs_input with the options, and rolls back, even past a bare except', async () => {
  const run = command(
    `${FORMS}${WALLS}${inTransaction('walls[0].LookupParameter("Comments").Set("early")')}
try:
    levels = forms.select_levels()
except:
    levels = []
__result__ = [each.Name for each in levels]`,
    '  mode: modify\n  inputs:\n    level: string\n',
  );
  const asked = await run();
  expect(asked).toMatchObject({ status: 'needs_input', decision: 'rolled_back', needs_input: { input: 'level' } });
  expect(asked.needs_input.options).toContain('Level 2');
  expect(await world.host.query(COMMENT_OF_FIRST_WALL)).not.toBe('early');
  expect((await call('get_run', { run_id: asked.request_id })).needs_input).toEqual(asked.needs_input);
  expect((await run({ level: 'Level 9' })).needs_input.problem).toMatch(/options/);

  const previewed = await run({ level: 'Level 2' }, { dry_run: true });
  expect(previewed.diff.elements[0].values[0].after).toBe('early');
  expect(await run({ level: 'Level 2' })).toMatchObject({ decision: 'committed', result: ['Level 2'] });
});

test('an input that a question only mentions gives no yes, and a reply says which prompts it did answer', async () => {
  const inputs = '  inputs:\n    doors: {type: boolean, default: true}\n    prefix: {type: string, default: 007}\n';
  const asking = command(`${FORMS}agent.result(forms.alert("Delete the unmarked doors?", yes=True, no=True))`, inputs);
  expect((await asking({ doors: true })).needs_input.input).toBe('prompt.delete_the_unmarked_doors');
  const both =
    '[forms.alert("Doors too?", title="doors", yes=True, no=True), forms.ask_for_string(prompt="Old prefix")]';
  expect(await command(`${FORMS}agent.result(${both})`, inputs)()).toMatchObject({
    result: [true, '007'],
    answered: { prefix: 'Old prefix' },
  });
});

test('prompts that no input declares are answered one after another', async () => {
  const run = command(`${FORMS}
with forms.ProgressBar(title="x") as bar:
    bar.update_progress(1, 2)
agent.result([
    forms.ask_for_string(prompt="Préfixe?"),
    forms.ask_for_string(prompt="Préfixe?"),
    forms.SelectFromList.show({"g": ["a", "b"]}, title="Pick", multiselect=True),
    forms.CommandSwitchWindow.show(["x", "y"], message="Which"),
    forms.alert("Sure?", yes=True, no=True),
    forms.ask_for_number_slider(min=1, max=4, key="size"),
    forms.ask_for_date(title="When").year,
    forms.pick_file(),
])`);
  const answers = ['p', 'q', ['b'], 'y', false, 2, '2030-01-02', 'C:\\a.txt'];
  const inputs = {};
  for (const answer of answers) inputs[(await run(inputs)).needs_input.input] = answer;
  expect(Object.keys(inputs).slice(0, 3)).toEqual(['prompt.préfixe', 'prompt.préfixe.2', 'prompt.pick']);
  expect((await run(inputs)).result).toEqual(answers.with(6, 2030));
});

test('markdown, tables, alerts and logs come back as text, and results as data', async () => {
  const run = command(`${FORMS}output = script.get_output()
output.set_title("x")
output.print_md("# Doors")
output.print_table([[output.linkify(DB.ElementId(5)), 1.256]], columns=["Id", "a|b"], formats=["", "{:.1f}"], title="T")
script.get_logger().warning("%d left", 2)
script.get_results().count = 1
__result__["more"] = DB.XYZ(1, 2, 3)
forms.alert("Done", exitscript=True)
print("never")`);
  expect(await run()).toMatchObject({
    status: 'ok',
    output: '# Doors\n### T\n| Id | a\\|b |\n| --- | --- |\n| 5 | 1.3 |\nWARNING: 2 left\nDone\n',
    result: { count: 1, more: [1, 2, 3] },
  });
});

test('a query command cannot change the model, and a window of its own is refused', async () => {
  const changes = command(WALLS + inTransaction('walls[0].LookupParameter("Comments").Set("q")'));
  expect((await changes()).error.type).toBe('query_modified_model');
  const opens = command(`${FORMS}class W(forms.WPFWindow):\n    pass\nW("ui.xaml").ShowDialog()`);
  expect((await opens()).error.type).toBe('needs_window');
});

test('it has its lib folder and its names, keeps its line numbers, and leaves nothing behind', async () => {
  const LOOK = `import sys, builtins, pyrevit
from pyrevit import forms, script
result = [sorted(vars(each)) for each in (forms, script, builtins, pyrevit)] + [sys.path, "pyrevit.agent" in sys.modules]`;
  const before = await world.host.query(LOOK);
  sandbox.write(path.join(sandbox.pyrevit, 'Extensions/Studio.extension/lib/helpers.py'), 'WORD = "lib"');
  const run = command(
    `import helpers, os\nprint(helpers.WORD, os.path.basename(__file__), __commandname__, __revit__.Application.VersionNumber)\n\n1 / 0`,
  );
  const { output, error } = await run();
  expect(output).toBe(`lib script.py ${run.id} 2025\n`);
  expect(error.traceback.match(/line \d+/g)).toEqual(['line 4']);
  expect(await world.host.query(LOOK)).toEqual(before);
});

test.each([
  ['a BOM and CRLF', Buffer.from('\uFEFF# -*- coding: utf-8 -*-\r\n__result__ = u"é"\r\n')],
  ['a Windows code page', Buffer.from('# coding: cp1252\n__result__ = u"é"\n', 'latin1')],
  ['latin-1', Buffer.from('#! python3\n# coding=latin-1\n__result__ = u"é"\n', 'latin1')],
  ['UTF-16', Buffer.from('\uFEFF__result__ = u"é"\n', 'utf16le')],
])('a script saved with %s runs', async (_, bytes) => {
  expect((await command(bytes)()).result).toBe('é');
});

test('the command line exits with 1 on needs_input, and says what to give', async () => {
  const { id } = command(`${FORMS}__result__ = forms.ask_for_one_item(["a", "b"], prompt="Kind")`);
  const asked = await sandbox.run(['commands', 'run', id, '--revit=practice']);
  expect(asked).toMatchObject({ code: 1, stderr: expect.stringContaining('prompt.kind') });
  const answered = await sandbox.run(['commands', 'run', id, '--revit=practice', '--inputs={"prompt.kind":"b"}']);
  expect([answered.code, answered.json.result]).toEqual([0, 'b']);
});

test('the logger takes named values, and a bad format does not end the command', async () => {
  const run = command(`${FORMS}log = script.get_logger()\nlog.info("%(a)s", {"a": 1})\nlog.error("Failed:", 2)`);
  expect(await run()).toMatchObject({ status: 'ok', output: 'INFO: 1\nERROR: Failed: 2\n' });
});

test('a color is asked for like any other input, since its dialog would hold Revit', async () => {
  const run = command(`${FORMS}__result__ = forms.ask_for_color()`);
  expect((await run({ 'prompt.color': 'red' })).needs_input).toMatchObject({ format: '#aarrggbb' });
  expect((await run({ 'prompt.color': '#c80000' })).result).toBe('#FFC80000');
});
