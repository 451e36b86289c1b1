import { readdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { KEY, openConsole } from '../support/console.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('the doctor goes to the first broken link with its fix, and writes a bundle', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox);
  await ui.press('6', /first broken link[\s\S]*Fix/);
  expect(ui.selected()).toContain('fault');
  await ui.press('b', 'Write a support bundle');
  await ui.press(KEY.enter, 'Wrote');
  expect(readdirSync(sandbox.cwd)).toEqual([expect.stringMatching(/^pyrevit-tui-support-\d+\.zip$/)]);
});
