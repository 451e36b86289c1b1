import { appendFileSync, existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { connectMcp } from '../support/mcp.ts';
import { COMMENT_OF_FIRST_WALL, inTransaction, practiceWorld, WALLS } from './support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const SET_COMMENT = `${WALLS}${inTransaction('walls[0].LookupParameter("Comments").Set(inputs["text"])')}`;
const panel = path.join(sandbox.pyrevit, 'Extensions/PyRevitTui.extension/Agent Buttons.tab/Saved.panel');

/** As pyRevit runs a bundle's script: with `__revit__` and `__file__`, and none of an agent's names. */
const click = (folder, typed = []) =>
  world.host.run(
    `from pyrevit import forms
answers = iter(inputs["typed"])
forms.ask_for_string = lambda **more: next(answers)
names = {"__name__": "__main__", "__revit__": uiapp, "__file__": inputs["file"], "__shiftclick__": False}
try:
    exec(compile(open(inputs["file"]).read(), inputs["file"], "exec"), names)
finally:
    del forms.ask_for_string`,
    { mode: 'modify', inputs: { file: path.join(folder, 'script.py'), typed } },
  );

test('a run becomes a button that works when clicked, and as a command', async () => {
  const script = `# coding: utf-8\n${SET_COMMENT}result = {"é": walls[0].Id, "names": [bool(each) for each in (uidoc, app, uiapp, UI)]}\n`;
  const run = await call('run_modify', { script, inputs: { text: 'clicked' }, dry_run: true });
  const saved = await call('save_as_command', {
    name: 'Mark Wall',
    run_id: run.run_id,
    description: 'Note: "marks" it',
  });
  expect(world.asked.at(-1)).toContain('LookupParameter("Comments")');
  expect(saved.folder).toBe(path.join(panel, 'Mark Wall.pushbutton'));

  const clicked = await click(saved.folder);
  expect(clicked).toMatchObject({ status: 'ok', decision: 'committed' });
  expect(JSON.parse(clicked.output)).toEqual(run.result);
  expect(await world.host.query(COMMENT_OF_FIRST_WALL)).toBe('clicked');

  expect((await call('list_commands')).commands).toContainEqual({
    ...{ id: saved.id, mode: 'modify', description: 'Note: "marks" it' },
    inputs: { text: { type: 'string', default: 'clicked' } },
  });
  expect((await call('run_command', { command: saved.id, inputs: { text: 'by agent' } })).result).toEqual(run.result);
  expect(await world.host.query(COMMENT_OF_FIRST_WALL)).toBe('by agent');
});

test("a saved tool's button asks for its parameters, until the answer fits", async () => {
  const parameters = { type: 'object', properties: { n: { type: 'integer', maximum: 9 } }, required: ['n'] };
  await call('revit_save_tool', {
    name: 'double_it',
    description: 'Doubles',
    code: 'result = inputs["n"] * 2',
    mode: 'read',
    parameters,
  });
  const { folder } = await call('save_as_command', { name: 'Double', tool: 'double_it' });
  expect((await click(folder, ['x', '10', '4'])).output).toBe('8\n');
  expect((await click(folder, [null])).output).toBe('');
  expect((await call('run_command', { command: 'Double', inputs: { n: 3 } })).result).toBe(6);
});

test.each([
  ['is a query', 'query', ''],
  ['fails', 'modify', 'raise ValueError()'],
])('a click on a button that %s keeps nothing', async (name, mode, end) => {
  const script = `${SET_COMMENT}${end}\n`;
  const { folder } = await call('save_as_command', { name, script, mode, inputs: { text: 'lost' } });
  await click(folder);
  expect(await world.host.query(COMMENT_OF_FIRST_WALL)).not.toBe('lost');
});

test('nothing is written without a person', async () => {
  const request = { name: 'Unasked', script: 'result = 1' };
  world.approves = false;
  expect((await call('save_as_command', request)).error).toBe('not_approved');
  world.approves = true;
  const cannotAsk = await connectMcp(sandbox);
  expect((await cannotAsk.call('save_as_command', request)).json.error).toBe('not_approved');
  const piped = await sandbox.run(['commands', 'save', 'Unasked', '--file=-', '--json'], { input: 'result = 1' });
  expect(piped.json.error).toBe('not_approved');
  expect(existsSync(path.join(panel, 'Unasked.pushbutton'))).toBe(false);
});

test.each([
  [{ name: '../up', script: 'x = 1' }, 'invalid_params'],
  [{ name: 'nul', script: 'x = 1' }, 'invalid_params'],
  [{ name: 'Both', script: 'x = 1', tool: 'double_it' }, 'invalid_params'],
  [{ name: 'Hidden', script: 'x = 1 # \u202e' }, 'invalid_params'],
  [{ name: 'Broken', script: 'if x' }, 'syntax_error'],
])('%j is refused as %s', async (request, error) => {
  expect((await call('save_as_command', request)).error).toBe(error);
});

test("our own button is replaced, but the user's files never are", async () => {
  const save = (name, script) => call('save_as_command', { name, script });
  const theirs = sandbox.write(path.join(panel, 'Theirs.pushbutton/script.py'), 'mine');
  expect((await save('theirs', 'x = 1')).error).toBe('name_taken');
  expect((await sandbox.run(['commands', 'remove', 'Theirs'])).code).toBe(2);
  expect(readFileSync(theirs, 'utf8')).toBe('mine');

  const { folder } = await save('Ours', 'x = 1');
  expect((await save('Ours', 'x = 2')).status).toBe('ok');
  expect(world.asked.at(-1)).toMatch(/-x = 1\s+\+x = 2/);
  appendFileSync(path.join(folder, 'approved.py'), '# edited');
  expect((await save('Ours', 'x = 3')).message).toMatch(/edited by hand/);

  expect((await sandbox.run(['commands', 'remove', 'ours'])).code).toBe(0);
  expect(existsSync(folder)).toBe(false);
  const kept = path.join(sandbox.home, 'removed-buttons');
  expect(readFileSync(path.join(kept, readdirSync(kept)[0], 'approved.py'), 'utf8')).toBe('x = 2\n# edited');
});

test("nothing is saved where AppData is really a packaged app's private copy", async () => {
  const copy = path.dirname(sandbox.write(`${sandbox.env.LOCALAPPDATA}/Packages/Claude_x/LocalCache/Roaming/a`, ''));
  const APPDATA = path.join(sandbox.root, 'redirected');
  symlinkSync(copy, APPDATA, 'junction');
  const onElicit = () => ({ action: 'accept', content: { approve: true } });
  const packaged = await connectMcp(sandbox, { env: { APPDATA }, onElicit });
  const { json } = await packaged.call('save_as_command', { name: 'Unseen', script: 'x = 1' });
  expect(json).toMatchObject({ error: 'folder_redirected', message: expect.stringContaining('commands save') });
  expect(readdirSync(path.join(copy, 'pyRevit', 'Extensions'))).toEqual([]);
});
