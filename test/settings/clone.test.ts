import { rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { explainNoClone, findClone } from '../../src/settings/clone.ts';
import { updateSettings } from '../../src/settings/own.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('each way of naming a clone beats the one before it', async () => {
  const sandbox = testSandbox();
  const files = pyrevitFiles(sandbox);
  expect(findClone()).toBeUndefined();
  expect(explainNoClone()).toContain('Install pyRevit 7.0 or later');

  const installed = files.clone();
  expect(findClone()).toEqual({ path: installed, source: 'installer' });

  const registered = files.clone('Проекты');
  files.user(`[environment]\nclones = ${JSON.stringify({ gone: path.join(sandbox.root, 'gone'), dev: registered })}\n`);
  expect(findClone()).toEqual({ path: registered, source: 'registered' });

  const attached = files.clone('R&D');
  files.attach(attached, 2025);
  expect(findClone()).toEqual({ path: attached, source: 'attachment' });

  const hint = { clonePath: files.clone('launched') };
  expect(findClone(hint)).toEqual({ path: hint.clonePath, source: 'instance' });

  await updateSettings(() => ({ clone: installed }));
  expect(findClone(hint)).toEqual({ path: installed, source: 'setting' });

  process.env.PYREVIT_TUI_CLONE = `"${registered}"`;
  expect(findClone(hint)).toEqual({ path: registered, source: 'variable' });
});

test('the year picks the manifest, whatever its name and encoding', () => {
  const sandbox = testSandbox();
  const files = pyrevitFiles(sandbox);
  const [old, mine, office] = ['old', 'mine', 'office'].map((name) => files.clone(name));
  files.attach(old, 2023, { name: 'Loader.ADDIN', encode: (xml) => Buffer.from(`\uFEFF${xml}`, 'utf16le') });
  files.attach(office, 2023, { name: 'Aside.addin', encode: (xml) => `<!--${xml}-->` });
  sandbox.write(path.join(sandbox.env.APPDATA, 'Autodesk/Revit/Addins/2023/Acme.addin'), Buffer.from([0xe9, 0x20]));
  for (const year of [2026, 2027]) {
    files.attach(mine, year);
    files.attach(office, year, { base: sandbox.env.ProgramFiles });
  }
  expect([2023, '2026', 2027, undefined].map((year) => findClone({ year })?.path)).toEqual([old, mine, office, office]);

  rmSync(office, { recursive: true });
  expect(findClone({ year: 2027 })?.path).toBe(mine);
});

test('a clone that is named wrongly is not replaced by another', () => {
  const sandbox = testSandbox();
  pyrevitFiles(sandbox).clone();
  process.env.PYREVIT_TUI_CLONE = sandbox.cwd;
  expect(findClone()).toBeUndefined();
  expect(explainNoClone()).toContain('Correct or unset PYREVIT_TUI_CLONE');
});
