import { expect, test } from 'vitest';
import { askPerson } from '../../src/approvals/ask.ts';
import { listApprovals } from '../../src/approvals/pending.ts';
import { isConsoleOpen } from '../../src/approvals/presence.ts';
import { setMark } from '../frame/support.ts';
import { agentAndHost, change, setSettings } from '../support/agent.ts';
import { KEY, openConsole, selecting, without } from '../support/console.ts';
import { startScriptedHost } from '../support/scripted-host.ts';
import { testSandbox } from '../support/test-sandbox.ts';

test('Keep/Discard in a real Revit is shown and rings once, but cannot be answered here', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K', policy: 'ask' });
  const ui = await openConsole(sandbox);
  const waiting = call('run_modify', change(setMark('D-201')));
  await ui.see('KEEP OR DISCARD IN REVIT  A change');
  const behind = call('run_query', { script: 'x = 2', title: 'Behind it' });
  await ui.see(/busy, 1 queued[\s\S]*Queued behind "A change"/);
  await ui.press('a', /What would be kept ─[\s\S]*D-412877 → D-201/);
  expect(ui.screen()).not.toContain('y Keep');
  await host.answer('keep');
  await Promise.all([waiting, behind]);
  await ui.see(without('IN REVIT'));
  expect(ui.bells()).toBe(1);
});

test('a dialog in Revit and a session that nobody started are named, with no word to the host from the console', async () => {
  const { sandbox, host, call } = await agentAndHost({ generation: 'K', session: 'inactive', busyAfterMs: 50 });
  setSettings(sandbox, { retry_seconds: 0 });
  const ui = await openConsole(sandbox, { ready: 'Revit 2025' });
  expect(host.lines()).toEqual([]);
  await call('run_query', { script: 'x = 1' });
  await ui.see(/session inactive[\s\S]*NO SESSION/);
  await host.set({ session: 'active', dialog: 'Save reminder' });
  await call('run_query', { script: 'x = 1' });
  await ui.see(/REVIT IS BUSY {2}Open: 'Save reminder'/);
  expect((await ui.see('revit_busy: ')).match(/revit_busy: /g)).toHaveLength(1);
  await ui.press(KEY.escape, without('REVIT IS BUSY'));
  await ui.press('2', /refused .*session_inactive[\s\S]*refused .*revit_busy/);
  expect(host.requests().filter(({ params }) => params?.client === 'console')).toEqual([]);
});

test('a run that may have left the model changed stays in the header until it is dismissed', async () => {
  const { sandbox, call } = await agentAndHost();
  const ui = await openConsole(sandbox);
  await call('run_modify', change('x = 1', { response: { status: 'error', decision: 'rollback_incomplete' } }));
  await call('run_query', { script: 'x = 2', title: 'Later' });
  expect(await ui.see(selecting('Later'))).toContain('CHECK THE MODEL  A change: ROLLBACK INCOMPLETE');
  await ui.press('a', selecting('CHECK MODEL'));
  await ui.press(KEY.escape, without('CHECK THE MODEL'));
});

test('hosts come and go in the header, and Hosts asks one for its context only when told to', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox, { cols: 60, rows: 16, ready: 'No Revit is running' });
  const [older] = await Promise.all([2024, 2026].map((year) => startScriptedHost(sandbox, { year })));
  expect(await ui.see(/(?=[\s\S]*Revit 2024)[\s\S]*Revit 2026/)).toContain('policy ask');
  await older.kill();
  await ui.see(without('Revit 2024'));
  await ui.press('3', 'r ask it');
  await ui.press('r', /Revit 2026 Clinic · reported policy auto[\s\S]*It answered/);
});

test('a question shows all of itself, takes No by default and no paste, and can be put off', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox, { rows: 24 });
  expect(isConsoleOpen()).toBe(true);
  const source = `# harmless\rhidden = 1\n${'x = 1\n'.repeat(60)}last = "${'wide '.repeat(60)}END"`;
  const question = { kind: 'saved_tool', title: 'Save it', source, arguments: { a: 1 }, diff: '-old\n+new' };
  const first = askPerson(question);
  expect(await ui.see('y Approve')).toMatch(
    /"a": 1[\s\S]*-old[\s\S]*\+new[\s\S]*hidden = 1[\s\S]*\d+ more lines to read/,
  );
  ui.type('\x1b[200~y\x1b[201~');
  await ui.press('G', 'END"');
  await ui.press(KEY.escape, 'a answers');
  expect(listApprovals()).toHaveLength(1);
  await ui.press('a', 'y Approve');
  await ui.press(KEY.enter, 'Refuse: Save it');
  expect(await first).toEqual({ choice: 'no', channel: 'console' });

  const second = askPerson({ kind: 'host_tool', title: 'Run it', extra: 'Always allow this tool' });
  await ui.see('A Always allow this tool');
  await ui.press('A', 'Enter confirms');
  ui.type(KEY.enter);
  expect((await second).choice).toBe('extra');

  const withdrawal = new AbortController();
  const third = askPerson({ ...question, title: 'Withdrawn' }, { signal: withdrawal.signal });
  await ui.see(/Withdrawn[\s\S]*y Approve/);
  withdrawal.abort();
  await third;
  await ui.see(without('Approve this'));
  ui.type('q');
  await ui.ended;
  expect(isConsoleOpen()).toBe(false);
});
