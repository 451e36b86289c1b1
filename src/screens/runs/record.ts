import { type RunResponse, readRunResponse } from '../../records/run-response.ts';
import { type Details, detailsOf } from '../../requests/details.ts';
import type { Entry } from '../../requests/entry.ts';

export type RunRecord = { details: Details; run: RunResponse };

const KEPT = 4;
const recent = new Map<Entry, Promise<RunRecord>>();

/** All that is known of an entry. The last few are kept, for going between tabs and neighbours. */
export const recordOf = (entry: Entry): Promise<RunRecord> => {
  const record =
    recent.get(entry) ??
    detailsOf(entry).then((details) => ({ details, run: readRunResponse(details.response ?? {}) }));
  recent.delete(entry);
  recent.set(entry, record);
  for (const old of recent.keys()) if (recent.size > KEPT) recent.delete(old);
  return record;
};
