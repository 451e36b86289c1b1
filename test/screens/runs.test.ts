import { chmodSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { agentAndHost, change } from '../support/agent.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { writeRunFolders } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const onLinux = test.runIf(process.platform === 'linux');
const arrive = (sandbox, title: string, more = {}) =>
  writeRunFolders(sandbox, 1, { everyMs: 0, response: () => ({ title, ...more }) })[0];
const failure = { status: 'error', error: { type: 'NameError', message: 'no such name' } };

test('the list follows, stops when the selection moves, counts what is new, and follows again', async () => {
  const sandbox = testSandbox();
  writeRunFolders(sandbox, 5);
  const ui = await openConsole(sandbox);
  await ui.see(selecting('Run 4'));
  arrive(sandbox, 'First arrival');
  await ui.see(selecting('First arrival'));
  await ui.press('k', selecting('Run 4'));
  arrive(sandbox, 'Second arrival');
  arrive(sandbox, 'Third arrival');
  await ui.see('2 new');
  expect(ui.selected()).toContain('Run 4');
  await ui.press('G', 'following');
  expect(ui.selected()).toContain('arrival');
});

test('the filter, the problems toggle, a pasted id and g all reach runs that were not yet listed', async () => {
  const sandbox = testSandbox();
  const runs = writeRunFolders(sandbox, 700, { response: (index) => (index === 3 ? failure : {}) });
  await sandbox.run(['agent', 'runs']);
  const ui = await openConsole(sandbox);
  await ui.see('200 of 200+');
  await ui.press('!', '1 of 1 ');
  expect(ui.selected()).toMatch(/failed.*Run 3/);
  await ui.paste(`See “${runs[17].request_id.toUpperCase()}”, please`, selecting('Run 17 '));
  await ui.press('g', '1 of 700');
  expect(ui.selected()).toContain('Run 0');
  await ui.press('/', 'keep the filter');
  await ui.paste('nameerror', '1 of 1 ');
  await ui.press('\x15', '200 of 200+');
  await ui.paste('!ok !failed', 'Nothing matches');
  await ui.press(KEY.escape, selecting('Run 699'));
  await ui.paste('req-000000000000', 'Nothing is recorded under req-000000000000');
});

test('the tabs show the failing line with its hint, the output, the changes and the issues, and Events lead here', async () => {
  const { sandbox, call } = await agentAndHost();
  const traceback = 'Traceback (most recent call last):\n  File "<agent-script>", line 2, in <module>\nNameError';
  const directive = {
    error: { type: 'NameError', message: "name 'Wall' is not defined", traceback },
    output: 'printed words',
    changes: { modified: [2147488877], deleted: [412903] },
    dialogs: [{ dialog_id: 'TaskDialog_Save', message: 'Save now?', dismissed: true }],
    blocked: [{ operation: 'sync', document: 'Clinic' }],
  };
  await call('run_modify', change('x = 1\nWall.Create()\n', directive));
  await call('run_query', { script: 'y = 2', title: 'Later' });
  const ui = await openConsole(sandbox);
  expect(await ui.see('Later')).toMatch(/Revit 2025 Clinic .*just now/);
  expect(await ui.press('k', 'FAILED')).toMatch(/Hint[\s\S]*DB\.Wall/);
  await ui.press(KEY.right, '›2 Wall.Create() ← failed here');
  await ui.press(KEY.right, 'printed words');
  await ui.press(KEY.right, /deleted +412903[\s\S]*2147488877/);
  await ui.press('G', selecting('Later'));
  await ui.press('2', /dialog .*Save now\?[\s\S]*blocked .*sync of[\s\S]*error .*NameError/);
  await ui.press(KEY.enter, /\[Issues 2\][\s\S]*Blocked operations/);
  expect(ui.selected()).toContain('A change');
});

test('one key pauses every agent, a held request can be cancelled, and the rest go on at resume', async () => {
  const { sandbox, host, call } = await agentAndHost();
  const ui = await openConsole(sandbox);
  await ui.press('p', /PAUSED[\s\S]*\$ pyrevit-tui agent pause/);
  const cancelled = call('run_modify', change('cancelled = 1'));
  await ui.see(selecting('paused'));
  await ui.press('x', /Withdrawn\. It never ran\..*agent cancel req-/);
  expect((await cancelled).json.error).toBe('cancelled');
  const held = call('run_modify', change('held = 1'));
  await ui.see('1 request held');
  await ui.press('p', selecting('kept'));
  await held;
  expect(host.requests('run')).toHaveLength(1);
});

test("a run's elements are selected and isolated in Revit, and it is run again only as a dry run", async () => {
  const { sandbox, host, call } = await agentAndHost();
  await call('run_modify', change());
  const ui = await openConsole(sandbox, { ready: 's select' });
  await ui.press('i', /Isolated 1 element.*--isolate/);
  await ui.press('s', 'Selected 1 element');
  await ui.press('r', selecting('previewed'));
  expect(host.requests('show').map(({ params }) => params.action)).toEqual(['isolate', 'select']);
  expect(host.requests('run').map(({ params }) => params.mode)).toEqual(['modify', 'dry_run']);
});

onLinux('copying uses the clipboard program or else the terminal, and a capture opens in the viewer', async () => {
  const { sandbox, call } = await agentAndHost();
  await call('capture_view', {});
  const ui = await openConsole(sandbox, { ready: 'o open picture' });
  const [id] = (await ui.press('y', 'Asked the terminal to copy')).match(/req-[0-9a-f]{12}/);
  expect(ui.raw()).toContain(`]52;c;${Buffer.from(id).toString('base64')}`);

  const got = sandbox.write('got.txt', '');
  const program = (name, line) =>
    chmodSync(sandbox.write(path.join(sandbox.env.PATH, name), `#!/bin/sh\n${line} > ${got}\n`), 0o755);
  program('xclip', '/bin/cat');
  program('xdg-open', 'echo "$1"');
  await ui.press('Y', 'Copied a summary');
  expect(readFileSync(got, 'utf8')).toMatch(new RegExp(`^OK: [^]*Request: ${id}[^]*agent show ${id}$`));
  await ui.press('o', 'Opened');
  await expect.poll(() => readFileSync(got, 'utf8')).toMatch(/\.png\n$/);
});

test('a large result is read to its last line with its ids exact', async () => {
  const sandbox = testSandbox();
  const rows = Array.from({ length: 100_000 }, (_, id) => `{"id": ${id}, "name": "Basic Wall: Generic 200mm"}`);
  const result_path = sandbox.write('result.json', `[${rows.join(', ')}, NaN, 9007199254740993]`);
  arrive(sandbox, 'Large', { result: null, result_truncated: true, result_path });
  const ui = await openConsole(sandbox, { ready: 'It is large' });
  await ui.press('l', '[Script]');
  await ui.press('l', '1 of 100002');
  await ui.press('f', '"id": 0,');
  await ui.press(KEY.enter, 'Esc back');
  await ui.press('G', /"id": 99999,[\s\S]*NaN,[\s\S]*9007199254740993/);
  await ui.press(KEY.escape, without('Esc back'));
});
