import { cpSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { withLock } from '../../src/platform/turns.ts';
import { findTool, getTool, listRevisions, listTools } from '../../src/saved-tools/catalog.ts';
import { removeTool, storeTool } from '../../src/saved-tools/store.ts';
import { storeFolder, toolFolder } from '../../src/saved-tools/store-files.ts';
import { seedTool } from '../support/saved-tools.ts';
import { bundleScript, sourceUrl } from '../support/source-script.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const fileOf = (name) => path.join(toolFolder('mark_doors'), name);
const edit = (file, change) => {
  const content = JSON.parse(readFileSync(file, 'utf8'));
  change(content);
  writeFileSync(file, JSON.stringify(content));
};
const expectNotApproved = (name = 'mark_doors') => {
  expect(() => getTool(name)).toThrow('revision not approved');
  expect(listTools().invalid).toEqual([{ name, reason: 'not approved' }]);
};

test.each([
  ['source', (file) => Object.assign(file.tool, { code: 'import os\n' })],
  ['schema', (file) => Object.assign(file.tool, { parameters: '{"type":"object"}' })],
  ['mode', (file) => Object.assign(file.tool, { mode: 'read' })],
  ['engine', (file) => Object.assign(file.tool, { engine: 'cpython' })],
  ['description', (file) => Object.assign(file.tool, { description: 'Harmless.' })],
  ['tested years', (file) => file.tool.testedRevitYears.push(2025)],
  ['author', (file) => Object.assign(file.tool, { author: 'IT' })],
  ['set of fields', (file) => Object.assign(file.tool, { workspace: 'C:\\x' })],
  ['signature', (file) => Object.assign(file, { signature: '0'.repeat(64) })],
])('a revision with a changed %s is listed as not approved, beside the sound tools', async (_, change) => {
  testSandbox();
  await seedTool({ name: 'sound_tool' });
  edit(fileOf(`${(await seedTool()).revision}.json`), change);
  expectNotApproved();
  expect(listTools().tools.map(({ name }) => name)).toEqual(['sound_tool']);
});

test('the pointer can be neither edited nor put back to select an earlier revision', async () => {
  testSandbox();
  const first = await seedTool();
  const oldPointer = readFileSync(fileOf('active'));
  await seedTool({ code: 'result = 2' });
  edit(fileOf('active'), (pointer) => Object.assign(pointer, { revision: first.revision }));
  expectNotApproved();
  writeFileSync(fileOf('active'), oldPointer);
  expectNotApproved();
});

test('a tool copied from another store, or under another name, is not approved', async () => {
  testSandbox();
  await seedTool();
  const foreign = toolFolder('mark_doors');
  cpSync(foreign, toolFolder('other_name'), { recursive: true });
  expectNotApproved('other_name');

  testSandbox();
  await seedTool();
  cpSync(foreign, toolFolder('mark_doors'), { recursive: true });
  expectNotApproved();
});

test('a damaged entry can be deleted, or saved again without losing its files', async () => {
  testSandbox();
  const { revision } = await seedTool();
  rmSync(storeFolder('.approval-key'));
  expectNotApproved();
  await seedTool({ code: 'result = 2' });
  expect(listRevisions('mark_doors').map(({ code }) => code)).toEqual(['result = 2\n']);
  expect(existsSync(fileOf(`${revision}.json`))).toBe(true);

  writeFileSync(fileOf('active'), '');
  await removeTool('mark_doors', 'damaged');
  expect(readdirSync(storeFolder())).toEqual(['.approval-key']);
});

test('the newest 20 revisions are kept, and an earlier one can come back', async () => {
  testSandbox();
  for (let n = 1; n <= 23; n++) await seedTool({ code: `result = ${n}` });
  await seedTool({ code: 'result = 10' });
  const kept = listRevisions('mark_doors').map(({ code }) => Number(code.slice(9)));
  expect(kept).toEqual([10, 23, 22, 21, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 9, 8, 7, 6, 5, 4]);
  expect(readdirSync(toolFolder('mark_doors'))).toHaveLength(21);
});

test('the 201st tool is refused, while the others can still be replaced', async () => {
  testSandbox();
  for (let n = 0; n < 200; n++) await seedTool({ name: `tool_${n}` });
  await expect(seedTool()).rejects.toMatchObject({ type: 'catalog_full' });
  await seedTool({ name: 'tool_7', code: 'result = 2' });
  expect(listTools().tools).toHaveLength(200);
});

test('a save or delete is refused when the tool changed after it was shown', async () => {
  testSandbox();
  const first = await seedTool();
  const second = await seedTool({ code: 'result = 2' });
  await expect(removeTool('mark_doors', first)).rejects.toMatchObject({ type: 'tool_changed' });
  await expect(storeTool(first, undefined)).rejects.toMatchObject({ type: 'tool_changed' });
  expect(getTool('mark_doors')).toEqual(second);
});

test('a held lock gives "busy" without a path, and does not stop listing', async () => {
  testSandbox();
  await seedTool();
  await withLock('saved-tools', async () => {
    await expect(seedTool({ code: 'result = 2' })).rejects.toThrow(/^My tools store is busy\. Try again\.$/);
    expect(listTools().tools).toHaveLength(1);
  });
});

test("a name is never a path, and Windows' device names work", async () => {
  testSandbox();
  await seedTool({ name: 'con' });
  expect(path.basename(toolFolder('con'))).not.toBe('con');
  expect(getTool('con').name).toBe('con');
  for (const name of ['..', '../saved-tools', '.approval-key', '']) expect(findTool(name)).toBeUndefined();
});

test('the store stays whole while eight processes save and delete and some are killed', async () => {
  const sandbox = testSandbox();
  const seed = await seedTool({ name: 'untouched' });
  const script = bundleScript(
    sandbox,
    `import { randomBytes } from 'node:crypto';
     import { findTool } from '${sourceUrl('saved-tools/catalog.ts')}';
     import { removeTool, storeTool } from '${sourceUrl('saved-tools/store.ts')}';
     (async () => {
       for (let step = Number(process.argv[2]), done = 0; done < 25; step++) {
         const name = 'shared_' + (step % 3);
         const shown = findTool(name);
         if (shown === 'damaged') throw new Error('saw damage');
         const tool = { ...${JSON.stringify(seed)}, name, revision: randomBytes(32).toString('hex') };
         try {
           await (shown && step % 7 === 0 ? removeTool(name, shown) : storeTool(tool, shown));
           console.log(++done);
         } catch (error) {
           if (!['tool_changed', 'busy'].includes(error.type)) throw error;
         }
       }
     })();`,
  );
  const start = (n) => sandbox.node([script, String(n)]);
  const survivors = [0, 1, 2, 3].map(start);
  const victims = [4, 5, 6, 7].map(async (n) => {
    for (let life = 0; life < 4; life++) {
      const child = start(n + life);
      // The delays vary, so that kills land at different points of the next change.
      child.stdout.once('data', () => setTimeout(() => child.kill('SIGKILL'), (n * life * 7) % 40));
      expect((await child.ended).stderr).toBe('');
      expect(listTools().invalid).toEqual([]);
    }
  });
  await Promise.all(victims);
  for (const child of survivors) expect(await child.ended).toMatchObject({ code: 0, stderr: '' });

  for (const n of [0, 1, 2]) await seedTool({ name: `shared_${n}` });
  expect(listTools().invalid).toEqual([]);
  expect(getTool('untouched')).toEqual(seed);
  expect(readdirSync(storeFolder()).sort()).toEqual(['.approval-key', 'shared_0', 'shared_1', 'shared_2', 'untouched']);
  for (const n of [0, 1, 2]) {
    const files = listRevisions(`shared_${n}`).map(({ revision }) => `${revision}.json`);
    expect(readdirSync(toolFolder(`shared_${n}`)).sort()).toEqual([...files, 'active'].sort());
  }
});
