// Anybody may withdraw a request that waits, by leaving a mark. Its sender looks for the mark after it has journaled an
// attempt and before the first byte, so a request that still waits once the mark is there will never be sent.
import { existsSync } from 'node:fs';
import { Failure } from '../platform/errors.ts';
import { placeMark, removeFile } from '../platform/files.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { traced } from '../platform/trace.ts';
import { type Entry, isOpen } from './entry.ts';
import { readEntry } from './journal.ts';
import { kindOf } from './kinds.ts';
import { removeFromQueue } from './queue.ts';
import { Recorder } from './recorder.ts';
import { settle } from './settle.ts';

export const CANCEL_WORDS = {
  withdrawn: 'Withdrawn. It never ran.',
  not_stoppable: 'It has been sent, and no host can stop a run that has started. It will not be tried again.',
  stopping: 'The batch stops after the models that are open, which cannot be stopped. It can be resumed.',
  ended: 'It had already ended.',
};

export const isCancelRequested = (requestId: string): boolean => existsSync(markOf(requestId));

/** Only its sender may, since one that is suspended has yet to see it. */
export const clearCancelRequest = (requestId: string): void =>
  traced('Clearing a cancellation', () => removeFile(markOf(requestId)));

/** By its own caller, or by a person through `cancelRequest`. */
export const cancelled = (wasAttempted: boolean, by: 'caller' | 'person'): Failure =>
  new Failure(
    'cancelled',
    by === 'person' ? 'A person cancelled it before it ran.' : 'It was cancelled before it ran.',
    {
      outcome: wasAttempted ? 'not_run' : 'not_sent',
      cancelled_by: by,
    },
  );

/** Withdraws a request that waits, whether or not its sender responds, and reports what really happened. */
export const cancelRequest = (given: Entry): keyof typeof CANCEL_WORDS => {
  if (!isOpen(given)) return 'ended';
  if (!given.owner) return 'not_stoppable';
  placeMark(markOf(given.id));
  const entry = settle(readEntry(given.id) ?? given);
  if (entry.outcome === 'queued') {
    new Recorder(entry).fail(cancelled(entry.sent !== undefined, 'person'));
    if (entry.host) removeFromQueue(entry.host, entry.id);
    return 'withdrawn';
  }
  if (entry.outcome === 'not_sent' || entry.outcome === 'not_run') return 'withdrawn';
  return entry.outcome === 'running' && kindOf(entry).name === 'batch' ? 'stopping' : 'not_stoppable';
};

const markOf = (requestId: string): string => storePath(STORES.cancellations, `cancel-${requestId}`);
