import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { packagePath } from '../../src/platform/paths.ts';
import { appendEvent } from '../../src/requests/journal.ts';
import { createSandbox, type Sandbox } from '../../test/support/sandbox.ts';
import { writeRunFolders } from '../../test/support/scripted-host.ts';
import { type Figure, median, peakMemory, sideBySide, time } from '../measure.ts';
import { openWindow } from '../window.ts';

const RUNS = 20_000;
const EVENTS = 50_000;
const IDLE_MS = 10_000;
const INK_FRAME = packagePath('bench', 'peers', 'ink-frame.mjs');
const ROUNDS = 21;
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
const cpuMs = (pid: number): number => {
  const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' ') ?? [];
  return (Number(fields[11]) + Number(fields[12])) * 10;
};
