import { existsSync } from 'node:fs';
import { writeAtomic } from '../platform/atomic.ts';
import { readIfPresent } from '../platform/files.ts';
import { pruneStore, STORES, storePath } from '../platform/stores.ts';
import { DAY_MS } from '../platform/time.ts';
import { traced } from '../platform/trace.ts';
import { readSettings } from '../settings/own.ts';

const LOOK_EVERY_MS = 3_600_000;
const CLOCK_JUMP_MS = 366 * DAY_MS;

let lookedAt = Number.NEGATIVE_INFINITY;

/** Deletes what has outlived its setting, at most once a day between all our processes. Never touches Revit's records. */
export const pruneIfDue = (): void => {
  if (performance.now() - lookedAt < LOOK_EVERY_MS) return;
  lookedAt = performance.now();
  traced('Clean-up', () => {
    const stampFile = storePath(STORES.journal, 'pruned');
    const sinceLast = Date.now() - Number(readIfPresent(stampFile));
    if (Math.abs(sinceLast) < DAY_MS) return;
    // A leap of over a year is more likely a wrong clock than a long absence, so it has to last a day to count.
    if (!(sinceLast > CLOCK_JUMP_MS)) {
      const { data_days: data, verdict_days: verdicts } = readSettings();
      for (const store of Object.values(STORES)) pruneStore(store, { data, verdicts });
    }
    // Last, since on a full disk it is the deleting that makes room for it.
    if (existsSync(storePath(STORES.journal))) writeAtomic(stampFile, String(Date.now()), { fsync: false });
  });
};
