import { readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { beforeAll, expect, test, vi } from 'vitest';
import { refinedHintFor } from '../../../src/knowledge/hints/refine.ts';
import { readCache, writeCache } from '../../../src/knowledge/library/cache.ts';
import { loadLibrary } from '../../../src/knowledge/library/load.ts';
import { lookUpLibrary } from '../../../src/knowledge/library/lookup.ts';
import { outlineOf } from '../../../src/knowledge/library/outline.ts';
import type { Library } from '../../../src/knowledge/library/types.ts';
import { createSandbox } from '../../support/sandbox.ts';
import { testSandbox } from '../../support/test-sandbox.ts';
import { writeClone } from '../clone.ts';
import { SAMPLE_LIBRARY } from './sample.ts';

let library: Library;
let clonePath: string;
beforeAll(async () => {
  const sandbox = createSandbox();
  clonePath = writeClone(sandbox, SAMPLE_LIBRARY);
  library = await loadLibrary({ clonePath });
  return sandbox.dispose;
});

const lookUp = (query, offset = 0, within = library) =>
  JSON.parse(JSON.stringify(lookUpLibrary(within, query, offset)));
const names = (entries) => entries.map((entry) => entry.name);

test.each([
  'get_name',
  'GET_NAME',
  ' query.get_name(wall) ',
  'revit.query.get_name',
  'pyrevit.revit.db.query.get_name',
  'from pyrevit.revit.db.query import get_name',
  'Pyrevit.Elements.Name',
])('%j finds the function, with its import line and marker', (query) => {
  expect(lookUp(query).matches).toMatchObject([
    {
      name: 'pyrevit.revit.db.query.get_name',
      signature: '(element, on_sheet=False)',
      summary: 'Return the name.',
      import: 'from pyrevit.revit.db.query import get_name',
      automation: { id: 'pyrevit.elements.name', invocable: true },
    },
  ]);
});

test('a class has the signature of __init__, its bases and its public members', () => {
  expect(lookUp('revit.Transaction').matches).toMatchObject([
    { kind: 'class', signature: '(name=None, doc=None)', doc: 'Commits on leaving.\n\nBases: Base', members: ['name'] },
  ]);
  expect(lookUp('Collector.get_first').matches).toMatchObject([
    { kind: 'method', signature: '(wrapped=True)', import: 'from rpw.db.collector import Collector' },
  ]);
});

test('forms, script and the objects that stand in for modules are found where scripts import them', () => {
  expect(lookUp('forms.alert').matches).toMatchObject([
    { signature: '(msg, ok=True)', import: 'from pyrevit.forms import alert' },
  ]);
  expect(lookUp('script.get_output').matches[0].doc).toBe('The output window.\n\nGröße: 3');
  expect(lookUp('HOST_APP.version').matches).toMatchObject([
    { kind: 'property', import: 'from pyrevit import HOST_APP' },
  ]);
  expect(lookUp('revit.doc').matches[0].name).toBe('pyrevit.revit.doc');
});

test('Python 2 syntax stops nothing, and text in a string defines nothing', () => {
  const listing = lookUp('revit.query');
  expect(listing).toMatchObject({ summary: 'Read the model.', import: 'from pyrevit.revit.db import query' });
  expect(names(listing.members).slice(0, 3)).toEqual(['get_name', 'legacy', 'get_sheets']);
  expect(listing.members[1].signature).toBe("(separator=', ', size=(1,))");
});

test('a package lists what it takes from its modules', () => {
  expect(lookUp('rpw.db')).toMatchObject({
    submodules: ['collector'],
    members: [{ name: 'Collector', members: ['get_first'] }],
  });
  expect(names(lookUp('pyrevit.revit').members)).toEqual(['Wrapper', 'doc', 'Transaction']);
});

test('words find the best match first, and a near miss is not called found', () => {
  expect(lookUp('elements by category').matches[0].name).toMatch(/get_elements_by_categories$/);
  expect(lookUp('all the sheets').matches[0].name).toMatch(/get_sheets$/);
  for (const [query, meant] of [
    ['get_nmae', 'get_name'],
    ['query.get_sheet_list', 'get_sheets'],
    ['get_sheet', 'get_sheets'],
    ['Colector', 'Collector'],
  ]) {
    expect(lookUp(query).found).toBe(false);
    expect(lookUp(query).near_matches[0].name.endsWith(meant)).toBe(true);
  }
  expect(lookUp('pyrevit.formz').near_modules[0]).toBe('pyrevit.forms');
});

test('a missing library name in a failed run gets the similar ones', async () => {
  const error = {
    type: 'AttributeError',
    message: "module 'pyrevit.revit.db.query' has no attribute 'get_all_sheets'",
  };
  expect(await refinedHintFor({ error }, { clonePath, lookupApi: vi.fn() })).toContain('query.get_sheets');
});

test('a long module comes in pages that rejoin', async () => {
  const all = Array.from({ length: 600 }, (_, index) => `function_${index}`);
  writeClone(testSandbox(), { 'pyrevit/big.py': all.map((name) => `def ${name}(a): "${'d'.repeat(80)}"\n`).join('') });
  const big = await loadLibrary();
  const listed = [];
  for (let offset = 0; offset !== undefined; ) {
    const page = lookUp('pyrevit.big', offset, big);
    expect(JSON.stringify(page).length).toBeLessThan(30_000);
    listed.push(...names(page.members));
    offset = page.next_offset;
  }
  expect(listed).toEqual(all);
});

test('added, edited and removed files show without a restart', async () => {
  const sandbox = testSandbox();
  const clone = writeClone(sandbox, { 'pyrevit/a.py': 'def one(): pass', 'pyrevit/b.py': 'def gone(): pass' });
  const current = async () => names((await loadLibrary()).symbols).sort();
  expect(await current()).toEqual(['gone', 'one']);
  writeClone(sandbox, { 'pyrevit/a.py': 'def two(): pass', 'rpw/new/c.py': 'def three(): pass' });
  rmSync(path.join(clone, 'pyrevitlib', 'pyrevit', 'b.py'));
  await expect.poll(current, { timeout: 20_000 }).toEqual(['three', 'two']);
});

test('the kept index of words answers as a new one does, and only for the same texts', () => {
  const sandbox = testSandbox();
  const search = (symbols) => lookUp('sheets', 0, { ...library, symbols });
  const made = search(library.symbols);
  expect(names(made.matches)).toContain('pyrevit.revit.db.query.get_sheets');
  expect(readdirSync(path.join(sandbox.home, 'cache'))).toHaveLength(1);
  expect(search(library.symbols)).toEqual(made);
  expect(names(search(library.symbols.toReversed()).matches).sort()).toEqual(names(made.matches).sort());
});

test('a damaged cache is an empty one, and an unwritable one stops nothing', async () => {
  const sandbox = testSandbox();
  const files = new Map([['a.py', { stamp: '1', outline: outlineOf('"Türen 😀"') }]]);
  writeCache('root', files);
  expect(readCache('root')).toEqual(files);
  const folder = path.join(sandbox.home, 'cache');
  const file = path.join(folder, readdirSync(folder)[0]);
  writeFileSync(file, readFileSync(file, 'utf8').replace('"stamp"', '"stomp"'));
  expect(readCache('root').size).toBe(0);
  rmSync(folder, { recursive: true });
  writeFileSync(folder, '');
  writeClone(sandbox, { 'pyrevit/a.py': 'def one(): pass' });
  expect(names((await loadLibrary()).symbols)).toEqual(['one']);
});

test('without a clone the error says how to name one', async () => {
  testSandbox();
  await expect(loadLibrary()).rejects.toMatchObject({
    type: 'library_not_found',
    message: expect.stringContaining('clone'),
  });
});

test('no cut of a file breaks the outline, and no query breaks the look-up', () => {
  const source = Object.values(SAMPLE_LIBRARY).join('\n');
  const place = fc.nat(source.length);
  fc.assert(
    fc.property(place, place, fc.string(), (from, to, query) => {
      expect(outlineOf(source.slice(0, from) + source.slice(to)).definitions).toBeInstanceOf(Array);
      expect(typeof lookUp(query).found).toBe('boolean');
    }),
    { seed: 11, numRuns: 150 },
  );
});
