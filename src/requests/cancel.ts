// A request belongs to the process that submitted it. Others can only ask, by leaving a file, that it be withdrawn.
import { existsSync } from 'node:fs';
import { writeAtomic } from '../platform/atomic.ts';
import { removeFile, waitInFolder } from '../platform/files.ts';
import { homePath } from '../platform/paths.ts';
import { type Entry, isOpen } from './entry.ts';
import { journalFolder, readEntry } from './journal.ts';
import { settle } from './settle.ts';

const OWNER_PATIENCE_MS = 15_000;

export const CANCEL_WORDS = {
  withdrawn: 'Withdrawn. It never ran.',
  not_stoppable: 'It has been sent, and no host can stop a run that has started. It will not be tried again.',
  stopping: 'The batch stops after the models that are open, which cannot be stopped. It can be resumed.',
  ended: 'It had already ended.',
  asked: 'Its sender has not reacted yet, but will not send it.',
};

export const isCancelRequested = (requestId: string): boolean => existsSync(markOf(requestId));

export const clearCancelRequest = (requestId: string): void => removeFile(markOf(requestId));

/** Withdraws a request that waits, and reports what really happened. */
export const cancelRequest = async (entry: Entry): Promise<keyof typeof CANCEL_WORDS> => {
  if (!isOpen(entry)) return 'ended';
  if (!entry.owner) return 'not_stoppable';
  writeAtomic(markOf(entry.id), '', { fsync: false });
  const signal = AbortSignal.timeout(OWNER_PATIENCE_MS);
  const afterwards = (): Entry | undefined => {
    const current = settle(readEntry(entry.id) ?? entry);
    return current.outcome === 'queued' && !signal.aborted ? undefined : current;
  };
  const { outcome } = await waitInFolder(journalFolder(), afterwards);
  if (outcome === 'queued') return 'asked';
  if (outcome === 'running' && entry.method === 'batch') return 'stopping';
  if (outcome !== 'running') clearCancelRequest(entry.id);
  return outcome === 'not_sent' || outcome === 'not_run' ? 'withdrawn' : 'not_stoppable';
};

const markOf = (requestId: string): string => homePath('queue', `cancel-${requestId}`);
