import { setTimeout as sleep } from 'node:timers/promises';
import { exchange } from '../pipe/exchange.ts';
import { discoverHosts } from '../pipe/instances.ts';
import { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { trace } from '../platform/trace.ts';
import { readRunFolder } from '../records/run-folder.ts';
import { rowOf } from '../records/run-index.ts';
import { type Entry, isOpen } from './entry.ts';
import { foreignEntry } from './history.ts';
import { readEntry } from './journal.ts';
import { readModelData } from './model-data.ts';
import { isPaused } from './pause.ts';
import { joinQueue } from './queue.ts';
import { recordedOf } from './recorded.ts';
import { Recorder } from './recorder.ts';
import { concludeFromAbsence, leavesRecord, settle, startDeadline } from './settle.ts';
import { verdictOf } from './verdict.ts';

const START_SLACK_MS = 1000;
const MAX_POLL_MS = 200;
const PROBE_PATIENCE_MS = 3000;

/** Waits until a request has ended, or nothing more can be learned of it, or the wait is over. */
export const collect = async (
  start: Entry,
  { waitMs = Number.POSITIVE_INFINITY, signal }: { waitMs?: number; signal?: AbortSignal } = {},
): Promise<Entry> => {
  const deadline = performance.now() + waitMs;
  for (let delay = 5; ; delay = Math.min(delay * 2, MAX_POLL_MS)) {
    const entry = start.owner ? settle(readEntry(start.id) ?? start) : await reread(start);
    // The bound keeps a clock that was set back from prolonging the wait.
    const untilStart = startDeadline(entry) + START_SLACK_MS - Date.now();
    const mayStillStart = isLost(entry) && untilStart > 0 && Date.now() >= (entry.sent?.at ?? 0);
    if (!isOpen(entry) && !mayStillStart) return isLost(entry) && untilStart <= 0 ? proveNeverStarted(entry) : entry;
    if (signal?.aborted || performance.now() >= deadline) return entry;
    await sleep(delay);
  }
};

/** The response of a request that was answered, while it is kept. */
export const responseOf = (entry: Entry): JsonObject | undefined =>
  entry.outcome === 'answered' ? recordedOf(entry).response : undefined;

const reread = async (entry: Entry): Promise<Entry> =>
  isOpen(entry) && entry.runFolder ? foreignEntry(rowOf(readRunFolder(entry.runFolder)), await discoverHosts()) : entry;

/** Why a request has no response. */
export const failureOf = (entry: Entry): Failure => {
  const { error: type, message, ...details } = readModelData(entry).error ?? {};
  const verdict = verdictOf(entry);
  const outcome = entry.outcome === 'not_sent' || entry.outcome === 'not_run' ? entry.outcome : 'unknown';
  const cause = (type === entry.failure && message) || verdict.sentence;
  const advice = verdict.safeToResend ? '' : ` Do not send it again: look up ${entry.id} with get_run or agent show.`;
  return new Failure(entry.failure ?? 'no_answer', cause + advice, {
    ...details,
    outcome,
    request_id: entry.id,
    run_id: entry.runId,
    safe_to_resend: verdict.safeToResend,
  });
};

/** Sent, and neither an answer nor a record has been seen. */
const isLost = (entry: Entry): boolean => entry.outcome === 'unknown' && leavesRecord(entry) && !entry.runId;

/**
 * A missing record alone proves nothing. But the host runs one thing at a time, so if it answers a later request after
 * the run's start timeout, and there is still no record, the run was dropped. Later hosts may hold a run at a question
 * before it has a folder, and a silent host has broken its contract, so nothing is concluded for those.
 */
const proveNeverStarted = async (entry: Entry): Promise<Entry> => {
  const host = (await discoverHosts()).find(({ tag }) => tag === entry.host?.tag);
  if (!host || host.later || entry.failure === 'no_answer' || isPaused()) return entry;
  const recorder = new Recorder(entry);
  const id = recorder.announceCheck();
  try {
    const place = joinQueue(host, id);
    try {
      await place.turn({ signal: AbortSignal.timeout(PROBE_PATIENCE_MS) });
      const params = { keep_changes: true, start_timeout_s: 1 };
      await exchange(host, { id, method: 'get_context', params }, { giveUp: (waited) => waited > PROBE_PATIENCE_MS });
    } finally {
      place.leave();
    }
  } catch (error) {
    trace('Asking whether a lost request started', error);
    return settle(entry);
  }
  concludeFromAbsence(recorder, 'The connection broke and Revit never started it. Send it again.');
  return settle(recorder.entry);
};
