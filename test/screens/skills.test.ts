import { expect, test } from 'vitest';
import { skillText, writeUserSkill } from '../knowledge/clone.ts';
import { KEY, openConsole, selecting } from '../support/console.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('user skills are read while off, switched on together after a question, and off one by one', async () => {
  const sandbox = testSandbox();
  writeUserSkill(sandbox, 'office-naming/SKILL.md', skillText('office-naming', 'Name doors by level.'));
  writeUserSkill(sandbox, 'views/SKILL.md', skillText('views'));
  const isOn = async () =>
    (await sandbox.run(['skills', 'list', '--json'])).json.skills.find(({ name }) => name === 'office-naming').enabled;
  const ui = await openConsole(sandbox);
  await ui.press('7', /skipped +views/);
  await ui.press('/', 'keep the filter');
  await ui.paste('office-naming', 'Name doors by level.');
  await ui.press(KEY.enter, 'U all user skills');
  await ui.press('U', 'Switch user skills on?');
  await ui.agree(selecting('✓ on'));
  expect(await isOn()).toBe(true);
  await ui.press(' ', /○ off[\s\S]*skills disable office-naming/);
  expect(await isOn()).toBe(false);
});
