// The short form runs with the other tests. VITEST_FAULT_CHANGES=5000 runs the full one: 20,000 over four generations.
import { spawnSync } from 'node:child_process';
import path from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { packagePath } from '../../src/platform/paths.ts';
import { generations } from '../support/scripted-host.ts';

const CHANGES = Number(process.env.VITEST_FAULT_CHANGES ?? 60);
const SEED = process.env.VITEST_FAULT_SEED ?? '2027';
// In a pid namespace of its own, a restarted host can be given the pid of the one before it.
const UNSHARE = ['/usr/bin/unshare', '--map-root-user', '--pid', '--fork', '--kill-child', '--mount-proc'];
const isolation = spawnSync(UNSHARE[0], [...UNSHARE.slice(1), '/bin/true']).status === 0 ? UNSHARE : [];

test.skipIf(process.platform === 'win32').each(generations)(
  `on %s, each of ${CHANGES} changes is committed once, in its own model, with a true verdict`,
  async (generation) => {
    const driver = [process.execPath, '--import=tsx', path.join(import.meta.dirname, 'faults', 'run.ts')];
    const [program, ...args] = [...isolation, ...driver, generation, String(CHANGES), SEED];
    const report = JSON.parse((await execa(program, args, { cwd: packagePath() })).stdout);
    console.info(generation, JSON.stringify(report));
    expect(report).toMatchObject({ twice: [], lost: [], wrongModel: [], falseVerdicts: [], changes: CHANGES });
    // A crash leaves the run under way unknown. Later hosts add those dropped before they had a record: 1.2% of sends.
    const dropped = generation === 'R' || generation === 'S' ? 0 : 4 + CHANGES * 0.025;
    expect(report.unknown).toBeLessThanOrEqual(3 * report.restarts + dropped);
    for (const fault of ['timeouts', 'joins', 'restarts', ...(generation === 'K' ? [] : ['switches'])])
      expect(report[fault], fault).toBeGreaterThan(0);
  },
  120_000 + CHANGES * 2000,
);
