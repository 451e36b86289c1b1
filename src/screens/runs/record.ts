import { existsSync } from 'node:fs';
import path from 'node:path';
import { Failure } from '../../platform/errors.ts';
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

export const isCapture = ({ method, outcome }: Entry): boolean =>
  method.startsWith('capture') && outcome === 'answered';

/** The path comes from a record, so nothing but a picture is ever read, or handed to the system. */
export const pictureFile = ({ details }: RunRecord): string => {
  const file = String(details.response?.path ?? 'a path that is no longer kept');
  if (path.isAbsolute(file) && /\.(png|jpe?g)$/i.test(file) && existsSync(file)) return file;
  throw new Failure('no_capture', `There is no picture at ${file}. Captures are deleted after a while.`);
};
