import { existsSync } from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { KEY, openConsole, selecting } from '../support/console.ts';
import { writeRunFolders } from '../support/scripted-host.ts';
import { openTerminal } from '../support/terminal.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const onPosix = process.platform !== 'win32';

const withRuns = (response = {}) => {
  const sandbox = testSandbox();
  writeRunFolders(sandbox, 3, { response: () => response });
  return sandbox;
};

/** Every row of the panes ends in a border in the last column, and the last row of the window stays empty. */
const isWhole = ({ emulator, screen }) => {
  const rows = screen().split('\n');
  const [top, bottom] = [
    rows.findIndex((row) => row.startsWith('╭')),
    rows.findLastIndex((row) => row.startsWith('╰')),
  ];
  const lastCell = (row) =>
    emulator.buffer.active
      .getLine(row)
      .getCell(emulator.cols - 1)
      .getChars();
  const edges = rows.slice(top, bottom + 1).map((_, index) => lastCell(top + index));
  return top > 0 && /^╮[│┃╯╮]+╯$/.test(edges.join('')) && bottom === emulator.rows - 3 && rows.at(-1).trim() === '';
};

test('the first start says what to do next, and offers the demo', async () => {
  const ui = await openConsole(testSandbox(), { cols: 60, rows: 16, ready: 'No runs yet' });
  expect(ui.screen()).toMatch(/No Revit is running[\s\S]*4 Settings[\s\S]*5 Clients[\s\S]*Watch the demo/);
  await ui.press('d', 'DEMO');
  ui.type('q');
  expect(await ui.ended).toBe(0);
});

test('every screen stays whole with wide characters, from 60×16 to very wide and back', async () => {
  const ui = await openConsole(withRuns({ title: '防火扉の確認 Türen Проекты '.repeat(6), result: '図'.repeat(300) }));
  for (const [cols, rows] of [
    [60, 16],
    [300, 70],
    [81, 24],
    [111, 18],
    [60, 16],
  ]) {
    ui.resize(cols, rows);
    await expect.poll(() => isWhole(ui)).toBe(true);
  }
  for (const [index, name] of ['Events', 'Revit', 'Settings', 'Clients', 'Doctor', 'Skills', 'Tools'].entries()) {
    await ui.press(String(index + 2), `╭─ ${name}`);
    await expect.poll(() => isWhole(ui), { message: name }).toBe(true);
  }
  ui.resize(20, 5);
  await ui.see('Enlarge');
});

test('panes resize and zoom, and under 80 columns Enter and Esc go between them', async () => {
  const ui = await openConsole(withRuns(), { cols: 120, ready: 'Asked by' });
  await ui.press('+', /^╭.{64}╮╭/m);
  await ui.press('z', /^╭─ Runs.{112}╮/m);
  await ui.press(KEY.escape, 'Asked by');
  ui.resize(70, 20);
  await ui.see(/^╭─ Runs.{62}╮/m);
  await ui.press(KEY.enter, /^╭─ \[Summary\]/m);
  await ui.press(KEY.escape, /^╭─ Runs/m);
  await ui.press('?', /Keys[\s\S]*Cancel a request/);
});

test('nothing in a record reaches the terminal as a control, or hides text', async () => {
  const text = 'A\x1b]0;title\x07B\x1b[8mC\u202eD\rE\x9b2JF';
  const ui = await openConsole(withRuns({ title: text, result: { [text]: text }, output: text, warnings: [text] }), {
    cols: 220,
  });
  const spelled = 'A\\u001b]0;title\\u0007B\\u001b[8mC\\u202eD\\u000dE\\u009b2JF';
  expect(await ui.see('Asked by')).toContain(spelled);
  await ui.press('l', '[Script]');
  await ui.press('l', 'Output');
  await ui.press('2', 'warning');
  for (const control of ['\x1b]0', '\x1b[8m', '\u202e', '\x9b']) expect(ui.raw()).not.toContain(control);
  expect(ui.bells()).toBe(0);
});

test('pasted text never acts as keys, whether or not the terminal marks it', async () => {
  const sandbox = withRuns();
  const ui = await openConsole(sandbox, { ready: 'Asked by' });
  for (const pasted of ['\x1b[200~p\x1b[201~', 'pLq\r', `p${KEY.up}L`]) {
    await ui.press(pasted, 'Pasted text is never taken as keys');
    await ui.press('G', /^(?![\s\S]*Pasted text)/);
  }
  await ui.press('kk', selecting('Run 0'));
  expect(ui.screen()).not.toMatch(/PAUSED|locked/);
  expect(existsSync(path.join(sandbox.home, 'workstation.lock'))).toBe(false);
});

describe('the terminal is put back', () => {
  const exits = {
    q: (ui) => ui.type('q'),
    'Ctrl+C': (ui) => ui.type('\x03'),
    ...(onPosix && { SIGTERM: (ui) => ui.child.kill('SIGTERM'), SIGHUP: (ui) => ui.child.kill('SIGHUP') }),
  };
  test.each(Object.keys(exits))('after %s', async (name) => {
    const ui = await openConsole(testSandbox());
    expect(ui.emulator.buffer.active.type).toBe('alternate');
    exits[name](ui);
    await ui.ended;
    await expect.poll(() => ui.emulator.buffer.active.type).toBe('normal');
    await expect.poll(() => ui.emulator.modes).toMatchObject({ bracketedPasteMode: false, wraparoundMode: true });
    expect(ui.raw().lastIndexOf('\x1b[?25h')).toBeGreaterThan(ui.raw().lastIndexOf('\x1b[?25l'));
  });
});

test('NO_COLOR and --ascii leave words and plain characters', async () => {
  const ui = await openConsole(withRuns(), { args: ['--ascii'], env: { NO_COLOR: '1' }, ready: 'Asked by' });
  expect(ui.raw()).not.toMatch(/[34]8;5;/);
  expect(ui.screen()).toMatch(/^[\n -~]*$/);
  expect(ui.screen()).toMatch(/>.* ok .*Run 2/);
});

test.runIf(onPosix)(
  "the terminal's answer about its background picks the colours, and is not taken for keys",
  async () => {
    const ui = await openConsole(withRuns(), { ready: 'Asked by' });
    expect(ui.raw()).toContain('48;5;237');
    ui.type('\x1b]11;rgb:ffff/ffff/dddd\x1b\\');
    await expect.poll(ui.raw).toContain('48;5;254');
    expect(ui.screen()).not.toContain('Pasted');
  },
);

test('for a screen reader it only appends sentences', async () => {
  const ui = await openConsole(withRuns(), { args: ['--screen-reader'], rows: 80, ready: /3 of 3: .*ok.*Run 2/ });
  await ui.press('k', /2 of 3: .*Run 1/);
  await ui.press(KEY.enter, /Summary:[\s\S]*It read the model/);
  await ui.press('p', 'PAUSED');
  expect(ui.screen().match(/No Revit is running/g)).toHaveLength(1);
  expect(ui.screen()).not.toMatch(/[╭│▌]/);
  expect(ui.raw()).not.toMatch(/\[\d*[AJKm]/);
  expect(ui.emulator.buffer.active.type).toBe('normal');
});

test('moving the selection rewrites only the rows that differ, and erases nothing else', async () => {
  const ui = await openConsole(withRuns(), { ready: 'Asked by' });
  const before = ui.raw().length;
  await ui.press('k', /OK {2}Run 1/);
  expect(ui.raw().slice(before)).not.toMatch(/\[2?J|\[2K|Settings|quit/);
});

test('in a pipe it prints plain lines and ends, and --plain goes on following', async () => {
  const sandbox = withRuns();
  const { code, stdout } = await sandbox.run([]);
  expect(code).toBe(0);
  expect(stdout).toMatch(/^No Revit is running\nagents off, policy ask\nTIME[ -~\n]*Run 0\n$/);
  const plain = openTerminal(sandbox, ['--plain'], { cols: 150 });
  await plain.see('Following requests');
  writeRunFolders(sandbox, 1, { everyMs: -50, response: () => ({ title: 'Fresh' }) });
  await plain.see('Fresh');
});
