import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { askPerson } from '../../src/approvals/ask.ts';
import { isConsoleOpen } from '../../src/approvals/presence.ts';
import { openConsole } from '../support/console.ts';
import { testSandbox } from '../support/test-sandbox.ts';

const onPosix = test.runIf(process.platform !== 'win32');

/** Has the console's process run this code when it gets SIGUSR2. */
const withFault = (sandbox, code: string) => ({
  env: { NODE_OPTIONS: `--require ${sandbox.write('fault.cjs', `process.on('SIGUSR2', () => { ${code} });`)}` },
});

onPosix('after its home is deleted, the console still gets the questions', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox);
  rmSync(sandbox.home, { recursive: true, maxRetries: 5 });
  await expect.poll(isConsoleOpen).toBe(true);
  const verdict = askPerson({ kind: 'saved_tool', title: 'Save it' });
  await ui.see('n Refuse');
  ui.type('n');
  expect(await verdict).toEqual({ choice: 'no', channel: 'console' });
});

test('on a full disk an action says why it failed, and questions come once there is room', async () => {
  const sandbox = testSandbox();
  const flag = sandbox.write('disk-is-full', '');
  const fullDisk = `const fs = require('node:fs');
    for (const name of ['mkdirSync', 'writeFileSync', 'writeSync']) {
      const real = fs[name];
      fs[name] = (...words) => {
        if (!fs.existsSync(${JSON.stringify(flag)})) return real(...words);
        throw Object.assign(new Error('ENOSPC: no space left on device'), { code: 'ENOSPC' });
      };
    }`;
  sandbox.write('full.cjs', fullDisk);
  const ui = await openConsole(sandbox, { env: { NODE_OPTIONS: '--require ./full.cjs' }, ready: 'No runs yet' });
  expect(await ui.press('p', /ENOSPC[\s\S]*agent pause/)).not.toContain('PAUSED');
  expect(isConsoleOpen()).toBe(false);
  rmSync(flag);
  await expect.poll(isConsoleOpen).toBe(true);
});

onPosix('an error in the background is a notice, and the console goes on', async () => {
  const sandbox = testSandbox();
  const ui = await openConsole(sandbox, withFault(sandbox, 'throw new Error("No room left")'));
  ui.child.kill('SIGUSR2');
  await ui.see('No room left');
  await ui.press('4', 'File in force');
});

onPosix('when it cannot draw, it puts the terminal back and says why', async () => {
  const sandbox = testSandbox();
  const fault = 'String.prototype.repeat = () => { throw new Error("Cannot draw") }; process.stdout.emit("resize")';
  const ui = await openConsole(sandbox, withFault(sandbox, fault));
  ui.child.kill('SIGUSR2');
  expect(await ui.ended).toBe(1);
  await ui.see(/Error \(internal_error\).*Cannot draw/);
  expect(ui.emulator.buffer.active.type).toBe('normal');
});

test('a home that is a file does not leave it reading the history', async () => {
  const sandbox = testSandbox();
  sandbox.write(sandbox.home, 'a file');
  const ui = await openConsole(sandbox, { ready: 'No runs yet' });
  await ui.press('3', 'Revit ─');
});

test('Ctrl+L draws over what something else wrote', async () => {
  const ui = await openConsole(testSandbox());
  ui.emulator.write('\x1b[3Hscribble');
  await ui.see('scribble');
  await ui.press('\x0c', /^╭─ Runs/m);
});
