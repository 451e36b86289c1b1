import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { test } from 'node:test';
import { packagePath } from '../../src/platform/paths.ts';
import { startPractice } from '../support/practice.ts';
import { windowsSandbox } from './harness/sandbox.ts';

test('the practice host serves a named pipe, and scripts see paths with drive letters', async (t) => {
  const sandbox = windowsSandbox(t);
  const model = sandbox.write('Büro.ifc', readFileSync(packagePath('samples', 'sample-building.ifc')));
  const workspace = path.dirname(sandbox.write('my code/helper.py', 'HERE = __file__'));
  const host = await startPractice(sandbox, { policy: 'auto' });
  const script = `
import os, pathlib, tempfile, helper
target = os.path.join(inputs['folder'], 'out', 'Türen.txt')
os.makedirs(os.path.dirname(target))
with open(target, 'w', encoding='utf8') as file: file.write('é')
os.rename(target, target + '.kept')
result = [
    os.listdir(os.path.dirname(target).replace(os.sep, '/')), os.path.abspath('Büro.ifc'), os.path.isfile('Büro.ifc'),
    os.path.normpath(helper.HERE), pathlib.Path(inputs['model']).name, pathlib.Path(inputs['model']).exists(),
    os.path.isdir(tempfile.mkdtemp()), app.OpenDocumentFile(inputs['model'].lower()).Title.lower(), os.path.exists('Q:\\\\none'),
]`;
  assert.deepEqual(await host.query(script, { workspace, inputs: { folder: sandbox.cwd, model } }), [
    ...[['Türen.txt.kept'], model, true, path.join(workspace, 'helper.py'), 'Büro.ifc', true, true, 'büro', false],
  ]);
  assert.equal(readFileSync(path.join(sandbox.cwd, 'out', 'Türen.txt.kept'), 'utf8'), 'é');

  const run = await sandbox.run([
    'agent',
    'run',
    sandbox.write('loop.py', 'while True: pass'),
    '--revit=practice',
    '--timeout=0.2',
  ]);
  assert.equal(run.json.error.type, 'timeout');
  await host.stop();
  assert.deepEqual(readdirSync(path.join(sandbox.home, 'practice', 'instances')), []);
});
