// Finds the runs that changed an element without opening them. Beside each day's model data, one line for each run
// that may be in the model: its id and those of its elements, between spaces.
import { appendFileSync, readFileSync } from 'node:fs';
import type { ElementId } from '../changes/record.ts';
import { ifPresent, withFolder } from '../platform/files.ts';
import { namesIn, STORES, storePath } from '../platform/stores.ts';
import type { RunResponse } from '../records/run-response.ts';
import { changeRecordOf } from './change-record.ts';
import type { Entry } from './entry.ts';
import { dayOf } from './journal.ts';
import { kindOf } from './kinds.ts';
import { mayHaveChangedModel } from './verdict.ts';

const NEWLINE = 10;

const indexFile = (day: string): string => storePath(STORES.modelData, day, 'elements.txt');

export const mayBeInModel = (entry: Entry): boolean =>
  mayHaveChangedModel(entry) || (entry.outcome === 'unknown' && kindOf(entry).changes === true);

export const indexElements = (entry: Entry, run: RunResponse): void => {
  const ids = changeRecordOf(entry, run)?.elements.map(({ id }) => id);
  if (!ids?.length) return;
  const file = indexFile(dayOf(entry.at));
  withFolder(file, () => appendFileSync(file, `\n${entry.id} ${ids.join(' ')} `, { mode: 0o600 }));
};

/** Newest first, each once. */
export function* runsChanging(element: ElementId): Generator<{ requestId: string; day: string }> {
  const [wanted, seen] = [` ${element} `, new Set<string>()];
  for (const day of namesIn(STORES.modelData).sort().reverse()) {
    const lines = ifPresent(() => readFileSync(indexFile(day))) ?? Buffer.alloc(0);
    for (let at = lines.lastIndexOf(wanted); at > 0; ) {
      const start = lines.lastIndexOf(NEWLINE, at) + 1;
      const requestId = lines.toString('latin1', start, lines.indexOf(' ', start));
      if (!seen.has(requestId)) yield { requestId, day };
      seen.add(requestId);
      at = start > 1 ? lines.lastIndexOf(wanted, start - 1) : -1;
    }
  }
}

/** An id as people paste it from Revit, or undefined. */
export const parseElementId = (text: string): ElementId | undefined => {
  const digits = text.trim().match(/^(?:id\W*)?#?\[?(-?\d{1,19})\]?[,;]?$/i)?.[1];
  if (digits === undefined) return undefined;
  return Number.isSafeInteger(Number(digits)) ? Number(digits) : BigInt(digits);
};
