import assert from 'node:assert/strict';
import path from 'node:path';
import { test } from 'node:test';
import { askPerson } from '../../src/approvals/ask.ts';
import { listApprovals } from '../../src/approvals/pending.ts';
import { getTool, listRevisions, listTools } from '../../src/saved-tools/catalog.ts';
import { removeTool } from '../../src/saved-tools/store.ts';
import { policyFiles } from '../../src/settings/office-policy.ts';
import { seedTool } from '../support/saved-tools.ts';
import { windowsSandbox } from './harness/sandbox.ts';

test("no variable hides the system drive's policy", (t) => {
  const sandbox = windowsSandbox(t);
  process.env.SystemDrive = 'Q:';
  const [system, variable] = policyFiles();
  assert.match(system, /^[^Q]:\\ProgramData\\pyrevit-tui\\policy\.json$/i);
  assert.equal(variable, path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'));
});

test('tools are saved, replaced and deleted, device names included', async (t) => {
  const sandbox = windowsSandbox(t);
  for (const name of ['mark_doors', 'con']) {
    await seedTool({ name });
    await seedTool({ name, code: 'result = 2' });
    assert.equal(listRevisions(name).length, 2);
  }
  assert.equal((await sandbox.run(['tools', 'list', '--json'])).json.tools.length, 2);
  for (const name of ['mark_doors', 'con']) await removeTool(name, getTool(name));
  assert.deepEqual(listTools(), { tools: [], invalid: [] });
});

test('another process answers a question', async (t) => {
  const sandbox = windowsSandbox(t);
  const verdict = askPerson({ kind: 'saved_tool', title: 'Run the tool mark_doors' });
  assert.equal((await sandbox.run(['approvals', 'refuse'])).code, 0);
  assert.deepEqual(await verdict, { choice: 'no', channel: 'terminal' });
  assert.deepEqual(listApprovals(), []);
});
