import { readdirSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { COMMENT_OF_FIRST_WALL, inTransaction, practiceWorld, WALLS } from './support.ts';

const world = practiceWorld();
const { sandbox, call } = world;
const preview = (script, more = {}) => call('run_modify', { script, dry_run: true, diff: true, ...more });
const SET_COMMENT = WALLS + inTransaction('walls[0].LookupParameter("Comments").Set(inputs["text"])');
const NEW_WALL = `level = DB.FilteredElementCollector(doc).OfClass(DB.Level).FirstElement()
${inTransaction('result = DB.Wall.Create(doc, DB.Line.CreateBound(DB.XYZ(200, 0, 0), DB.XYZ(210, 0, 0)), level.Id, False)')}`;
const handlers = () => world.host.query('result = len(app.DocumentChanged._handlers)');

describe('before and after values', () => {
  test('a dry run reports them, runs the script once and changes nothing', async () => {
    const reply = await preview(`print("once")\n${SET_COMMENT}result = walls[0].Id`, { inputs: { text: 'Türen ✓' } });
    expect(reply).toMatchObject({ status: 'ok', decision: 'rolled_back', output: 'once\n' });
    expect(reply.diff.elements).toMatchObject([
      {
        id: reply.result,
        change: 'modified',
        touched: true,
        values: [{ name: 'Comments', before: null, after: 'Türen ✓' }],
      },
    ]);
    expect(await world.host.query(COMMENT_OF_FIRST_WALL)).not.toBe('Türen ✓');
    expect(await handlers()).toBe(0);
  });

  test.each([
    ['adds', NEW_WALL],
    ['deletes', WALLS + inTransaction('doc.Delete(walls[0].Id)')],
    ['changes nothing', 'result = 1'],
  ])('a script that %s has the changes, decision and result of a plain dry run', async (_, script) => {
    const [plain, wrapped] = [await preview(script, { diff: false }), await preview(script)];
    const counts = ({
      changes: { added_ids: _, recorded: _groups, summary: _summary, ...changes } = {},
      decision,
      result,
    }) => ({
      changes,
      decision,
      kind: result?.class,
    });
    expect(counts(wrapped)).toEqual(counts(plain));
  });

  test('what the script touched comes before what followed from it', async () => {
    const script = `door = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Doors).WhereElementIsNotElementType().FirstElement()
wall = door.Host
result = wall.Id.Value
del door
${inTransaction('doc.Delete(wall.Id)')}`;
    const { diff, result } = await preview(script);
    expect(diff.elements[0]).toMatchObject({ id: result, change: 'deleted', touched: true, category: 'Walls' });
    expect(diff.elements.find(({ category }) => category === 'Doors')).toMatchObject({ touched: false });
  });

  test('a long diff shows some of each kind of change, and counts the rest', async () => {
    const edits = `for wall in walls: wall.LookupParameter("Comments").Set("${'x'.repeat(200)}")
doc.ProjectInformation.Number = "27"`;
    const { diff, changes, result } = await preview(`${WALLS}${inTransaction(edits)}result = len(walls)`);
    expect(diff).toMatchObject({ total: result + 1, details: expect.stringContaining('get_run') });
    expect(diff.elements.map(({ category }) => category).sort()).toEqual([
      'Project Information',
      ...Array(5).fill('Walls'),
    ]);
    expect(changes.recorded).toContain(`Comments, on ${result} walls`);
  });

  test('long values are cut where they differ', async () => {
    const long = (end) => ({ inputs: { text: `${'x'.repeat(300)}${end}` } });
    const script = SET_COMMENT.replace('walls[0]', 'walls[1]');
    await call('run_modify', { script, ...long('a') });
    const [{ before, after }] = (await preview(script, long('b'))).diff.elements[0].values;
    expect([before, after]).toEqual(['a', 'b'].map((end) => `…${'x'.repeat(50)}${end}`));
  });

  test("the keys of a session's state are redacted as all else is", async () => {
    await call('run_query', { script: 'state["C:/Secret/M.rvt"] = 1', session: 'paths' });
    const office = { ProgramData: path.join(sandbox.root, 'office') };
    sandbox.write(path.join(office.ProgramData, 'pyrevit-tui', 'policy.json'), '{"redact_paths": true}');
    expect((await sandbox.run(['agent', 'sessions'], { env: office })).stdout).toContain('<redacted>/M.rvt');
    await sandbox.run(['agent', 'sessions', 'clear', 'paths']);
  });

  test('a move is a change of location', async () => {
    const { diff } = await preview(
      WALLS + inTransaction('DB.ElementTransformUtils.MoveElement(doc, walls[0].Id, DB.XYZ(1, 0, 0))'),
    );
    expect(diff.elements[0]).toMatchObject({ category: 'Walls', touched: true });
    expect(diff.elements[0].values.map(({ name }) => name)).toContain('(location)');
  });

  test('a diff without a dry run is refused, never committed', async () => {
    const reply = await call('run_modify', { script: SET_COMMENT, inputs: { text: 'no' }, diff: true });
    expect(reply.error).toBe('invalid_params');
  });

  test('the command line prints it, and the history shows the script as it was written', async () => {
    const file = sandbox.write('set.py', SET_COMMENT);
    const run = await sandbox.run([
      'agent',
      'run',
      file,
      '--revit=practice',
      '--mode=dry_run',
      '--diff',
      '--inputs={"text":"new"}',
    ]);
    expect(run.stderr).toMatch(/^~ Comments, on 1 wall\n.* -> +new$/m);
    const shown = (await sandbox.run(['agent', 'show', run.json.request_id, '--json'])).json;
    expect(shown).toMatchObject({ script: SET_COMMENT, request: { inputs: { text: 'new' } } });
    expect((await sandbox.run(['agent', 'show', run.json.request_id])).stdout).toMatch(
      /Changes\n[\s\S]*~ Comments, on 1 wall/,
    );
    expect((await sandbox.run(['agent', 'preview', run.json.request_id, '--diff'])).json.extras.diff.total).toBe(1);
  });
});

describe('the frame', () => {
  test.each([
    ['an exception', 'x = 1\ndef f():\n    return 1 / 0\nf()'],
    ['a syntax error', 'x = 1\nif x\n'],
    ['a chained exception', 'try:\n    {}["a"]\nexcept KeyError:\n    doc.Nothing'],
    ['an exception inside a transaction', 't = DB.Transaction(doc, "a")\nt.Start()\nraise ValueError("é")'],
  ])('%s reads as it does in a plain run, and leaves no handler', async (_, script) => {
    const [plain, wrapped] = [await preview(script, { diff: false }), await preview(script)];
    const told = ({ error }) => ({ ...error, traceback: error.traceback.replace(/^Traceback.*\n/, '') });
    expect(told(wrapped)).toEqual(told(plain));
    expect(await handlers()).toBe(0);
  });

  test('a script cannot catch its own timeout', async () => {
    const script = 'while True:\n    try:\n        sum(range(1000))\n    except:\n        pass';
    const reply = await preview(script, { timeout_s: 0.3 });
    expect(reply.error.type).toBe('timeout');
    expect(await handlers()).toBe(0);
  });

  test.each([
    ['t = DB.Transaction(doc, "a")\nt.Start()', 'transaction_left_open'],
    ['def f():\n    DB.Transaction(doc, "a").Start()\nf()', 'transaction_left_open'],
    ['import sys\nsys.exit(2)', 'SystemExit'],
  ])('%j fails as %s', async (script, type) => {
    expect((await preview(script)).error.type).toBe(type);
  });

  test('a script may exit early and shadow any name', async () => {
    const reply = await preview('list = dict = json = DB = None\nresult = [2 ** 53 + 1]\nimport sys\nsys.exit()');
    expect(reply.status).toBe('ok');
    expect((await world.mcp.call('get_run', { run_id: reply.request_id })).text).toContain('[9007199254740993]');
  });
});

describe('sessions', () => {
  const COUNT = 'state["n"] = state.get("n", 0) + 1\nresult = state["n"]\n';
  const count = (session, script = COUNT) => call('run_query', { script, session });

  test('runs share state by name, across processes and in order', async () => {
    const replies = await Promise.all([count('a'), count('A'), count('a')]);
    expect(replies.map(({ result }) => result).sort()).toEqual([1, 2, 3]);
    const run = await sandbox.run(['agent', 'run', '-', '--revit=practice', '--session=a'], { input: COUNT });
    expect(run.json.result).toBe(4);
    expect((await count('b')).result).toBe(1);
  });

  test('a run that fails, is refused by the guard or is a dry run leaves the state as it was', async () => {
    await count('kept');
    expect((await count('kept', `${COUNT}1 / 0`)).status).toBe('error');
    expect((await count('kept', COUNT + NEW_WALL)).error.type).toBe('query_modified_model');
    expect((await count('kept', 'state["x"] = "y" * 2000000')).error.type).toBe('state_too_large');
    expect((await preview(COUNT, { session: 'kept' })).result).toBe(2);
    expect((await count('kept')).result).toBe(2);
  });

  test('sessions are listed, cleared, and forgotten after a day', async () => {
    for (const name of ['old', 'gone', 'Проект']) await count(name);
    const folder = path.join(sandbox.home, 'sessions');
    utimesSync(path.join(folder, 'session-old.json'), 1, 1);
    expect((await sandbox.run(['agent', 'sessions', 'clear', 'gone'])).code).toBe(0);
    const listed = (await sandbox.run(['agent', 'sessions', '--json'])).json;
    expect(listed).toContainEqual(expect.objectContaining({ name: 'проект', runs: 1, keys: ['n'] }));
    expect(listed.map(({ name }) => name)).not.toContain('gone');
    expect((await count('old')).result).toBe(1);
    await sandbox.run(['agent', 'sessions', 'clear', '--all']);
    expect(readdirSync(folder)).toEqual([]);
  });

  test('a run that needs its state is neither previewed nor saved without it', async () => {
    const { request_id } = await call('run_modify', { script: COUNT, session: 'needed' });
    expect((await sandbox.run(['agent', 'preview', request_id])).json.error).toBe('not_repeatable');
    expect((await call('save_as_command', { name: 'No', run_id: request_id })).error).toBe('not_savable');
  });

  test('a name cannot be a path', async () => {
    expect((await count('../x')).error).toBe('invalid_params');
  });
});
