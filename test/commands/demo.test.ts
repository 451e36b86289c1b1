import { readdirSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { processFacts } from '../../src/platform/processes.ts';
import { KEY, openConsole, selecting } from '../support/console.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const filesIn = (folder: string) =>
  readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => !entry.isDirectory() && !entry.name.endsWith('.v8'))
    .map(({ name }) => name);

test('with no terminal the demo tells its story as text, keeps nothing, and leaves nothing', async () => {
  const sandbox = testSandbox();
  const { code, stdout } = await sandbox.run(['demo']);
  expect(code).toBe(0);
  for (const words of [
    '"count":2',
    '(dismissed)',
    'was blocked',
    'AttributeError',
    'Hint:',
    'PREVIEWED',
    'Mark, on 2 doors',
    'DISCARDED',
  ]) {
    expect(stdout).toContain(words);
  }
  expect(filesIn(sandbox.root)).toEqual([]);
});

test("a newcomer keeps the agent's change and undoes it, and no screen touches their own settings", async () => {
  const sandbox = testSandbox();
  const own = (name: string) => path.join(sandbox.root, 'own', name);
  const names = [
    'PYREVIT_TUI_HOME',
    'PYREVIT_PATH_OVERRIDE',
    'PYREVIT_AGENT_DIR',
    'CLAUDE_CONFIG_DIR',
    'XDG_CONFIG_HOME',
  ];
  const env = Object.fromEntries(names.map((name) => [name, own(name)]));
  const ui = await openConsole(sandbox, { args: ['demo'], env, rows: 50 });
  expect(
    await ui.see(/Keep this change\?[\s\S]*as previewed[\s\S]*1 door type[\s\S]*Mark, on 2 doors[\s\S]*y Keep/),
  ).not.toContain('# pyrevit-tui');
  await ui.press('y', 'Enter confirms');
  await ui.press(KEY.enter, /(?=[\s\S]*✓ kept)[\s\S]*count +0/);
  await ui.press('k', selecting('kept'));
  await ui.press('u', 'Undo this change?');
  await ui.agree('Undid "Agent: Number the unmarked doors"');
  await ui.press('k', selecting('previewed'));
  await ui.see(/empty +→ D251/);
  await ui.press('4', 'File in force');
  await ui.press(' ', 'y Change it');
  await ui.agree('Agent access is now on');
  await ui.press('5', selecting('Claude Code'));
  await ui.press('i', 'y Register');
  await ui.agree('Registered');
  ui.type('q');
  expect(await ui.ended).toBe(0);
  expect(filesIn(sandbox.root)).toEqual([]);
});

test.runIf(process.platform === 'linux').each([
  ['SIGHUP', 'Starting the practice host'],
  ['SIGTERM', 'How many doors'],
  ['SIGKILL', 'How many doors'],
])('after %s its processes end and its folder goes', async (signal, moment) => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox, { args: ['demo'], ready: moment });
  const childrenOf = () => readFileSync(`/proc/${ui.child.pid}/task/${ui.child.pid}/children`, 'utf8').match(/\d+/g);
  await expect.poll(childrenOf).toHaveLength(2);
  const children = childrenOf().map(Number);
  ui.child.kill(signal);
  await ui.ended;
  await expect.poll(() => children.filter(processFacts)).toEqual([]);
  if (signal === 'SIGKILL') {
    const next = await openConsole(sandbox, { args: ['demo'] });
    next.type('q');
    await next.ended;
  }
  await expect.poll(() => readdirSync(sandbox.env.TMPDIR)).toEqual([]);
});
