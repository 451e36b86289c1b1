// What a run changed: from the frame's record, or failing that from what its host reported.

import { differencesFrom } from '../changes/preview.ts';
import { asDiff, type ChangeRecord } from '../changes/record.ts';
import { reportedChanges } from '../changes/reported.ts';
import { planRevert } from '../changes/revert-plan.ts';
import { readStored } from '../changes/stored.ts';
import { isJsonObject, type JsonObject } from '../platform/json.ts';
import { count } from '../platform/text.ts';
import { trace, traced } from '../platform/trace.ts';
import type { RunResponse } from '../records/run-response.ts';
import { type Entry, isOpen } from './entry.ts';
import { kindOf } from './kinds.ts';
import { recordFile } from './recording.ts';
import { mayHaveChangedModel } from './verdict.ts';

/** Not redacted. It is there as soon as the script has ended, before `run` is. Undefined when nothing is known to have changed. */
export const changeRecordOf = (entry: Entry, run?: RunResponse): ChangeRecord | undefined => {
  const kind = kindOf(entry);
  if (!kind.isRun) return undefined;
  let damage: string | undefined;
  try {
    const record = entry.framed && kind.name !== 'query' ? readStored(recordFile(entry)) : undefined;
    // The host's word counts for more than a record that saw nothing.
    if (record)
      return record.total > 0 ? withPreview(withHostsCount(record, run)) : ((run && reportedChanges(run)) ?? record);
  } catch (error) {
    // The frame may still be writing it.
    if (isOpen(entry)) return undefined;
    trace('Reading a change record', error);
    damage = `Its record, ${recordFile(entry)}, is damaged.`;
  }
  const reported = run && reportedChanges(run);
  return damage ? { total: 0, elements: [], unavailable: damage, ...reported, note: reported && damage } : reported;
};

/** A dry run that asked for a diff has only an empty one in its answer, since the record is a file. */
export const withDiffFilled = (response: JsonObject, record: ChangeRecord | undefined): JsonObject => {
  const { extras } = response;
  if (!isJsonObject(extras) || !isJsonObject(extras.diff) || extras.diff.elements) return response;
  const unavailable = extras.record_note ?? 'Its record is no longer kept.';
  return {
    ...response,
    extras: { ...extras, diff: record ? asDiff(record) : { total: 0, elements: [], unavailable } },
  };
};

/** A rollback did not hold, or may not have, and the record has something to put back. */
export const offersRevert = (entry: Entry, record: ChangeRecord | undefined): boolean =>
  entry.digest?.decision !== 'committed' &&
  !entry.revertedBy &&
  mayHaveChangedModel(entry) &&
  record?.document !== undefined &&
  planRevert(record, true).steps.length > 0;

const withHostsCount = (record: ChangeRecord, run: RunResponse | undefined): ChangeRecord => {
  const { added_count = 0, modified_count = 0, deleted_count = 0 } = run?.changes ?? {};
  const counted = added_count + modified_count + deleted_count;
  if (counted <= record.total) return record;
  const note = `Revit counted ${count(counted, 'changed element')}, and the record ${record.total}.`;
  return { ...record, note: [record.note, note].filter(Boolean).join(' ') };
};

const withPreview = (record: ChangeRecord): ChangeRecord => {
  const { preview } = record;
  const previewed =
    preview && traced('Reading a preview', () => readStored(recordFile({ id: preview.request_id, at: preview.at })));
  if (!preview || !previewed || record.has_failed) return { ...record, preview: undefined };
  return { ...record, preview: { ...preview, differences: differencesFrom(previewed, record) } };
};
