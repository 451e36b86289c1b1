import { readdirSync, readFileSync } from 'node:fs';
import { beforeAll, expect, test } from 'vitest';
import { planAutomation } from '../../../src/knowledge/automation/plan.ts';
import { hintFor } from '../../../src/knowledge/hints.ts';
import { findSyntaxError } from '../../../src/knowledge/python/check.ts';
import { findUnsupportedSyntax } from '../../../src/knowledge/python/dialects.ts';
import { packagePath } from '../../../src/platform/paths.ts';
import { type Practice, startPractice } from '../../support/practice.ts';
import { createSandbox } from '../../support/sandbox.ts';

const pages = readdirSync(packagePath('skills'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.md'))
  .map((file) => ({ file, text: readFileSync(packagePath('skills', file), 'utf8') }));

/** A snippet's first line says how to send it: `# run_modify, inputs: {...}`. */
const snippets = pages.flatMap(({ file, text }) =>
  [...text.matchAll(/```python\n(.*?)```/gs)].map(([, script], index) => ({
    name: `${file} ${index + 1}`,
    script,
    mode: script.startsWith('# run_modify') ? 'dry_run' : 'query',
    inputs: JSON.parse(script.match(/^#.*inputs: (.*)/)?.[1] ?? '{}'),
  })),
);

let practice: Practice;
beforeAll(async () => {
  const sandbox = createSandbox();
  practice = await startPractice(sandbox);
  return sandbox.dispose;
});

test('every fenced block is a Python snippet, so none escapes the next test', () => {
  expect(snippets.length).toBeGreaterThan(10);
  expect(pages.flatMap(({ text }) => text.match(/```/g) ?? [])).toHaveLength(snippets.length * 2);
});

test.each(snippets)('$name parses on every engine and runs on the practice host', async ({ script, mode, inputs }) => {
  expect(findSyntaxError(script)).toBeUndefined();
  expect(['2.7', '3.4', '3'].flatMap((dialect) => findUnsupportedSyntax(script, dialect))).toEqual([]);
  const { error, status, result, changes } = await practice.run(script, { mode, inputs });
  expect(error).toBeNull();
  expect(status).toBe('ok');
  expect(result).not.toBeNull();
  expect(changes.added_count + changes.modified_count + changes.deleted_count > 0).toBe(mode === 'dry_run');
});

test('the hand-wired operations run there too', async () => {
  const run = async (id, given) => {
    const { script, inputs } = await planAutomation(id, given);
    return practice.query(script, { inputs });
  };
  const [level] = (await practice.call('get_context')).levels;
  expect((await run('pyrevit.units.parse-length', { value: '3048mm' })).value).toBeCloseTo(10);
  expect((await run('pyrevit.units.parse-slope', { value: '1:4' })).value).toBeCloseTo(0.25);
  expect((await run('pyrevit.levels.resolve', { name: level.name })).level.id).toBe(level.id);
  expect(await run('pyrevit.elements.by-category', { categories: ['OST_Doors', 'OST_Dors'], limit: 1 })).toMatchObject({
    elements: [{ category: 'Doors' }],
    truncated: true,
    unknown_categories: ['OST_Dors'],
  });
  const totalOf = async (...categories) => (await run('pyrevit.elements.by-category', { categories })).total;
  const doors = await totalOf('OST_Doors');
  expect([await totalOf('doors'), await totalOf('Doors', 'OST_Doors', 'Türen')]).toEqual([doors, doors]);
});

test.each([
  ['DB.Collector(doc)', 'DB.FilteredElementCollector(doc)'],
  ['doc.WallTypes', 'OfClass(DB.WallType)'],
  ['DB.FilteredElementCollector(doc).OfClass(DB.Architecture.Room)', 'OST_Rooms'],
  ['uidoc.Selection.SetElementIds([DB.ElementId(1)])', 'List[DB.ElementId]'],
  ['DB.Wall()', '"creation" list'],
  ['DB.Level.Create(doc, 10.0)', 'DB.Transaction'],
  ['import DB', 'already defined'],
  ['if (n := 2): pass', 'n = 2'],
])('the mistake %s, really made, gets its hint', async (script, advice) => {
  const { error, engine } = await practice.run(script);
  expect(hintFor({ error, engine, script })).toContain(advice);
});
