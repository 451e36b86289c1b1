import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { cliPath, packagePath } from '../src/platform/paths.ts';
import type { Sandbox } from '../test/support/sandbox.ts';
import { time } from './measure.ts';

const FRAME_END = '\x1b[?2026l';
const SIZE = { cols: 160, rows: 50 };
const REPEAT_MS = 33;

/** The console, or another Node program, in a terminal. */
export const openWindow = (sandbox: Sandbox, words: string[] = [cliPath()]) => {
  const env = { ...sandbox.env, TERM: 'xterm-256color', NODE_ENV: 'production' };
  const child = pty.spawn(process.execPath, words, { ...SIZE, cwd: packagePath(), env });
  const ended = new Promise((resolve) => child.onExit(resolve));
  let written = 0;
  child.onData((data) => {
    written += data.length;
  });
  const close = (): Promise<unknown> => {
    child.write('\x03');
    return ended;
  };
  const until = (text: string): Promise<void> =>
    new Promise((resolve, reject) => {
      let seen = '';
      const timer = setTimeout(() => close().then(() => reject(new Error(`Never shown: ${text}`))), 60_000);
      const listener = child.onData((data) => {
        seen = seen.slice(-text.length) + data;
        if (!seen.includes(text)) return;
        listener.dispose();
        clearTimeout(timer);
        resolve();
      });
    });
  const type = (keys: string): void => child.write(keys);
  const press = async (key: string): Promise<number> => {
    // Until the details that the last key asked for have been drawn.
    await sleep(200);
    return time(() => Promise.all([until(FRAME_END), child.write(key)]));
  };
  /** Repeats a key for a second, and gives the time from the last one until the selection stood still. */
  const hold = async (key: string): Promise<number> => {
    await sleep(200);
    const output: [at: number, data: string][] = [];
    const listener = child.onData((data) => output.push([performance.now(), data]));
    child.write('\x0c');
    let releasedAt = 0;
    for (let repeat = 0; repeat < 30; repeat++) {
      await sleep(repeat === 0 ? 300 : REPEAT_MS);
      child.write(key);
      releasedAt = performance.now();
    }
    await sleep(1000);
    listener.dispose();
    return (await lastMove(output)) - releasedAt;
  };
  return { pid: child.pid, until, type, press, hold, close, written: (): number => written };
};

/** Plays the output back, for the time at which the selected row last changed. */
const lastMove = async (output: [at: number, data: string][]): Promise<number> => {
  const terminal = new xterm.Terminal({ ...SIZE, allowProposedApi: true });
  let last = { at: 0, row: '' };
  for (const [at, data] of output) {
    await new Promise<void>((resolve) => terminal.write(data, resolve));
    const rows = Array.from({ length: SIZE.rows }, (_, row) =>
      terminal.buffer.active.getLine(row)?.translateToString(),
    );
    const row = rows.join('').match(/▌.*?Run \d+ /)?.[0];
    if (row && row !== last.row) last = { at, row };
  }
  return last.at;
};
