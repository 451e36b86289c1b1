import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { encode } from 'fast-png';
import readWorkbook from 'read-excel-file/node';
import { expect, test } from 'vitest';
import { askPerson } from '../../src/approvals/ask.ts';
import { agentAndHost } from '../support/agent.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { writeRunFolders } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const DOORS = [
  { mark: 'D10', width: 0.9, level: { name: 'Level 2' }, note: `${'Fire door. '.repeat(9)}END`, last: 'far' },
  { mark: 'D2', width: 12, level: { name: '一階' }, note: null, last: 'right' },
  { mark: null, width: 1.23456, level: { name: 'Roof' }, note: 'x', last: 'side' },
];

const withResult = (result: unknown, more = {}) => {
  const sandbox = testSandbox();
  writeRunFolders(sandbox, 1, { response: () => ({ title: 'Türen: all', result, ...more }) });
  return sandbox;
};

test('rows are a table that sorts, filters and scrolls sideways, with each row whole and JSON a key away', async () => {
  const ui = await openConsole(withResult(DOORS), { cols: 120, ready: /mark +width level\.name/ });
  await ui.press('ll', '1 of 3');
  expect(ui.screen()).toMatch(/D10 {4}0\.900 Level 2[\s\S]*D2 {4}12\.000 一階[\s\S]* 1\.235 Roof/);
  await ui.press(KEY.enter, 'Space sort');
  await ui.press(' ', /mark↑[\s\S]*D2[\s\S]*D10[\s\S]*Roof/);
  await ui.press(' ', /mark↓[\s\S]*D10[\s\S]*D2[\s\S]*Roof/);
  expect(ui.screen()).not.toContain('far');
  await ui.press('llll', /D10 .*far[\s\S]*column 5 of 5/);
  await ui.press(KEY.enter, /Row 1 of 3[\s\S]*END/);
  await ui.press(KEY.escape, without('Row 1 of 3'));
  await ui.press(`/roof${KEY.enter}`, '1 of 1, from 3 rows');
  await ui.press(KEY.escape, '1 of 3');
  await ui.press('f', '"width": 1.23456');
  await ui.press('f', 'mark↓');
});

test('a result with several lists opens on the longest, under its single values', async () => {
  const result = { count: 3, levels: ['Level 2'], doors: DOORS };
  const ui = await openConsole(withResult(result, { output: 'printed words' }), { ready: 'printed words' });
  await ui.press('ll', /count 3 · f shows what it printed[\s\S]*\[doors\][\s\S]*D10/);
  await ui.press('n', /\[levels\][\s\S]*Level 2[\s\S]*1 of 1 .*\n/);
  await ui.press('f', /printed words[\s\S]*"count": 3/);
});

test('a result is saved as a workbook, and never over a file of somebody else', async () => {
  const sandbox = withResult(DOORS);
  const theirs = sandbox.write('theirs.xlsx', 'their work');
  const ui = await openConsole(sandbox, { ready: 'w workbook' });
  await ui.press('w', /Türen all \w+\.xlsx/);
  await ui.press(KEY.enter, /Saved 3 rows[\s\S]*--out=/);
  const file = readdirSync(sandbox.cwd).find((name) => name.startsWith('Türen'));
  const [{ data }] = await readWorkbook(path.join(sandbox.cwd, file));
  expect(data.map(([mark, width]) => [mark, width])).toEqual([
    ['mark', 'width'],
    ...DOORS.map(({ mark, width }) => [mark, width]),
  ]);
  await ui.press('w', 'Save the result');
  await ui.press('\x15theirs.xlsx', 'theirs.xlsx');
  await ui.press(KEY.enter, 'someone else');
  expect(readFileSync(theirs, 'utf8')).toBe('their work');
});

test('a capture is drawn in its pane, the right way up', async () => {
  const { sandbox, call, show } = await agentAndHost();
  await call('capture_view', {});
  const [{ request_id }] = (await sandbox.run(['agent', 'runs', '--all', '--json'])).json;
  const redOverBlue = Array.from({ length: 400 * 200 }, (_, at) => (at < 400 * 100 ? [255, 0, 0] : [0, 0, 255]));
  const png = encode({ width: 400, height: 200, channels: 3, data: Uint8Array.from(redOverBlue.flat()) });
  writeFileSync((await show(request_id)).response.path, png);
  const ui = await openConsole(sandbox, { ready: /\[Picture\][\s\S]*at full size/ });
  const grounds = Array.from({ length: 40 }, (_, row) =>
    ui.emulator.buffer.active.getLine(row).getCell(110).getBgColor(),
  );
  const colours = grounds.filter((colour) => colour > 0);
  expect([colours[0], colours.at(-1)]).toEqual([196, 21]);
});

test("a change's elements are groups that open and filter, and Enter on one answers nothing", async () => {
  const ui = await openConsole(testSandbox());
  const modified = Array.from({ length: 40 }, (_, id) => ({ id, category: 'Doors', name: `Door ${id}` }));
  const changes = { modified_count: 40, modified, deleted_count: 1, deleted: [77] };
  const answer = askPerson({ kind: 'keep_discard', title: 'Renumber', source: 'x = 1', changes });
  expect(await ui.see('y Keep')).toMatch(/▾ - 1 element deleted[\s\S]*▸ ~ 40 doors modified/);
  await ui.press('G', /▌▸ ~ 40 doors/);
  await ui.press(KEY.enter, 'Door 11');
  await ui.press('/door 39', /^(?![\s\S]*Door 11)[\s\S]*Door 39/);
  await ui.press(KEY.enter, 'y Keep');
  await ui.press(']G', /x = 1[\s\S]*y Keep/);
  await ui.press('y', 'Enter confirms');
  ui.type(KEY.enter);
  expect((await answer).choice).toBe('yes');
});

test('a very long line of wide characters can be read to its end, and holds no key up', async () => {
  const text = `${'防火扉の確認'.repeat(14_000)}END`;
  const ui = await openConsole(withResult(text, { title: text, output: text, warnings: [text] }), {
    ready: 'Warnings',
  });
  await ui.press('llp', /PAUSED[\s\S]*Output/);
  await ui.press(KEY.enter, 'Esc back');
  await ui.press('G', /E[│┃\s]*N[│┃\s]*D /);
  expect(ui.screen()).toMatch(selecting('防火扉'));
});
