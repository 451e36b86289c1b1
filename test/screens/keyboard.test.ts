import { existsSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { askPerson } from '../../src/approvals/ask.ts';
import { listApprovals } from '../../src/approvals/pending.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { writeRunFolders } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const withRuns = () => {
  const sandbox = testSandbox();
  const runs = writeRunFolders(sandbox, 6, { response: (index) => (index === 1 ? { warnings: ['Two Marks'] } : {}) });
  return { sandbox, runs };
};

const askToKeep = (more = {}) =>
  askPerson({ kind: 'keep_discard', title: 'Move the grids', source: 'x = 1', ...more }, { expiresInMs: 100_000 });

test('keys that arrive together move about, into a screen that has yet to load too', async () => {
  const ui = await openConsole(withRuns().sandbox, { ready: 'Asked by' });
  await ui.press(`2${KEY.enter}`, /▌[^│]*Run 1/);
  await ui.see('[Issues 1]');
  await ui.press('jjk', selecting('Run 2'));
  await ui.press(`${KEY.down}j${KEY.up}l`, /\[Script\][\s\S]*▌[^│]*Run 3/);
  await ui.press('4j', selecting('Policy'));
  await ui.press('?', 'Keys');
  await ui.press(`${KEY.escape}j`, selecting('Engine'));
  // On this screen l changes a value.
  await ui.press('lj', selecting('User skills'));
  expect(ui.screen()).toContain('[ironpython]');
});

test('quick typing in the filter loses no character, correction or Enter', async () => {
  const ui = await openConsole(withRuns().sandbox, { ready: 'Asked by' });
  await ui.press('/ruk', 'Nothing matches');
  await ui.press(`\x7fn 図x\x7f\x7fq${KEY.left}!${KEY.right}q${KEY.enter}`, /\/run !qq ─[\s\S]*6 of 6[\s\S]*q quit/);
  await ui.press(`/zz\x15nothing${KEY.enter}`, /Nothing matches[\s\S]*q quit/);
  expect(ui.screen()).not.toContain('d demo');
});

test('an unmarked paste is text: an id goes to its run, and numbers and words do nothing', async () => {
  const { sandbox, runs } = withRuns();
  const ui = await openConsole(sandbox, { ready: 'Asked by' });
  await ui.press(`${runs[2].request_id}\r`, selecting('Run 2'));
  await ui.press('412877', 'Nothing is recorded under 412877');
  await ui.press('Lock up, please\r', 'Paste a request id');
  await ui.press('kL', 'press each key again');
  expect(ui.selected()).toContain('Run 2');
  expect(ui.screen()).not.toMatch(/PAUSED|locked/);
});

test('the key that copies an id does not keep a change, nor does a word that starts with it', async () => {
  const ui = await openConsole(withRuns().sandbox);
  const verdict = askToKeep({ client: 'console' });
  await ui.see('y Keep');
  await ui.press('y', 'Enter confirms');
  ui.type('e');
  await ui.see(/^(?![\s\S]*Enter confirms)/);
  await ui.see('Enter Discard');
  await ui.press('p', /PAUSED[\s\S]*Keep this change/);
  expect(listApprovals()).toHaveLength(1);
  await ui.press('y', 'Enter Keep');
  ui.type(KEY.enter);
  expect((await verdict).choice).toBe('yes');
});

test('a question cannot be answered in a window too small to show it', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox);
  const verdict = askToKeep();
  await ui.see('y Keep');
  await ui.press('y', 'Enter Keep');
  ui.resize(30, 8);
  await ui.see('Something needs you');
  ui.type(KEY.enter);
  await expect.poll(() => ui.type('p') ?? existsSync(path.join(sandbox.home, 'queue', 'paused'))).toBe(true);
  ui.resize(60, 16);
  await ui.see('n Discard');
  expect(listApprovals()).toHaveLength(1);
  await ui.press('n', without('Keep this'));
  expect((await verdict).choice).toBe('no');
});

test('a heap of accents hides no code from an approval', async () => {
  const ui = await openConsole(testSandbox(), { cols: 80, rows: 60 });
  const verdict = askToKeep({ source: `x = "a${'\u0301'.repeat(400)}"; ${'y = 1; '.repeat(20)}wipe()` });
  expect(await ui.see('y Keep')).toMatch(/\\u0301[\s\S]*wipe\(\)/);
  ui.type('n');
  await verdict;
});

test('pausing works with Caps Lock, on other layouts, among keys that pile up and while typing', async () => {
  const ui = await openConsole(withRuns().sandbox, { ready: 'Asked by' });
  for (const keys of ['P', 'з', 'π', 'kpk', 'yp']) {
    await ui.press(keys, 'PAUSED');
    await ui.press('p', without('PAUSED'));
  }
  await ui.press('/run', 'keep the filter');
  await ui.press('\x10', 'PAUSED');
  await ui.press(KEY.enter, 'p resume');
  expect(await ui.press('pp', 'Paused.')).toContain('PAUSED');
});

test('a letter of another layout, or a capital, says why it is no key and answers nothing', async () => {
  const ui = await openConsole(withRuns().sandbox, { ready: 'Asked by' });
  await ui.press('Q', 'Is Caps Lock on?');
  const verdict = askToKeep();
  await ui.see('y Keep');
  expect(await ui.press('н', 'switch the keyboard to Latin')).not.toContain('Enter confirms');
  await ui.see('n Discard');
  ui.type('n');
  expect((await verdict).choice).toBe('no');
});
