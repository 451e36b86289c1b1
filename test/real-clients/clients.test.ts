import { readFileSync } from 'node:fs';
import path from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startPractice } from '../support/practice.ts';
import { createSandbox } from '../support/sandbox.ts';
import { CLIENTS, drive } from './drive.ts';

const SCRIPT = `walls = DB.FilteredElementCollector(doc).OfCategory(DB.BuiltInCategory.OST_Walls)
result = {"walls": walls.WhereElementIsNotElementType().GetElementCount(), "word": u"T\\u00fcren"}`;

const sandbox = createSandbox();
// The server finds the practice host only if each client passes this variable on.
sandbox.env.PYREVIT_TUI_HOME = path.join(sandbox.root, 'our home');
let expected: { walls: number };

beforeAll(async () => {
  sandbox.enter();
  await startPractice(sandbox);
  expected = (await sandbox.run(['agent', 'run', sandbox.write('count.py', SCRIPT), '--revit=practice'])).json.result;
  expect(expected.walls).toBeGreaterThan(0);
});
afterAll(() => sandbox.dispose());

test.each(Object.entries(CLIENTS))('%s runs a query through our registration', async (name, client) => {
  const file = sandbox.write(path.join(sandbox.env.HOME, client.file), client.config);
  expect(await sandbox.run(['mcp', 'install', name, '--revit=practice', '--force'])).toMatchObject({ code: 0 });

  const {
    exitCode,
    output,
    offer,
    result = '',
  } = await drive(sandbox, client, { script: SCRIPT, title: `From ${name}` });
  expect(exitCode, output).toBe(0);
  expect(offer).toContain('run_query');
  expect(result, output).toContain(`"result":${JSON.stringify(expected)}`);
  expect((await sandbox.run(['agent', 'runs'])).stdout).toContain(`From ${name}`);

  expect((await sandbox.run(['mcp', 'status', name, '--json'])).json).toMatchObject([{ state: 'registered' }]);
  expect(await sandbox.run(['mcp', 'uninstall', name, '--force'])).toMatchObject({ code: 0 });
  // Claude Code has written its own state there by now.
  if (name === 'claude') expect(readFileSync(file, 'utf8')).not.toContain('"pyrevit-tui"');
  else expect(readFileSync(file, 'utf8')).toBe(client.config);
});
