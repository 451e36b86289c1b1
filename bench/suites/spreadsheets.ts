import path from 'node:path';
import { buildSync } from 'esbuild';
import { type Figure, sideBySide } from '../measure.ts';

const ROUNDS = 3;
const MEMORY_MB = 500;
const JOBS = { write: 'Writing', read: 'Reading', export: 'Exporting parameters to', import: 'Finding the edits in' };

/** Processor time in a process of its own, apart from making the rows and from any time in Revit. */
export const measure = async (sandbox): Promise<Figure[]> => {
  const outfile = path.join(sandbox.cwd, 'probe.cjs');
  const entryPoints = [path.join(import.meta.dirname, '..', 'peers', 'spreadsheet-probe.ts')];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: 'node',
    mainFields: ['module', 'main'],
    logLevel: 'error',
  });
  const figures: Figure[] = [];
  for (const format of ['xlsx', 'csv']) {
    for (const [job, doing] of Object.entries(JOBS)) {
      let peak = 0;
      const probe = (name: string, rows: number) => async () => {
        const { stdout, stderr } = await sandbox.node([outfile, name, `${rows}.${format}`, String(rows)]).ended;
        if (!stdout) throw new Error(stderr);
        const { ms, mb } = JSON.parse(stdout);
        if (name === job) peak = Math.max(peak, mb);
        return ms;
      };
      const hasLibrary = job === 'write' || job === 'read';
      const probes = [probe(job, 50_000), probe(job, 5_000), ...(hasLibrary ? [probe(`${job}-alone`, 50_000)] : [])];
      const [ours, small, alone] = await sideBySide(ROUNDS, ...probes);
      const row = { feature: `${doing} .${format}, 50,000 rows by 20`, via: 'file', ours, unit: 'ms' } as const;
      figures.push({ ...row, baseline: small, baselineName: '5,000 rows', limit: 12 });
      if (hasLibrary) figures.push({ ...row, baseline: alone, baselineName: 'the library alone', limit: 1.5 });
      figures.push({ ...row, ours: peak, unit: 'MB', baseline: MEMORY_MB, baselineName: 'budget', limit: 1 });
    }
  }
  return figures;
};
