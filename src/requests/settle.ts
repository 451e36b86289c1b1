// Works out from files alone what became of a request whose sender cannot say. Any process may do it, at any time.

import { Failure, type NoAnswer } from '../platform/errors.ts';
import { isAlive } from '../platform/processes.ts';
import { DAY_MS } from '../platform/time.ts';
import { trace, traced } from '../platform/trace.ts';
import { type RunFolder, readRunFolder } from '../records/run-folder.ts';
import { runIndex } from '../records/run-index.ts';
import { readRunResponse } from '../records/run-response.ts';
import { type Entry, isOpen, isUnsettled } from './entry.ts';
import { responseIn } from './framing.ts';
import { journalEntries, readEntry } from './journal.ts';
import { hostMethod, kindOf } from './kinds.ts';
import { Recorder } from './recorder.ts';
import { stageOf } from './recording.ts';
import { readSighting } from './sightings.ts';

// pyRevit deletes records after 14 days, and from then on a missing one means nothing.
const RECORDS_KEPT_MS = 13 * DAY_MS;
// Later hosts report a blocked script 30 s after its timeout.
const HUNG_AFTER_S = 35;
const REPLY_AFTER_RECORD_MS = 3000;
// Allows for a file server whose clock differs from ours.
const AROUND_MS = 10 * 60_000;
const MAX_LOOKED_AT = 1000;

/** The entry as it stands now. What is learned for certain is journaled. */
export const settle = (stored: Entry): Entry => {
  if (!isUnsettled(stored) || !stored.owner) return stored;
  if (isOpen(stored) && isAlive(stored.owner)) return withProgress(stored);

  // The owner may have written more between the caller's reading and its death.
  const recorder = new Recorder((isOpen(stored) && readEntry(stored.id)) || stored);
  const { entry } = recorder;
  if (entry.outcome === 'queued') {
    const message = 'Its sender exited while it waited, so it never ran. Send it again.';
    conclude(recorder, entry.sent ? 'not_run' : 'not_sent', 'client_gone', message);
    return recorder.entry;
  }
  if (entry.outcome === 'running') {
    conclude(recorder, 'unknown', 'client_gone', 'Its sender exited before the answer came, so it may have run.');
  }
  return recorder.entry.outcome === 'unknown' && entry.failure !== 'revit_died'
    ? settleFromRecord(recorder)
    : recorder.entry;
};

/** The record of the latest attempt. Those of earlier attempts prove nothing about it. */
export const recordOf = (entry: Entry, force: boolean = false): RunFolder | undefined => {
  if (!entry.sent || !leavesRecord(entry) || !entry.host?.runsFolder) return undefined;
  const index = runIndex(entry.host.runsFolder);
  try {
    index.refresh({ force });
  } catch (error) {
    if (force) throw error;
    trace('Reading the run records', error);
  }
  const { attempt } = entry.sent;
  const isOwn = (run: Pick<RunFolder, 'requestId' | 'attempt' | 'runId'>): boolean =>
    run.requestId === entry.id && (run.attempt ?? attempt) === attempt && !entry.refusedRuns?.includes(run.runId);
  const row = index.find(entry.id).find(isOwn);
  return row ? readRunFolder(row.folder) : namelessRecords(entry).find(isOwn);
};

export const leavesRecord = (entry: Entry): boolean =>
  kindOf(entry).isRun === true && entry.host?.runsFolder !== undefined;

/** When the host must have started the latest attempt or dropped it. */
export const startDeadline = ({ sent, at }: Entry): number => (sent?.at ?? at) + (sent?.startTimeoutS ?? 30) * 1000;

/** A change that has started may be at the prompt, which has no timeout. Anything else is overdue at some point. */
export const isOverdue = (entry: Entry, waitedMs: number): boolean =>
  !kindOf(entry).changes &&
  waitedMs > ((entry.sent?.startTimeoutS ?? 30) + (entry.timeoutS ?? 300) + HUNG_AFTER_S) * 1000;

/** A record is written just before the reply, so a final one is soon followed by it. */
export const isReplyOverdue = ({ endedAt }: RunFolder): boolean =>
  endedAt !== undefined && Date.now() - endedAt > REPLY_AFTER_RECORD_MS;

/** Journals `not_run` if there is still no record. Only for a caller who knows that the host is done with it. */
export const concludeFromAbsence = (recorder: Recorder, message: string): void => {
  if (Math.abs(Date.now() - recorder.entry.at) > RECORDS_KEPT_MS) return;
  // A folder that cannot be listed proves nothing.
  const isAbsent = traced(
    'Reading the run records',
    () => !recordOf(recorder.entry, true) && isAbsenceTelling(recorder.entry),
  );
  if (isAbsent) conclude(recorder, 'not_run', 'never_started', message);
};

/** Not if the host has shown no sign of keeping records there, or one of that time cannot be read. */
const isAbsenceTelling = (entry: Entry): boolean => {
  const hasRecords = !runIndex(entry.host?.runsFolder ?? '')
    .rows()
    .next().done;
  return hasRecords && namelessRecords(entry).every(({ damaged }) => damaged.length === 0);
};

/** Records from around the attempt that the index knows no request id for, read afresh in case they were unreadable. */
const namelessRecords = ({ host, sent, at }: Entry): RunFolder[] => {
  const sentAt = sent?.at ?? at;
  const records: RunFolder[] = [];
  for (const { startedAt, requestId, folder } of runIndex(host?.runsFolder ?? '').rows()) {
    if (startedAt < sentAt - AROUND_MS) break;
    if (!requestId && startedAt < sentAt + AROUND_MS) records.push(readRunFolder(folder));
  }
  return records;
};

const withProgress = (entry: Entry): Entry => {
  const record = entry.outcome === 'running' ? recordOf(entry) : undefined;
  if (!record) return entry;
  // The owner could not journal its answer. A refusal is left to it, since it may be trying again.
  const response = record.response && isReplyOverdue(record) && responseIn(entry, record.response);
  if (!response || response.status === 'not_run') return asRunning(entry, record);
  const recorder = new Recorder(entry);
  recorder.answer(response, true);
  return recorder.entry;
};

const asRunning = (entry: Entry, record: RunFolder): Entry => {
  const stage = record.state === 'running' ? stageOf(entry) : undefined;
  // pyRevit 7.0 never says that it is at the prompt, but the prompt is all that follows a script which changed something.
  const isAsking = record.state === 'prompt' || (stage === 'ended' && asksSilently(entry));
  return {
    ...entry,
    outcome: 'running',
    failure: undefined,
    endedAt: undefined,
    runId: record.runId,
    runFolder: record.folder,
    waiting: isAsking ? 'keep_discard' : undefined,
    isInScript: stage === 'script',
  };
};

const asksSilently = ({ host }: Entry): boolean =>
  host !== undefined && !host.later && !host.practice && readSighting(host).context?.policy === 'ask';

const settleFromRecord = (recorder: Recorder): Entry => {
  const { entry } = recorder;
  if (!entry.host || !leavesRecord(entry)) return entry;
  // Asked first: a host that was dead before the record was read cannot have added to it.
  const hostLives = isAlive(entry.host.tag);
  const record = recordOf(entry);

  if (!record) {
    if (!hostLives) concludeFromAbsence(recorder, 'Revit exited before it started this run. Send it again.');
  } else if (record.state === 'final' && record.response) {
    const response = responseIn(entry, record.response);
    const { status, error } = readRunResponse(response);
    if (status !== 'not_run') recorder.answer(response, true);
    else
      conclude(recorder, 'not_run', error?.type ?? 'not_run', error?.message ?? 'The host refused it.', record.runId);
  } else if (!hostLives) {
    const when = record.state === 'prompt' ? 'at the Keep/Discard prompt' : 'during the run or at its prompt';
    const message = `Revit exited ${when}. It is not safe to assume that the change was kept, nor that it was not: check the model.`;
    conclude(recorder, 'unknown', 'revit_died', message, record.runId);
  } else if (record.state === 'damaged' && record.damaged.length > 0) {
    return { ...entry, runId: record.runId, runFolder: record.folder, failure: 'damaged_record' };
  } else if (entry.failure !== 'run_hung' && !isOverdue(entry, Date.now() - (entry.sent?.at ?? entry.at))) {
    if (!hasHostMovedOn(entry, record)) return asRunning(entry, record);
    // The final record may have come between the two readings.
    if (recordOf(entry)?.state === 'final') return settleFromRecord(recorder);
    return { ...entry, runId: record.runId, runFolder: record.folder, failure: 'record_lost' };
  }
  return recorder.entry;
};

/** Revit does one thing at a time, so once it has answered something that was sent after this run began, this run is over. */
const hasHostMovedOn = ({ id, host, sent }: Entry, { startedAt }: RunFolder): boolean => {
  const began = Math.max(sent?.at ?? 0, startedAt);
  let looked = 0;
  for (const other of journalEntries()) {
    const isLater = other.id !== id && (other.sent?.at ?? 0) > began && other.host?.tag === host?.tag;
    if (isLater && other.outcome === 'answered' && hostMethod(other.method).mainThread) return true;
    if (other.at < (sent?.at ?? 0) - AROUND_MS || ++looked > MAX_LOOKED_AT) return false;
  }
  return false;
};

const conclude = (recorder: Recorder, outcome: NoAnswer, type: string, message: string, runId?: string): void =>
  recorder.fail(new Failure(type, message, { outcome, run_id: runId }));
