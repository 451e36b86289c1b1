import { rmSync, statSync } from 'node:fs';
import path from 'node:path';
import { pruneBackups } from '../clients/backups.ts';
import { writeAtomic } from '../platform/atomic.ts';
import { listFolder, readIfPresent } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { isAlive } from '../platform/processes.ts';
import { DAY_MS } from '../platform/time.ts';
import { readSettings } from '../settings/own.ts';
import { journalFolder } from './journal.ts';
import { modelDataFolder } from './model-data.ts';
import { repeatsFolder } from './repeats.ts';

const LOOK_EVERY_MS = 3_600_000;
const CLOCK_JUMP_MS = 366 * DAY_MS;

let lookedAt = Number.NEGATIVE_INFINITY;

/** Deletes what has outlived its setting, at most once a day between all our processes. Never touches a host's records. */
export const pruneIfDue = (): void => {
  if (performance.now() - lookedAt < LOOK_EVERY_MS) return;
  lookedAt = performance.now();
  try {
    const stampFile = path.join(journalFolder(), 'pruned');
    const sinceLast = Date.now() - Number(readIfPresent(stampFile));
    if (Math.abs(sinceLast) < DAY_MS || listFolder(journalFolder()).length === 0) return;
    writeAtomic(stampFile, String(Date.now()), { fsync: false });
    // A leap of over a year is more likely a wrong clock than a long absence, so it has to last a day to count.
    if (!(sinceLast > CLOCK_JUMP_MS)) prune();
  } catch {
    // Housekeeping must not fail a request. Tomorrow's pass tries again.
  }
};

const prune = (): void => {
  const { data_days, verdict_days } = readSettings();
  const isPast = (days: number, time: number): boolean => Date.now() - time > days * DAY_MS;
  const endOfDay = (name: string): number => Date.parse(name.slice(0, 10)) + DAY_MS;
  const isOfDeadProcess = (name: string): boolean => /^\d+_\d+/.test(name) && !isAlive(name.replace(/[^\d_].*/, ''));

  removeWhere(modelDataFolder(), (name) => isPast(Math.min(data_days, verdict_days), endOfDay(name)));
  removeWhere(journalFolder(), (name) => name.endsWith('.jsonl') && isPast(verdict_days, endOfDay(name)));
  pruneBackups();
  // A batch that is under way keeps writing to its ledger.
  const lastWrite = (folder: string): number =>
    Math.max(...['', ...listFolder(folder)].map((name) => statSync(path.join(folder, name)).mtimeMs));
  removeWhere(homePath('batches', 'v1'), (_, folder) => isPast(Math.max(1, data_days), lastWrite(folder)));
  removeWhere(homePath('sessions'), (_, file) => isPast(1, statSync(file).mtimeMs));
  removeWhere(homePath('progress'), (_, file) => isPast(Math.max(1, data_days), statSync(file).mtimeMs));
  removeWhere(repeatsFolder(), (_, file) => isPast(14, statSync(file).mtimeMs));
  removeWhere(homePath('hosts'), isOfDeadProcess);
  removeWhere(homePath('locks'), isOfDeadProcess);
  removeWhere(
    homePath('queue'),
    (name, file) => isOfDeadProcess(name) || (name.startsWith('cancel-') && isPast(1, statSync(file).mtimeMs)),
  );
  removeWhere(homePath('cache'), (name, file) => name.includes('.v8') && isPast(30, statSync(file).mtimeMs));
};

const removeWhere = (folder: string, isDue: (name: string, file: string) => boolean): void => {
  for (const name of listFolder(folder)) {
    const file = path.join(folder, name);
    try {
      if (isDue(name, file)) rmSync(file, { recursive: true, force: true, maxRetries: 2 });
    } catch {
      // One file that is held, as Excel holds a CSV, must not keep the rest.
    }
  }
};
