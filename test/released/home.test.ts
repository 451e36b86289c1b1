// home-3bea61f.json holds the files that the released build wrote for one user, and what its `agent show` said of each
// request. Only paths are replaced, by {root}, {node} and {package}. Never edit it to make this test pass.
import { createHash } from 'node:crypto';
import { existsSync, readFileSync, utimesSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { launcherFor } from '../../src/workflows/buttons/launcher.ts';
import { connectMcp } from '../support/mcp.ts';
import { startPractice } from '../support/practice.ts';
import { createSandbox } from '../support/sandbox.ts';
import { startScriptedHost } from '../support/scripted-host.ts';

// Its paths are spelled as on Linux.
describe.skipIf(process.platform === 'win32')('a home that 3bea61f wrote', () => {
  const sandbox = createSandbox();
  const { shown, files } = JSON.parse(
    readFileSync(path.join(import.meta.dirname, 'home-3bea61f.json'), 'utf8')
      .replaceAll('{root}', sandbox.root)
      .replaceAll('{node}', process.execPath)
      .replaceAll('{package}', packagePath()),
  );
  const run = (...args) => sandbox.run(args);
  const idOf = (title: string) => shown.find((request) => request.title === title).request_id;
  const cursorFile = path.join(sandbox.env.HOME, '.cursor', 'mcp.json');

  beforeAll(() => {
    // Two names were made from absolute paths, so they are made again in the released way.
    const identity = JSON.stringify(['result = 1', {}, null, [path.join(sandbox.cwd, 'models')]]);
    const batch = createHash('sha256').update(identity).digest('hex').slice(0, 16);
    const receipt = `${crc32(cursorFile).toString(16)}-${cursorFile.length}`;
    for (const [name, content] of Object.entries(files)) {
      const renamed = name.replace(/(?<=batches\/v1\/)\w+/, batch).replace(/(?<=receipts\/)[\w-]+/, receipt);
      sandbox.write(path.join(sandbox.root, renamed), content.base64 ? Buffer.from(content.base64, 'base64') : content);
    }
    // However old the files are by now, today's clean-up has been done.
    sandbox.write(path.join(sandbox.home, 'journal', 'v1', 'pruned'), String(Date.now()));
    for (const name of ['A', 'B']) utimesSync(sandbox.write(`models/${name}.rvt`, name), 1e9, 1e9);
  });
  afterAll(() => sandbox.dispose());

  test('every request has its outcome, script, inputs and result, and a preview its values', async () => {
    expect((await run('agent', 'runs', '--json')).json.map(({ request_id }) => request_id)).toEqual(
      shown.map(({ request_id }) => request_id),
    );
    for (const { status, result, ...before } of shown) {
      const { json } = await run('agent', 'show', before.request_id, '--json');
      expect(json).toMatchObject(before);
      expect([json.response?.status, json.response?.result]).toEqual([status, result]);
    }
    expect((await run('agent', 'show', idOf('Preview a comment'))).stdout).toMatch(/Comments.*Türen/s);
  });

  test('settings hold, and a saved tool keeps its approval and revisions', async () => {
    expect((await run('configs', 'tui', 'retry_seconds')).stdout).toContain('12');
    const { tool, revisions } = (await run('tools', 'show', 'mark_doors', '--json')).json;
    expect([tool.code, tool.approvedVia, revisions.length]).toEqual([
      'result = inputs["prefix"] * 2\n',
      'elicitation',
      2,
    ]);
  });

  test('a session keeps its state, and a button runs, gets the new launcher and is removed as unedited', async () => {
    const [, { call }] = await Promise.all([
      startPractice(sandbox),
      connectMcp(sandbox, { args: ['--revit=practice'] }),
    ]);
    expect((await call('run_query', { script: 'result = state', session: 'audit' })).json.result).toEqual({
      doors: [1, 2.5, 'Tür'],
    });
    expect((await call('run_command', { command: 'PyRevitTui/Count walls' })).json.result).toBeGreaterThan(0);
    const launcher = path.join(
      sandbox.root,
      Object.keys(files).find((name) => name.endsWith('pushbutton/script.py')),
    );
    await expect.poll(() => readFileSync(launcher, 'utf8')).toBe(launcherFor('ironpython'));
    expect((await call('run_command', { command: 'PyRevitTui/Count walls' })).json.result).toBeGreaterThan(0);
    expect((await run('commands', 'remove', 'Count walls')).stdout).toMatch(/is removed(?!.*by hand)/);
  });

  test('an unfinished batch resumes', async () => {
    await startScriptedHost(sandbox);
    const { json } = await run('agent', 'batch', sandbox.write('count.py', 'result = 1'), 'models', '--json');
    expect([json.resumed, json.results[0].result]).toEqual([1, 41]);
  });

  test("a client's file that install made goes with its entry", async () => {
    expect((await run('mcp', 'uninstall', 'cursor')).code).toBe(0);
    expect(existsSync(path.dirname(cursorFile))).toBe(false);
  });
});
