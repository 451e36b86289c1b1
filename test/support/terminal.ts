import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { cliPath } from '../../src/platform/paths.ts';

/** Runs the built program in a real pseudo-terminal, and emulates the screen that a person would see. */
export const openTerminal = (
  sandbox,
  args: string[] = [],
  { cols = 120, rows = 36, env = {}, cli = cliPath() } = {},
) => {
  const emulator = new xterm.Terminal({ cols, rows, allowProposedApi: true });
  const child = pty.spawn(process.execPath, [cli, ...args], {
    cols,
    rows,
    cwd: sandbox.cwd,
    env: { ...sandbox.env, TERM: 'xterm-256color', LANG: 'C.UTF-8', ...env },
  });
  let raw = '';
  let running = true;
  child.onData((data) => {
    raw += data;
    emulator.write(data);
  });
  const ended = new Promise((resolve) =>
    child.onExit(({ exitCode }) => {
      running = false;
      resolve(exitCode);
    }),
  );
  sandbox.onDispose(() => {
    if (running) process.kill(child.pid, 'SIGKILL');
    return ended;
  });

  const screen = () => {
    const { active } = emulator.buffer;
    const line = (_, row) => active.getLine(active.baseY + row)?.translateToString(true) ?? '';
    return Array.from({ length: emulator.rows }, line).join('\n');
  };
  return {
    child,
    emulator,
    ended,
    screen,
    raw: () => raw,
    type: (keys: string) => child.write(keys),
    resize: (width: number, height: number) => {
      emulator.resize(width, height);
      child.resize(width, height);
    },
    /** Waits until the screen shows this, and returns the screen. */
    see: async (wanted: string | RegExp, timeoutMs = 60_000) => {
      const deadline = Date.now() + timeoutMs;
      const isShown = () => (typeof wanted === 'string' ? screen().includes(wanted) : wanted.test(screen()));
      // A terminal shows nothing of a frame until its end has come.
      while (emulator.modes.synchronizedOutputMode || !isShown()) {
        if (Date.now() > deadline) throw new Error(`The screen never showed ${wanted}:\n${screen()}`);
        await sleep(15);
      }
      return screen();
    },
  };
};
