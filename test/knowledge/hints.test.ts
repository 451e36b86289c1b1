import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { refinedHintFor } from '../../src/knowledge/hints/refine.ts';
import { hintFor } from '../../src/knowledge/hints.ts';

const failed = (type, message, line = 'pass', python = '2.7.12') => ({
  error: {
    type,
    message,
    traceback: 'Traceback (most recent call last):\n  File "<agent-script>", line 2, in <module>\n',
  },
  script: `# first line\n${line}\nresult = 1\n`,
  engine: { implementation: python.startsWith('3.1') ? 'cpython' : 'ironpython', python },
});

describe('each kind of failure gets its next step, in the wording of either engine', () => {
  test.each([
    [
      'ModificationOutsideTransactionException',
      'Attempt to modify the model outside of transaction.',
      '',
      'show_elements',
    ],
    ['AttributeError', "'indexer#' object has no attribute 'Number'", '', 'door.ToRoom['],
    ['AttributeError', "'ValueError' object has no attribute 'message'", '', 'not a Revit object'],
    ['AttributeError', "'InternalDefinition' object has no attribute 'ParameterType'", '', 'GetDataType()'],
    ['NameError', "name 'DisplayUnitType' is not defined", '', 'DB.UnitTypeId'],
    ['InvalidOperationException', 'The iterator cannot proceed due to changes made', '', 'list(collector)'],
    ['ImportError', 'No module named DB', '', 'already defined'],
    ['ModuleNotFoundError', "No module named 'UI'", '', 'already defined'],
    ['ImportError', 'Cannot import name Rebar', '', 'Look it up (lookup_revit_api)'],
    [
      'ImportError',
      "cannot import name 'Room' from 'Autodesk.Revit.DB' (unknown location)",
      '',
      'DB.Architecture.Room',
    ],
    ['ImportError', "cannot import name 'qry' from 'pyrevit.revit' (x.py)", '', 'lookup_pyrevit_api'],
    ['TypeError', 'Cannot create instances of Wall because it has no public constructors', '', 'look up Wall'],
    ['TypeError', 'no constructor matches given arguments', 'w = DB.Wall()', 'look up Wall'],
    ['TypeError', 'No method matches given arguments for Wall..ctor: ()', 'w = DB.Wall()', 'look up Wall ('],
    ['AttributeError', "attribute 'Level' of 'Room' object is read-only", '', 'Room.Level is read-only'],
    ['AttributeError', "can't assign to read-only property Area of type 'Room'", '', 'Room.Area is read-only'],
    ['TypeError', 'property is read-only', 'room.Area = 3', 'Area is read-only'],
    ['ArgumentException', "exists in the API, but not in Revit's native object model. Try using", '', 'OST_Rooms'],
    ['InternalException', 'A managed exception was thrown by Revit', '', '[.NET: ...]'],
    ['AttributeError', "'Autodesk.Revit.DB' object has no attribute 'Wal'", '', 'DB has no Wal. For its real name'],
    ['AttributeError', "module 'Autodesk.Revit.UI' has no attribute 'Dlg'", '', 'UI has no Dlg'],
    ['AttributeError', "attribute 'Wal' of 'namespace#' object is read-only", 'x = DB.Wal', 'DB has no Wal'],
    ['AttributeError', 'Wal', 'x = DB.Wal', 'DB has no Wal'],
    ['AttributeError', 'Collector', 'x = DB.Collector(doc)', 'Use DB.FilteredElementCollector(doc)'],
    [
      'AttributeError',
      "'type' object has no attribute 'CreateRoof'",
      'DB.RoofBase.CreateRoof()',
      'RoofBase has no CreateRoof. For its "creation"',
    ],
    ['AttributeError', "type object 'ViewType' has no attribute 'Plan'", '', 'look up ViewType.Plan'],
    ['AttributeError', "'FamilyInstance' object has no attribute 'WallType'", '', 'narrow the collector'],
    ['AttributeError', "'NoneType' object has no attribute 'AsString'", '', 'before .AsString is None'],
    ['AttributeError', "'ElementId' object has no attribute 'IntegerValue'", '', 'Use Value'],
    ['AttributeError', "'ElementId' object has no attribute 'Name'", '', 'doc.GetElement(id).Name'],
    ['AttributeError', "'Parameter' object has no attribute 'Value'", '', 'AsDouble()'],
    ['AttributeError', "'module' object has no attribute 'get_walls'", 'query.get_walls()', 'lookup_pyrevit_api'],
    ['AttributeError', 'Name', 'names = [t.Name for t in types]', 'SYMBOL_NAME_PARAM'],
    ['TypeError', 'property cannot be read', 'symbol.Name', 'SYMBOL_NAME_PARAM'],
    [
      'TypeError',
      'Create() takes at least 4 arguments (2 given)',
      'DB.Wall.Create(\n  doc, line)',
      'look up Wall.Create (',
    ],
    [
      'TypeError',
      'OfCategory() takes exactly 1 argument (2 given)',
      'DB.FilteredElementCollector(doc).OfCategory(a, b)',
      'look up FilteredElementCollector.OfCategory (',
    ],
    ['TypeError', "get_sheets() got an unexpected keyword argument 'level'", '', 'lookup_pyrevit_api'],
    ['TypeError', 'expected IList[Curve], got list', '', 'List[DB.Curve](items)'],
    [
      'TypeError',
      "'list' value cannot be converted to System.Collections.Generic.ICollection`1[Autodesk.Revit.DB.ElementId]",
      '',
      'List[DB.ElementId](items)',
    ],
    [
      'TypeError',
      "No method matches given arguments for Selection.SetElementIds: (<class 'list'>)",
      '',
      'not a Python list',
    ],
    ['TypeError', 'expected ElementId, got Level', '', 'element.Id'],
    ['TypeError', 'expected Level, got str', "doc.Create.NewRoom('L1', uv)", 'Creation.Document.NewRoom'],
    ['TypeError', 'Multiple targets could match: ElementId(BuiltInParameter), ElementId(Int64)', '', 'System.Int64'],
    ['TypeError', "'ICollection[ElementId]' object is not subscriptable", '', 'list(...)'],
    ['TypeError', 'something else', '', 'lookup_revit_api'],
    ['NameError', "global name 'FilteredElementCollector' is not defined", '', 'DB.FilteredElementCollector'],
    ['NameError', "name 'null' is not defined", '', 'None'],
    ['KeyError', "'mark'", "inputs['mark']", 'inputs.get'],
    ['query_modified_model', 'The query changed the model.', '', 'run_modify'],
    ['transaction_left_open', '', '', 'Commit()'],
  ])('%s: %s', (type, message, line, advice) => {
    expect(hintFor(failed(type, message, line))).toContain(advice);
  });
});

test('errors that say all there is to say get no hint', () => {
  expect(hintFor(failed('ImportError', 'No module named numpy'))).toBeUndefined();
  expect(hintFor(failed('ValueError', 'no level named L9'))).toBeUndefined();
  expect(hintFor(failed('NameError', "name 'wals' is not defined"))).toBeUndefined();
  expect(hintFor(failed('SyntaxError', 'invalid syntax', 'x = = 1'))).toBeUndefined();
  expect(hintFor(failed('constructor', 'toString'))).toBeUndefined();
});

test('without the script, the line quoted in the traceback serves', () => {
  const traceback =
    '  File "<agent-script>", line 9, in f\r\n    c = DB.Color.Purple\r\n  File "lib.py", line 1\r\n    x\r\n';
  const error = { type: 'AttributeError', message: "'type' object has no attribute 'Purple'", traceback };
  expect(hintFor({ error })).toContain('Color has no Purple');
});

describe('syntax that the engine lacks comes with its rewrite', () => {
  test.each([
    [
      '2.7.12',
      `print(f"{w.Name!r} is {w.Width * 304.8:.0f} mm")`,
      'write "{!r} is {:.0f} mm".format(w.Name, w.Width * 304.8).',
    ],
    ['2.7.12', 'def area(room: Room) -> float: pass', 'a type annotation'],
    ['2.7.12', 'def f(a, *, b=1): pass', 'keyword-only'],
    ['2.7.12', 'both = {**a, **b}', 'dict(a, **b)'],
    ['2.7.12', 'first, *rest = walls', 'items[1:]'],
    ['2.7.12', "print('a', end='')", 'print_function'],
    ['3.4.2', 'if (n := len(walls)) > 1: pass', 'put n = len(walls) on a line of its own'],
    ['3.4.2', 'limit = 1_000', 'write 1000'],
    ['3.4.2', 'def f(a, /, b): pass', 'positional-only'],
    ['3.4.2', 'async def f(): pass', 'async'],
    ['3.4.2', 'match kind:\n  case 1: pass', 'use if and elif'],
    ['3.4.2', 'print "walls", 3', 'print(...)'],
    ['3.12.3', 'try: pass\nexcept Exception, e: pass', 'as error'],
  ])('Python %s: %s', (python, line, rewrite) => {
    const hint = hintFor(failed('SyntaxError', 'invalid syntax', line, python));
    expect(hint).toContain('Line 2 uses');
    expect(hint).toContain(rewrite);
  });

  test('all of it is named at once, and none that the engine has', () => {
    const script = "a = f'{1}'\nb = 1_0\nc = [*a]\ndef g(*args, **kwargs): return 2 * 3";
    expect(hintFor(failed('SyntaxError', '', script)).match(/Line \d/g)).toEqual(['Line 2', 'Line 3', 'Line 4']);
    expect(hintFor(failed('SyntaxError', '', script, '3.4.2')).match(/Line \d/g)).toEqual(['Line 3']);
  });
});

describe('a missing name is looked up in Revit', () => {
  const missing = failed('AttributeError', "'Autodesk.Revit.DB' object has no attribute 'Rebar'");
  const refine = (answer, run = missing) => refinedHintFor(run, { lookupApi: async () => answer });

  test('and gets its real name, the candidates, or similar names', async () => {
    expect(await refine({ found: true, full_name: 'Autodesk.Revit.DB.Structure.Rebar' })).toContain(
      'Write DB.Structure.Rebar.',
    );
    const matches = ['Autodesk.Revit.DB.A.Rebar', 'Autodesk.Revit.UI.Rebar'];
    expect(await refine({ found: true, ambiguous: true, matches })).toContain('DB.A.Rebar, UI.Rebar');
    const suggestions = ['Autodesk.Revit.DB.Rebars', 'Autodesk.Revit.DB.Rebar+Inner', 'System.Rebar'];
    expect(await refine({ found: false, suggestions })).toBe(
      'The Revit API has no type named Rebar. Similar: DB.Rebars.',
    );
  });

  test('a guessed enum value gets the nearest real ones', async () => {
    const run = failed('AttributeError', "type object 'BuiltInCategory' has no attribute 'OST_Door'");
    expect(await refine({ found: false, type_found: true, suggestions: ['OST_Doors'] }, run)).toContain(
      'Similar: OST_Doors',
    );
  });

  test('the first hint stands when the look-up fails or makes no sense', async () => {
    expect(await refinedHintFor(missing, { lookupApi: () => Promise.reject(new Error('busy')) })).toBe(
      hintFor(missing),
    );
    expect(await refine('nonsense')).toBe(hintFor(missing));
  });
});

test('no error or script makes it throw', () => {
  const types = fc.constantFrom('SyntaxError', 'AttributeError', 'TypeError', 'ImportError', 'NameError');
  const words = fc.constantFrom(
    "f'{",
    '}',
    "'",
    '(',
    ')',
    'DB.',
    'X',
    ':=',
    '*',
    '\n',
    ' ',
    "'type' object has no attribute 'X'",
  );
  const text = fc.array(fc.oneof(words, fc.string()), { maxLength: 12 }).map((parts) => parts.join(''));
  fc.assert(
    fc.property(types, text, text, (type, message, line) => {
      expect(['string', 'undefined']).toContain(typeof hintFor(failed(type, message, line)));
    }),
    { seed: 7, numRuns: 500 },
  );
});

test.each([
  ['TypeError', "unsupported operand type(s) for +: 'int' and 'str'", 'total = wall.GetTypeId() + "a"'],
  ['TypeError', 'expected str, got int', 'text = ", ".join(numbers)'],
])("Python's own %s (%s) is not blamed on Revit", (type, message, line) => {
  expect(hintFor(failed(type, message, line))).toBeUndefined();
});

test("IronPython's wording of a failed import sends the agent to the right library", () => {
  expect(hintFor(failed('ImportError', 'cannot import nope from pyrevit'))).toContain('lookup_pyrevit_api');
  expect(hintFor(failed('ImportError', 'cannot import nope from os'))).toBeUndefined();
});
