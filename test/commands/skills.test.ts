import { expect, test } from 'vitest';
import { skillText, writeUserSkill } from '../knowledge/clone.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('user skills are switched all together or one by one', async () => {
  const sandbox = testSandbox();
  for (const name of ['doors', 'rooms']) writeUserSkill(sandbox, `${name}/SKILL.md`, skillText(name));
  const onAfter = async (...words) =>
    (await sandbox.run(['skills', ...words, '--json'])).json.skills
      .filter((skill) => skill.source === 'user' && skill.enabled)
      .map((skill) => skill.name);
  expect(await onAfter('list')).toEqual([]);
  expect((await sandbox.run(['skills', 'enable', 'doors'])).stdout).toContain('pyrevit-tui skills enable');
  expect(await onAfter('enable')).toEqual(['doors', 'rooms']);
  expect(await onAfter('disable', 'Rooms')).toEqual(['doors']);
  expect(await onAfter('disable')).toEqual([]);
  expect(await onAfter('enable')).toEqual(['doors']);
  expect(await onAfter('enable', 'rooms')).toEqual(['doors', 'rooms']);
});

test('a shipped or unknown skill cannot be switched', async () => {
  const sandbox = testSandbox();
  expect(await sandbox.run(['skills', 'disable', 'revit-scripting'])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('always on'),
  });
  expect((await sandbox.run(['skills', 'disable', 'modelling', '--json'])).json).toEqual({
    error: 'skill_not_found',
    message: 'There is no skill "modelling". Did you mean modeling?',
  });
});

test('the list names what was skipped, and a skill cannot drive the terminal', async () => {
  const sandbox = testSandbox();
  writeUserSkill(sandbox, 'loud/SKILL.md', '---\ndescription: \x1b[2Jwiped\n---\n\x1b]0;title\x07');
  writeUserSkill(sandbox, 'empty/SKILL.md', '');
  const [listed, shown] = await Promise.all([sandbox.run(['skills']), sandbox.run(['skills', 'show', 'loud'])]);
  expect(listed.stdout).toMatch(/loud +user +off +[0-9a-f]{12} .*wiped[\s\S]*Skipped .*empty: SKILL\.md is empty/);
  expect(shown.stdout).toContain('title');
  expect(listed.stdout + shown.stdout).not.toContain('\x1b');
});
