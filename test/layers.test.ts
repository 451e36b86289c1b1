import { readFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { expect, test } from 'vitest';
import { packagePath } from '../src/platform/paths.ts';

/** A folder imports from its own row and the rows below it. Biome checks for cycles between files. */
const ROWS = [
  ['cli.tsx', 'launch.ts'],
  ['commands'],
  ['mcp', 'screens'],
  ['saved-tools', 'routing', 'workflows', 'doctor'],
  ['requests'],
  ['changes', 'pipe', 'records', 'settings', 'clients', 'knowledge', 'approvals', 'frame', 'spreadsheets'],
  ['platform'],
];
const PRACTICE_MAY_USE = [...ROWS.slice(-2).flat(), 'practice'];

const source = packagePath('src');
const folderOf = (file: string) => path.relative(source, file).split(path.sep)[0];
const rowOf = (folder: string) => ROWS.findIndex((row) => row.includes(folder));

const imports = globSync('**/*.{ts,tsx}', { cwd: source, absolute: true }).flatMap((file) =>
  [...readFileSync(file, 'utf8').matchAll(/(?:from |import\(|require\()'(\.[^']+\.tsx?)'/g)]
    .map(([, target]) => ({
      file: path.relative(source, file),
      from: folderOf(file),
      to: folderOf(path.resolve(file, '..', target)),
    }))
    .filter(({ from, to }) => from !== to),
);

test('imports follow the direction of the layers', () => {
  const isAllowed = ({ file, from, to }) => {
    if (from === 'practice') return PRACTICE_MAY_USE.includes(to);
    // Only the command that starts it may reach the practice host other than over its pipe.
    if (to === 'practice') return /^commands.practice/.test(file);
    return rowOf(from) >= 0 && rowOf(to) >= rowOf(from);
  };
  expect(imports.length).toBeGreaterThan(100);
  expect(imports.filter((edge) => !isAllowed(edge))).toEqual([]);
});

test('no folders depend on each other in a circle', () => {
  const reachable = (folder: string, seen = new Set<string>()) => {
    for (const { from, to } of imports) if (from === folder && !seen.has(to)) reachable(to, seen.add(to));
    return seen;
  };
  expect(ROWS.flat().filter((folder) => reachable(folder).has(folder))).toEqual([]);
});
