import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import path from 'node:path';
import { expect, test } from 'vitest';
import { workstation } from '../doctor/workstation.ts';
import { openTerminal } from '../support/terminal.ts';

/** pyRevit and Cursor are installed, and neither has been set up. */
const fresh = async () => {
  const station = await workstation(null);
  rmSync(station.files.userIni);
  mkdirSync(path.dirname(station.cursorConfig));
  return { ...station, setup: (...words) => station.sandbox.run(['setup', ...words]) };
};
const text = (file) => readFileSync(file, 'utf8');

test('unattended, it says where data goes, enables, registers, checks, and changes nothing the second time', async () => {
  const { files, cursorConfig, setup } = await fresh();
  const { code, stdout } = await setup('--yes', '--policy=readonly');
  expect([code, text(files.userIni)]).toEqual([0, '[agent]\r\npolicy = "readonly"\r\nenabled = true\r\n']);
  expect(stdout).toMatch(/model provider.*Cursor: registered.*Cursor starts a server that answers.*Setup is done/s);
  expect((await setup('--yes', '--json')).json).toMatchObject({
    done: true,
    settings: [{ key: 'enabled', changed: false }],
    clients: [{ file: cursorConfig, action: 'none' }],
  });
});

test('without --yes it needs a terminal, and a yes there', async () => {
  const { sandbox, files, cursorConfig, setup } = await fresh();
  expect(await setup()).toMatchObject({ code: 2, stderr: expect.stringContaining('add --yes') });
  for (const [answer, code] of [
    ['n', 2],
    ['y', 0],
  ]) {
    expect([files.userIni, cursorConfig].filter(existsSync)).toEqual([]);
    const terminal = openTerminal(sandbox, ['setup']);
    expect(await terminal.see('Go on?')).toContain('register with Cursor');
    terminal.type(`${answer}\r`);
    expect(await terminal.ended).toBe(code);
  }
  expect(text(cursorConfig)).toContain('pyrevit-tui');
});

test('a refused policy leaves the host off, a commented file is left alone, and other clients are still done', async () => {
  const { sandbox, files, cursorConfig, setup } = await fresh();
  files.machine('[agent.admin]\npolicy = readonly\n');
  sandbox.write(cursorConfig, '// mine\n{}');
  const { code, json } = await setup('cursor', 'gemini', '--yes', '--policy=auto', '--json');
  expect([code, json]).toMatchObject([
    2,
    {
      done: false,
      settings: [{ error: { error: 'setting_pinned' } }],
      clients: [{ action: 'fail' }, { action: 'add' }],
    },
  ]);
  expect([existsSync(files.userIni), text(cursorConfig)]).toEqual([false, '// mine\n{}']);
});

test('with no pyRevit it makes no config and fails, unless the practice host is meant', async () => {
  const { files, clone, cursorConfig, setup } = await fresh();
  rmSync(clone, { recursive: true });
  expect(await setup('--yes')).toMatchObject({
    code: 1,
    stdout: expect.stringContaining('Setup is not finished: No pyRevit'),
  });
  expect(await setup('--yes', '--revit=practice')).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Run pyrevit-tui practice'),
  });
  expect([existsSync(files.userIni), text(cursorConfig)]).toEqual([false, expect.stringContaining('--revit=practice')]);
});

test('at logon, a session that the user has paused in Revit is no failure', async () => {
  const { sandbox } = await workstation({ generation: 'K', session: 'paused' });
  const { code, json } = await sandbox.run(['setup', '--yes', '--json']);
  expect([code, json.doctor.first.code]).toEqual([0, 'session_paused']);
});

test('it obeys the office policy that redacts model paths', async () => {
  const { sandbox, officePolicy } = await workstation({ dialog: 'Saving D:\\Jobs\\Clinic.rvt', busyAfterMs: 20 });
  officePolicy('{"redact_paths": true}');
  for (const flags of [[], ['--json']]) {
    expect((await sandbox.run(['setup', '--yes', ...flags])).stdout).toContain('Saving <redacted>/Clinic.rvt');
  }
});

test('a repeat at logon never loosens what the user has tightened, but a person at the terminal can', async () => {
  const { sandbox, files, cursorConfig, setup } = await fresh();
  await setup('--yes', '--policy=auto');
  files.user('[agent]\npolicy = "ask"\nenabled = false\n');
  await sandbox.run(['mcp', 'uninstall', 'cursor']);
  for (const _ of [1, 2]) {
    const { code, stdout } = await setup('--yes', '--policy=auto');
    expect(stdout).toMatch(/policy stays ask.*enabled stays false.*Cursor: the entry was removed.*Setup is done/s);
    expect([code, text(files.userIni), existsSync(cursorConfig)]).toEqual([
      0,
      '[agent]\npolicy = "ask"\nenabled = false\n',
      false,
    ]);
  }
  const terminal = openTerminal(sandbox, ['setup']);
  await terminal.see('Go on?');
  terminal.type('y\r');
  expect([await terminal.ended, text(files.userIni), existsSync(cursorConfig)]).toEqual([
    0,
    '[agent]\npolicy = "ask"\nenabled = true\n',
    true,
  ]);
});

test("the office's script may tighten the policy, and loosen one that it set itself", async () => {
  const { files, setup } = await fresh();
  for (const policy of ['auto', 'readonly', 'ask']) {
    await setup('--yes', `--policy=${policy}`);
    expect(text(files.userIni)).toContain(`policy = "${policy}"`);
  }
});
