import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import pty from '@lydell/node-pty';
import { cliPath, packagePath } from '../../src/platform/paths.ts';
import { appendEvent } from '../../src/requests/journal.ts';
import { createSandbox, type Sandbox } from '../../test/support/sandbox.ts';
import { writeRunFolders } from '../../test/support/scripted-host.ts';
import { type Figure, median, peakMemory, sideBySide, time } from '../measure.ts';

const RUNS = 20_000;
const EVENTS = 50_000;
const IDLE_MS = 10_000;
const FRAME_END = '\x1b[?2026l';
const HELLO_WORLD = `
Promise.withResolvers ??= () => { const o = {}; o.promise = new Promise((resolve, reject) => Object.assign(o, { resolve, reject })); return o; };
const [{ render, Text }, { createElement }] = await Promise.all([import('ink'), import('react')]);
render(createElement(Text, null, 'Hello, world'));`;

type Window = ReturnType<typeof openWindow>;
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
  const rows = [...(await starting(full, empty)), ...(await working(full, empty)), await soaking(full)];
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
    firstFrame(empty, 'Hello', ['--input-type=module', '-e', HELLO_WORLD]),
  );
  return [
    ['First frame, 20,000 runs', ours, 'ms', 'empty console', bare, 1.5],
    ['First frame, 20,000 runs', ours, 'ms', 'unbundled Ink hello-world', hello, 1],
  ];
};

const working = async (full: Sandbox, empty: Sandbox): Promise<Row[]> => {
  const [ours, bare] = [openWindow(full), openWindow(empty)];
  await Promise.all([ours.until('Timeline'), bare.until('No runs yet')]);
  // Opening the help and closing it is the one full repaint that an empty console has.
  const help = (window: Window) => (): Promise<number> => window.press('?');
  let turn = 0;
  const step = (): Promise<number> => ours.press(turn++ % 2 ? 'j' : 'k');
  const [bareKey = 0, fullKey = 0] = await sideBySide(39, help(bare), help(ours));
  const [, moveKey = 0] = await sideBySide(39, help(bare), step);
  await ours.press('G');

  const arrivals: number[] = [];
  for (let round = 0; round < 9; round++) {
    await sleep(300);
    const shown = ours.until(`Fresh ${round}`);
    writeRunFolders(full, 1, { everyMs: 0, response: () => ({ title: `Fresh ${round}` }) });
    arrivals.push(await time(() => shown));
  }

  await sleep(4000);
  const [cpuBefore, writtenBefore] = [cpuMs(ours.pid), ours.written()];
  await sleep(IDLE_MS);
  const idle = ((cpuMs(ours.pid) - cpuBefore) / IDLE_MS) * 100;
  if (ours.written() > writtenBefore) throw new Error('The idle console redrew.');
  const memory = peakMemory(ours.pid);

  const rows = Array.from({ length: 65_000 }, (_, id) => ({
    id,
    name: `Basic Wall: Generic - 200mm ${id}`,
    length: id / 7,
  }));
  const result_path = full.write(path.join(full.root, 'result.json'), JSON.stringify(rows));
  const large = { title: 'Large', result: null, result_truncated: true, result_path };
  writeRunFolders(full, 1, { everyMs: 0, response: () => large });
  await ours.until('It is large');
  await ours.press('l');
  await Promise.all([ours.until('Generic'), ours.press('l')]);
  const [bareAgain = 0, largeKey = 0] = await sideBySide(39, help(bare), help(ours));
  await ours.press('\r');
  const [, scrollKey = 0] = await sideBySide(39, help(bare), () => ours.press('j'));
  const largeMemory = peakMemory(ours.pid);
  await Promise.all([ours.close(), bare.close()]);
  return [
    ['Key to paint, 20,000 runs', fullKey, 'ms', 'empty console', bareKey, 1.5],
    ['Moving the selection, 20,000 runs', moveKey, 'ms', 'a key in the empty console', bareKey, 1.5],
    ['Key to paint, 5 MB result open', largeKey, 'ms', 'empty console', bareAgain, 1.5],
    ['Scrolling a 5 MB result', scrollKey, 'ms', 'a key in the empty console', bareAgain, 1.5],
    ['New record to screen, 20,000 runs', median(arrivals), 'ms', 'goal', 150, 1],
    ['Idle CPU, 20,000 runs', idle, '%', 'goal', 1, 1],
    ['Peak memory, 20,000 runs', memory, 'MB', 'goal', 150, 1],
    ['Peak memory, 5 MB result open', largeMemory, 'MB', 'goal', 150, 1],
  ];
};

const soaking = async (sandbox: Sandbox): Promise<Row> => {
  const window = openWindow(sandbox);
  await window.until('Large');
  const peaks: number[] = [];
  const facts = { owner: '1_1', client: 'bench', tool: 'run_query', access: 'script', method: 'run', mode: 'query' };
  for (let batch = 0; batch < EVENTS / 200; batch++) {
    const shown = window.until(`Soak ${batch}.`);
    for (let index = 0; index < 100; index++) {
      const [id, at] = [`req-${randomBytes(6).toString('hex')}`, Date.now()];
      appendEvent(at, { id, at, event: 'submitted', title: `Soak ${batch}.${index}`, ...facts });
      appendEvent(at, { id, at, event: 'answered', digest: { status: 'ok' } });
    }
    await shown;
    peaks.push(peakMemory(window.pid));
  }
  await window.close();
  return ['Peak memory after 50,000 live events', peaks.at(-1) ?? 0, 'MB', 'after 10,000', peaks[49] ?? 0, 1.1];
};

/** A pseudo-terminal with no emulator behind it, whose own time would be counted. */
const openWindow = (sandbox: Sandbox, words: string[] = [cliPath()]) => {
  const env = { ...sandbox.env, TERM: 'xterm-256color', NODE_ENV: 'production' };
  const child = pty.spawn(process.execPath, words, { cols: 160, rows: 50, cwd: packagePath(), env });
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
    await sleep(40);
    return time(() => Promise.all([until(FRAME_END), child.write(key)]));
  };
  return { pid: child.pid, until, press, close, written: (): number => written };
};

const cpuMs = (pid: number): number => {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
};
