import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { windowsSandbox } from './harness/sandbox.ts';

test('the release alone serves an agent its skills and a practice model', async (t) => {
  const sandbox = windowsSandbox(t);
  await startPractice(sandbox, {});
  const { call } = await connectMcp(sandbox, { args: ['--revit=practice'], era: 'legacy' });
  assert.match((await call('get_skill', { name: 'revit-scripting' })).text, /Transaction/);
  const script = 'result = DB.FilteredElementCollector(doc).OfClass(DB.Level).GetElementCount()';
  assert.equal((await call('run_query', { script })).json.result, 3);
});

test('the demo tells its story as text, and takes its home away', async (t) => {
  const sandbox = windowsSandbox(t);
  const { code, stdout, stderr } = await sandbox.run(['demo']);
  assert.equal(code, 0, stderr);
  assert.match(stdout, /"count":2.*dismissed.*was blocked.*AttributeError.*PREVIEWED.*DISCARDED/s);
  assert.deepEqual(readdirSync(sandbox.env.TEMP), []);
});
