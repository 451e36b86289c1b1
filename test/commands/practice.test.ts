import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { startPracticeProcess } from '../../src/pipe/practice-process.ts';
import { packagePath } from '../../src/platform/paths.ts';
import { readComment, setComment } from '../practice/support.ts';
import { startPractice } from '../support/practice.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const sample = readFileSync(packagePath('samples', 'sample-building.ifc'));
const instances = (sandbox) => readdirSync(path.join(sandbox.home, 'practice', 'instances'));

test.skipIf(process.platform === 'win32')(
  'with stdin closed it serves the CLI, and Ctrl+C leaves nothing behind',
  async () => {
    const sandbox = testSandbox();
    const child = sandbox.start(['practice']);
    child.stdin.end();
    await once(child.stdout, 'data');
    expect(child.output.stdout).toMatch(
      new RegExp(`^Practice host ready as process ${child.pid}, with sample-building .*\n$`),
    );
    expect(child.output.stderr).toContain('Loading sample-building.ifc');
    const run = await sandbox.run(['agent', 'run', '-', '--revit=practice'], { input: 'result = doc.Title' });
    expect(run.json).toMatchObject({ result: 'sample-building', practice: true });

    child.kill('SIGINT');
    expect((await child.ended).code).toBe(0);
    expect([instances(sandbox), readdirSync(sandbox.env.TMPDIR)]).toEqual([[], []]);
  },
);

test('a person lists, undoes and switches documents from the command line', async () => {
  const sandbox = testSandbox();
  expect(await sandbox.run(['practice', 'undo', '--json'])).toMatchObject({ code: 3, json: { error: 'no_practice' } });
  const host = await startPractice(sandbox, {
    policy: 'auto',
    models: [sandbox.write('undo.ifc', sample), sandbox.write('b.ifc', sample)],
  });
  const { run_id } = await host.run(setComment('x'), { mode: 'modify', title: 'Comment' });
  expect((await sandbox.run(['practice', 'undo', '--list'])).stdout).toBe(`${run_id}  undo  Agent: Comment\n`);
  expect((await sandbox.run(['practice', 'undo', `--revit=${host.pid}`])).stdout).toBe(
    'Undid "Agent: Comment" in undo.\n',
  );
  expect(await readComment(host)).toBeNull();

  expect((await sandbox.run(['practice', 'activate', 'b.ifc', '--json'])).json).toMatchObject({ key: 'doc-2' });
  await expect(host.call('show', { action: 'reset', document: 'doc-1' })).rejects.toMatchObject({ type: 'stale_link' });
  expect(await host.query('result = doc.Title')).toBe('b');
});

test.each([
  ['model.rvt', 'anything', /export/i],
  ['cut.ifc', sample.subarray(0, sample.length >> 1), /cut off/i],
  ['notes.ifc', 'Dear colleague', /not an IFC/i],
])('%s is refused with its cause, and nothing is registered', async (name, content, cause) => {
  const sandbox = testSandbox();
  const { code, stderr, stdout } = await sandbox.run(['practice', sandbox.write(name, content)]);
  expect({ code, stdout, stderr }).toEqual({ code: 2, stdout: '', stderr: expect.stringMatching(cause) });
  expect(existsSync(path.join(sandbox.home, 'practice', 'instances'))).toBe(false);
});

test('started as a child, it reports a bad model as a Failure, and stops cleanly', async () => {
  const sandbox = testSandbox();
  await expect(startPracticeProcess({ models: ['missing.ifc'] })).rejects.toThrow('missing.ifc');
  const host = await startPracticeProcess({ policy: 'readonly' });
  sandbox.onDispose(host.stop);
  expect(instances(sandbox)).toEqual([`${host.pid}.json`]);
  await host.stop();
  expect(instances(sandbox)).toEqual([]);
});
