import { readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { pyrevitFiles } from '../support/pyrevit-files.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('tightening the policy takes one key, and loosening asks first with No as the default', async () => {
  const sandbox = testSandbox();
  const ini = pyrevitFiles(sandbox).user('; mine\r\n[agent]\r\npolicy = "ask"\r\n');
  const ui = await openConsole(sandbox);
  await ui.press('4', 'File in force');
  await ui.press('j', selecting('Policy'));
  await ui.press(KEY.right, /Policy: ask → auto\?[\s\S]*Enter No/);
  await ui.press(KEY.enter, without('→ auto'));
  expect(readFileSync(ini, 'utf8')).toContain('"ask"');
  await ui.press(
    KEY.left,
    /policy readonly[\s\S]*Policy is now readonly.*\$ pyrevit-tui configs agent policy readonly/,
  );
  expect(readFileSync(ini, 'utf8')).toBe('; mine\r\n[agent]\r\npolicy = "readonly"\r\n');
  await ui.press(KEY.right, 'readonly → ask?');
  await ui.agree('Policy is now ask');
});

test('a locked machine config is named, and refuses the change', async () => {
  const sandbox = testSandbox();
  const files = pyrevitFiles(sandbox);
  files.user('[agent]\npolicy = "auto"\n');
  files.machine('[agent]\npolicy = "readonly"\n', { locked: true });
  const ui = await openConsole(sandbox, { cols: 200, ready: 'policy readonly' });
  expect(await ui.press('4', 'File in force')).toContain(files.machineIni);
  await ui.press('j', selecting('Policy.*locked'));
  await ui.press(KEY.right, 'Ask them to change policy there');
});

test("locking takes one key and unlocking a yes, but an office's lock stays", async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox);
  await ui.press('L', 'locked · ');
  await ui.press('L', 'Unlock the workstation?');
  await ui.agree('Unlocked.');
  sandbox.write(path.join(sandbox.env.ProgramData, 'pyrevit-tui', 'policy.json'), '{"version": 1, "lock": true}');
  await ui.see('locked (office)');
  await ui.press('L', 'cannot be lifted here');
});

test('broken settings are named, and the history can still be read', async () => {
  const sandbox = testSandbox();
  sandbox.write(path.join(sandbox.home, 'settings.json'), '{broken');
  const ui = await openConsole(sandbox, { ready: /settings unreadable[\s\S]*No runs yet/ });
  await ui.press('4', 'settings.json');
});
