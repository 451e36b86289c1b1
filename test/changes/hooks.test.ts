import { readFileSync } from 'node:fs';
import { execaSync } from 'execa';
import fc from 'fast-check';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { withHooks, withoutHooks } from '../../src/frame/hooks.ts';
import { packagePath } from '../../src/platform/paths.ts';

test.each([
  ['e.LookupParameter("a").Set(1)', '__note_value__(e.LookupParameter("a") , ).Set(1)'],
  ['p.Set.Overloads[int](1)', '__note_value__(p , ).Set.Overloads[int](1)'],
  ['d.Symbol.Name = "x"', `__note_property__('Name', d.Symbol , ).Name = "x"`],
  [
    'a.Name, b.Name = b.Name, a.Name',
    `__note_property__('Name', a , ).Name, __note_property__('Name', b , ).Name = b.Name, a.Name`,
  ],
  ['l.Elevation += 1', `__note_property__('Elevation', l , ).Elevation += 1`],
  ['e.Location.Point = p', `__note_property__('Point', __note_place__(e , ).Location , ).Point = p`],
  ['e.Location.Move(o.Location.Point)', '__note_location__(__note_place__(e , ).Location , ).Move(o.Location.Point)'],
  ['doc.Delete(e.Id)', 'doc.Delete(__note_doomed__(e.Id , ))'],
  ['U.MoveElements(doc, ids, v)', `U.MoveElements(doc, __note_targets__('MoveElements', ids , ), v)`],
  [
    'DB.Element.ChangeTypeId(doc, ids, t)',
    `__note_element__('ChangeTypeId', DB.Element , ).ChangeTypeId(doc, __note_targets__('ChangeTypeId', ids , ), t)`,
  ],
  ['setattr(e, "Name", n)', `setattr(__note_targets__('setattr', e , ), "Name", n)`],
  ['print p.Set(1)', 'print __note_value__(p , ).Set(1)'],
])('%s', async (source, hooked) => {
  expect(await withHooks(source)).toBe(hooked);
  expect(withoutHooks(hooked)).toBe(source);
});

test.each([
  '"p.Set(1)"  # p.Set(1)',
  'f"{p.Set(1)=}"',
  'print (p).Set(1)',
  'doc.Delete(*ids)',
  'doc.Delete(elementId=one)',
  'doc.Delete(e.Id for e in many)',
  'self.count = e.Name',
  'p.Set(1',
])('%s stays as it is', async (source) => expect(await withHooks(source)).toBe(source));

// With the hooks' calls taken out of its tree again, Python must read the same program, on the same lines.
const SAME_PROGRAM = `import ast, json, sys
class Unhook(ast.NodeTransformer):
    def visit_Call(self, node):
        self.generic_visit(node)
        return node.args[-1] if getattr(node.func, "id", "").startswith("__note_") else node
def read(text):
    tree = Unhook().visit(ast.parse(text))
    return ast.dump(tree), [node.lineno for node in ast.walk(tree) if isinstance(node, ast.stmt)]
print(json.dumps([source for source, hooked in json.load(sys.stdin) if read(source) != read(hooked)]))`;

const { statement } = fc.letrec((tie) => {
  const of = (...shapes) =>
    fc
      .tuple(fc.constantFrom(...shapes), tie('value'), tie('value'))
      .map(([shape, a, b]) => shape.replaceAll('$a', () => a).replaceAll('$b', () => b));
  return {
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom('e', 'ü', '"p.Set(1)"', "'''a\n.Set('''", '(1)', '[e]'),
      of(
        '$a.Set($b)',
        '$a[$b]',
        '($a\n  # .Set(\n  .Set($b))',
        '($a if $b else e)',
        '(lambda: $a)',
        '$a.Location.Move($b)',
        '$a.Delete($b)',
        '$a.MoveElement(d, $b, v)',
        '[$a for e in $b]',
        '(-$a)',
        '(not $a)',
        '$a.ChangeTypeId($b)',
        '$a \\\n.Flip()',
      ),
    ),
    statement: of(
      '$a',
      '$a.Name = $b',
      '$a.Name = $b.Text = e',
      '$a.Scale += $b',
      'if $a: $b.Name = 1; e.Set(2)',
      'class C:\n  def f(s): return $a',
      'with $a as f: $b',
      'del $a.Name',
      'assert $a, $b',
    ),
  };
});

test('no program changes its meaning or its lines', async () => {
  const real = globSync(['test/practice/jobs/scripts/*.py', 'src/**/*.py'], { cwd: packagePath(), absolute: true });
  const sources = [
    ...real.map((file) => readFileSync(file, 'utf8')),
    ...fc.sample(statement, { seed: 16, numRuns: 1500 }).map((text) => `${text}\n`),
  ];
  const pairs = await Promise.all(sources.map(async (source) => [source, await withHooks(source)]));
  const hooked = pairs.filter(([source, result]) => source !== result);
  expect(hooked.length).toBeGreaterThan(1000);
  expect(
    JSON.parse(
      execaSync(process.env.VITEST_PYTHON, ['-X', 'utf8', '-c', SAME_PROGRAM], { input: JSON.stringify(hooked) })
        .stdout,
    ),
  ).toEqual([]);
});
