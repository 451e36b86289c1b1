import { readFileSync } from 'node:fs';

/** One row of the table: ours beside its baseline, measured side by side. `limit` is the ratio that ours must not pass. */
export type Figure = {
  feature: string;
  via: 'MCP' | 'CLI' | 'console' | 'pipe' | 'file';
  ours: number;
  unit: 'ms' | 'MB' | 'chars' | '%';
  baseline: number;
  baselineName: string;
  limit?: number;
};

export const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1] ?? Number.NaN;

/** Milliseconds that `work` takes. */
export const time = async (work: () => unknown): Promise<number> => {
  const start = performance.now();
  await work();
  return performance.now() - start;
};

/** The median of each probe. Rounds are interleaved, so that load on the machine hits all alike; the first is dropped. */
export const sideBySide = async (rounds: number, ...probes: (() => Promise<number>)[]): Promise<number[]> => {
  const samples = probes.map((): number[] => []);
  for (let round = 0; round <= rounds; round++) {
    for (const [index, probe] of probes.entries()) {
      const value = await probe();
      if (round > 0) samples[index]?.push(value);
    }
  }
  return samples.map(median);
};

/** Peak resident memory of a live process, in MB. Linux only. */
export const peakMemory = (pid: number): number =>
  Number(readFileSync(`/proc/${pid}/status`, 'utf8').match(/VmHWM:\s+(\d+)/)?.[1]) / 1024;
