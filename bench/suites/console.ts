import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import xterm from '@xterm/headless';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { appendEvent } from '../../src/requests/journal.ts';
import { createSandbox, type Sandbox } from '../../test/support/sandbox.ts';
import { writeRunFolders } from '../../test/support/scripted-host.ts';
import { type Figure, median, peakMemory, sideBySide, time } from '../measure.ts';

const RUNS = 20_000;
const EVENTS = 50_000;
const IDLE_MS = 10_000;
const FRAME_END = '\x1b[?2026l';
const INK_FRAME = packagePath('bench', 'peers', 'ink-frame.mjs');
const SIZE = { cols: 160, rows: 50 };
const ROUNDS = 21;
const REPEAT_MS = 33;
const MEMORY_MB = 170;

type Row = [
  feature: string,
  ours: number,
  unit: Figure['unit'],
  baselineName: string,
  baseline: number,
  limit?: number,
];

export const measure = async (full: Sandbox): Promise<Figure[]> => {
  const empty = createSandbox();
  full.onDispose(empty.dispose);
  writeRunFolders(full, RUNS);
  await full.run(['agent', 'runs']);
  const rows = [...(await starting(full, empty)), ...(await working(full)), ...(await soaking(full))];
  return rows.map(([feature, ours, unit, baselineName, baseline, limit]) => {
    return { feature, via: 'console', ours, unit, baseline, baselineName, limit };
  });
};

const starting = async (full: Sandbox, empty: Sandbox): Promise<Row[]> => {
  const firstFrame = (sandbox: Sandbox, text: string, words?: string[]) => async (): Promise<number> => {
    const start = performance.now();
    const window = openWindow(sandbox, words);
    await window.until(text);
    const took = performance.now() - start;
    await window.close();
    return took;
  };
  const [ours = 0, bare = 0, hello = 0] = await sideBySide(
    7,
    firstFrame(full, `Run ${RUNS - 1}`),
    firstFrame(empty, 'No runs yet'),
    firstFrame(empty, 'Hello', [INK_FRAME, 'hello']),
  );
  return [
    ['First frame, 20,000 runs', ours, 'ms', 'empty console', bare, 1.5],
    ['First frame, 20,000 runs', ours, 'ms', 'unbundled Ink hello-world', hello, 1],
  ];
};

const working = async (full: Sandbox): Promise<Row[]> => {
  const [ours, ink] = [openWindow(full), openWindow(full, [INK_FRAME])];
  await Promise.all([ours.until('Asked by'), ink.until('Run 0')]);
  const key = async (feature: string, keys: string, limit: number | null = 1.3): Promise<Row> => {
    let turn = 0;
    const press = (): Promise<number> => ours.press(keys.charAt(turn++ % keys.length));
    const [took = 0, bare = 0] = await sideBySide(ROUNDS, press, () => ink.press('j'));
    return [`Key to paint, ${feature}`, took, 'ms', 'a bare two-pane Ink frame', bare, limit ?? undefined];
  };
  const moving = await key('20,000 runs', 'k');
  const help = await key('opening and closing the help over them', '?', null);
  const [held = 0] = await sideBySide(5, () => ours.hold('k'));
  await ours.press('G');

  const arrivals: number[] = [];
  for (let round = 0; round < 9; round++) {
    await sleep(300);
    const title = `${unlike(round)} fresh`;
    const shown = ours.until(title);
    writeRunFolders(full, 1, { everyMs: 0, response: () => ({ title }) });
    arrivals.push(await time(() => shown));
  }

  await sleep(4000);
  const [cpuBefore, writtenBefore] = [cpuMs(ours.pid), ours.written()];
  await sleep(IDLE_MS);
  const idle = ((cpuMs(ours.pid) - cpuBefore) / IDLE_MS) * 100;
  if (ours.written() > writtenBefore) throw new Error('The idle console redrew.');
  const memory = peakMemory(ours.pid);

  const rows = Array.from({ length: 50_000 }, (_, id) => ({
    ...{ id, name: `Basic Wall: Generic - 200mm ${id}`, level: `Level ${id % 9}`, length: id / 7 },
  }));
  const result_path = full.write(path.join(full.root, 'result.json'), JSON.stringify(rows));
  const large = { title: 'Large', result: null, result_truncated: true, result_path };
  writeRunFolders(full, 1, { everyMs: 0, response: () => large });
  await ours.until('is large');
  await ours.press('l');
  await Promise.all([ours.until('Generic'), ours.press('l')]);
  await ours.press('\r');
  await ours.press('G');
  await ours.press('g');
  await ours.press('\x04');
  const table = await key('scrolling a table of 50,000 rows', 'j');
  await Promise.all([ours.until('"name"'), ours.press('f')]);
  const json = await key('scrolling its 5 MB of JSON', 'j');
  const largeMemory = peakMemory(ours.pid);
  await Promise.all([ours.close(), ink.close()]);
  return [
    ...[moving, table, json, help],
    ['From the release of a held key to its last move', held, 'ms', 'two bare frames, one under way', 2 * moving[4], 1],
    ['New record to screen, 20,000 runs', median(arrivals), 'ms', 'goal', 150, 1],
    ['Idle CPU, 20,000 runs, with no redraw', idle, '%', 'goal', 1, 1],
    ['Peak memory, 20,000 runs', memory, 'MB', 'goal', MEMORY_MB, 1],
    ['Peak memory, that result open', largeMemory, 'MB', 'goal', MEMORY_MB, 1],
  ];
};

/** Ink writes a row from where it differs, so a title that is waited for must differ from its first letter. */
const unlike = (round: number): string => `${round % 2 ? 'A' : 'B'}${round}.`;

const soaking = async (sandbox: Sandbox): Promise<Row[]> => {
  const window = openWindow(sandbox);
  await window.until('Large');
  const peaks: number[] = [];
  const facts = { owner: '1_1', client: 'bench', tool: 'run_query', access: 'script', method: 'run', mode: 'query' };
  for (let batch = 0; batch < EVENTS / 200; batch++) {
    const shown = window.until(unlike(batch));
    for (let index = 0; index < 100; index++) {
      const [id, at] = [`req-${randomBytes(6).toString('hex')}`, Date.now()];
      appendEvent(at, { id, at, event: 'submitted', title: `${unlike(batch)}${index}`, ...facts });
      appendEvent(at, { id, at, event: 'answered', digest: { status: 'ok' } });
    }
    await shown;
    peaks.push(peakMemory(window.pid));
  }
  await window.close();
  const feature = 'Peak memory after 50,000 live events';
  return [
    [feature, peaks.at(-1) ?? 0, 'MB', 'after 10,000', peaks[49] ?? 0, 1.1],
    [feature, peaks.at(-1) ?? 0, 'MB', 'goal', MEMORY_MB, 1],
  ];
};

/** A pseudo-terminal with no emulator behind it, whose own time would be counted. */
const openWindow = (sandbox: Sandbox, words: string[] = [cliPath()]) => {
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
  return { pid: child.pid, until, press, hold, close, written: (): number => written };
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

const cpuMs = (pid: number): number => {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
};
