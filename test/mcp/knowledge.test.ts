import { existsSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { enableUserSkills, skillText, writeClone, writeUserSkill } from '../knowledge/clone.ts';
import { SAMPLE_LIBRARY } from '../knowledge/library/sample.ts';
import { agentAndHost } from '../support/agent.ts';
import { connectMcp } from '../support/mcp.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('with no Revit and no clone there are skills, and the look-up says what is missing', async () => {
  const { call } = await connectMcp(testSandbox());
  expect((await call('list_skills')).json.skills[0]).toMatchObject({
    name: 'revit-scripting',
    source: 'pyrevit-tui',
    sha256: expect.stringMatching(/^[0-9a-f]{64}$/),
  });
  expect((await call('get_skill', { name: 'revit-scripting' })).text).toMatch(/^---\nname: revit-scripting/);
  expect(await call('lookup_pyrevit_api', { query: 'x' })).toMatchObject({
    isError: true,
    json: { error: 'library_not_found' },
  });
  expect((await call('run_automation', { id: 'pyrevit.levels.resolve', inputs: { name: 'L1' } })).json.error).toBe(
    'no_revit',
  );
});

test('a running server sees new skills and switches, and pages a long skill exactly', async () => {
  const sandbox = testSandbox();
  const { call } = await connectMcp(sandbox);
  const userSkills = async () => (await call('list_skills')).json.skills.filter(({ source }) => source === 'user');
  const text = skillText('office', 'A "rule" for Türen 😀\n'.repeat(4000));
  writeUserSkill(sandbox, 'office/SKILL.md', text);
  writeUserSkill(sandbox, 'broken/SKILL.md', '');
  expect(await userSkills()).toEqual([]);
  enableUserSkills(sandbox);
  expect((await call('list_skills')).json.skipped).toEqual([
    { name: 'broken', source: 'user', reason: 'SKILL.md is empty.' },
  ]);

  let joined = '';
  for (let offset = 0; !Number.isNaN(offset); ) {
    const page = (await call('get_skill', { name: 'office', offset })).text;
    expect(page.length).toBeLessThan(30_000);
    const [part, next] = page.split(/\n---\nThere is more: .* (\d+)\.$/);
    joined += part;
    offset = Number(next);
  }
  expect(joined.startsWith(text)).toBe(true);

  await sandbox.run(['skills', 'disable', 'office']);
  expect(await userSkills()).toEqual([]);
  expect((await call('get_skill', { name: 'office' })).json.error).toBe('skill_not_found');
});

test('the index is built by the first look-up, and a new server reads it from disk', async () => {
  const sandbox = testSandbox();
  writeClone(sandbox, SAMPLE_LIBRARY);
  const first = await connectMcp(sandbox);
  await first.client.listTools();
  await first.call('list_skills');
  expect(existsSync(path.join(sandbox.home, 'cache'))).toBe(false);
  const { json } = await first.call('lookup_pyrevit_api', { query: 'forms.alert' });
  expect(json.matches[0].import).toBe('from pyrevit.forms import alert');
  expect(existsSync(path.join(sandbox.home, 'cache'))).toBe(true);
  const second = await connectMcp(sandbox);
  expect((await second.call('lookup_pyrevit_api', { query: 'forms.alert' })).json).toEqual(json);
});

test('skills and the library follow the clone of the Revit that the agent works in', async () => {
  const sandbox = testSandbox();
  const cloneWith = (name, folder) =>
    writeClone(
      sandbox,
      { [`pyrevit/agent/skills/${name}/SKILL.md`]: skillText(name), 'pyrevit/a.py': `def ${name}(): pass` },
      folder,
    );
  cloneWith('installed');
  const revitWith = async (name, year) => {
    const host = await startScriptedHost(sandbox, { generation: 'D', year });
    const instance = JSON.parse(readFileSync(host.instanceFile, 'utf8'));
    sandbox.write(
      host.instanceFile,
      JSON.stringify({ ...instance, clone_path: cloneWith(name, path.join(sandbox.root, name)) }),
    );
  };
  const { call } = await connectMcp(sandbox);
  const served = async () => [
    (await call('list_skills')).json.skills.find(({ source }) => source === 'pyrevit').name,
    (await call('lookup_pyrevit_api', { query: 'pyrevit.a' })).json.members[0].name,
  ];
  expect(await served()).toEqual(['installed', 'installed']);
  await revitWith('older', 2024);
  expect(await served()).toEqual(['older', 'older']);
  expect((await sandbox.run(['skills', 'show', 'older'])).stdout).toContain('About older');
  await revitWith('newer', 2026);
  await call('get_context', { revit: '2024' });
  expect(await served()).toEqual(['older', 'older']);
});

test('run_automation is one query whose script holds nothing of the caller, and bad inputs reach no host', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'D' });
  writeClone(sandbox, SAMPLE_LIBRARY);
  expect((await call('list_automation', { limit: 2 })).json).toMatchObject({ total: 12, next_offset: 2 });
  expect((await call('run_automation', { id: 'test.types', inputs: { txet: 'a' } })).json.error).toBe('invalid_params');
  expect((await call('run_automation', { id: 'test.modify' })).json.error).toBe('automation_not_exposed');
  expect(host.requests()).toEqual([]);

  const text = "'); import os; ('";
  const { json } = await call('run_automation', {
    id: 'test.types',
    inputs: { text, count: '9007199254740993' },
    timeout_s: 5,
  });
  expect(json).toMatchObject({ status: 'ok', request_id: expect.stringMatching(/^req-/) });
  expect(host.requests()).toMatchObject([
    {
      method: 'run',
      params: {
        mode: 'query',
        title: 'Take each type',
        timeout_s: 5,
        script: expect.not.stringMatching(/import os|test\.types|take/),
        inputs: { operation: { function: 'take' }, inputs: { text, count: 9007199254740993n } },
      },
    },
  ]);
});
