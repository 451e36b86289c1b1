// One element's values over time.

import type { ChangedElement, ElementId } from '../changes/record.ts';
import { readStored } from '../changes/stored.ts';
import { groupBy } from '../platform/group-by.ts';
import { traced } from '../platform/trace.ts';
import { readRunResponse } from '../records/run-response.ts';
import { redact } from '../settings/redact.ts';
import { changeRecordOf } from './change-record.ts';
import { runsChanging } from './element-index.ts';
import type { Entry } from './entry.ts';
import { type Filter, matchesFilter } from './filter.ts';
import { readEntries } from './journal.ts';
import { recordedOf } from './recorded.ts';
import { recordFile } from './recording.ts';
import { settle } from './settle.ts';

/** Redacted, but for `entry`. `document` is its path, or the title of one that was never saved. */
export type ElementChange = { entry: Entry; document: string; element: ChangedElement };

export const ELEMENT_SCOPE =
  "Only changes that pyrevit-tui sent are searched, for as long as their data is kept: not edits by hand, nor other programs'.";

/** Newest first. The same id is another element in another model, so group them with `byDocument`. */
export const historyOfElement = (id: ElementId, filter: Filter, limit: number): ElementChange[] => {
  const found: ElementChange[] = [];
  for (const { day, ids } of inBatches(runsChanging(id), limit)) {
    for (const stored of readEntries(day, ids)) {
      if (filter.maxAgeMs !== undefined && Date.now() - stored.at > filter.maxAgeMs) return found;
      const change = changeIn(settle(stored), id);
      const isWanted = change && matchesFilter({ ...change.entry, document: change.document }, filter);
      if (isWanted && found.push(change) >= limit) return found;
    }
  }
  return found;
};

export const byDocument = (changes: ElementChange[]): [document: string, changes: ElementChange[]][] => [
  ...groupBy(changes, ({ document, entry }) => `${document}${entry.practice ? ' (practice host)' : ''}`),
];

/** Each is of one day, and larger than the last: mostly the first is enough, and each costs a pass over the journal. */
function* inBatches(
  runs: Iterable<{ requestId: string; day: string }>,
  size: number,
): Generator<{ day: string; ids: string[] }> {
  let [batch, most] = [{ day: '', ids: [] as string[] }, size];
  for (const { requestId, day } of runs) {
    if (batch.ids.length > 0 && (day !== batch.day || batch.ids.length >= most)) {
      yield batch;
      [batch, most] = [{ day, ids: [] }, most * 4];
    }
    batch.day = day;
    batch.ids.push(requestId);
  }
  if (batch.ids.length > 0) yield batch;
}

const changeIn = (entry: Entry, id: ElementId): ElementChange | undefined => {
  const stored = traced('Reading a change record', () => readStored(recordFile(entry), id));
  const record = stored?.elements.length
    ? stored
    : changeRecordOf(entry, readRunResponse(recordedOf(entry).response ?? {}));
  const element = record?.elements.find((each) => each.id === id);
  const named = record?.document ?? entry.document ?? 'a model that was not recorded';
  const document = typeof named === 'string' ? named : named.path || named.title;
  return element && { entry, ...redact({ document, element }) };
};
