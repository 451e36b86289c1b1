// Time inside the engine, beside the plain script that pyRevit's own server would send. Needs real IronPython, named
// by IRONPYTHON as for `npm run test:ironpython`, and has no rows without it.
import path from 'node:path';
import { framedHost, ironPythons } from '../../test/frame/support.ts';
import type { Sandbox } from '../../test/support/sandbox.ts';
import { type Figure, sideBySide } from '../measure.ts';

const LOOP = 'total = 0\nfor n in range(200000):\n    total += n % 7\nresult = total\n';
const IMPORTING =
  'from collections import Counter\nresult = Counter(each.Title for each in app.Documents if not each.IsLinked)\n';
const ROWS =
  'result = [{"id": n, "name": "Door %d" % n, "level": "Level 1", "width": n * 0.25} for n in range(5000)]\n';
const RUNNERS = { R: 'runner 7.0', K: 'later runner' };
const document = { title: 'Clinic', path: 'D:\\Jobs\\Clinic.rvt' };

export const measure = async (sandbox: Sandbox): Promise<Figure[]> => {
  const [file, earlier_file] = ['state', 'earlier'].map((name) => path.join(sandbox.root, name));
  const features = {
    session: { name: 's', file, earlier_file, max_bytes: 1000, keep: true },
    record: { file: `${file}.changes`, output_file: '', timeout_s: 300, is_thorough: true },
  };
  const cases = [
    { what: 'A one-line query', script: 'result = doc.Title\n', limit: 2 },
    { what: 'A query that imports', script: IMPORTING },
    { what: 'A 200,000-step loop', script: LOOP, limit: 1.1 },
    {
      what: 'A 200,000-step loop with `state` and a diff',
      script: LOOP,
      limit: 1.1,
      more: { mode: 'dry_run', features },
    },
    { what: 'A 5,000-row result', script: ROWS, limit: 0.5 },
  ];
  const figures: Figure[] = [];
  for (const { name, python } of ironPythons(process.env.VITEST_IRONPYTHON)) {
    for (const [generation, runner] of Object.entries(RUNNERS)) {
      const host = await framedHost(sandbox, { generation, python });
      for (const { what, script, limit, more } of cases) {
        // Short runs vary the most, and under 7.0's tracing the long ones take seconds.
        const rounds = generation === 'R' && (script === LOOP || script === ROWS) ? 7 : 41;
        const timeOf = (run: () => Promise<{ status: string }>) => async (): Promise<number> => {
          const response = await run();
          if (response.status !== 'ok') throw new Error(JSON.stringify(response));
          return host.events('finished').at(-1).script_ms;
        };
        const [ours = 0, baseline = 0] = await sideBySide(
          rounds,
          timeOf(() => host.run(script, { document, ...more })),
          timeOf(() => host.plain(script)),
        );
        const feature = `${what}, inside ${name} with the ${runner}`;
        figures.push({ feature, via: 'pipe', ours, unit: 'ms', baseline, baselineName: 'the plain script', limit });
      }
      await host.stop();
    }
  }
  return figures;
};
