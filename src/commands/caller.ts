import { isClosedOutput } from '../platform/errors.ts';
import { Delivery } from '../requests/delivery.ts';
import { describeState } from '../requests/details.ts';
import type { Caller } from '../requests/job.ts';
import { readEntry } from '../requests/journal.ts';
import { settle } from '../requests/settle.ts';
import { atTerminal } from './input.ts';
import { EXIT, tell } from './output.ts';

// A script that is run from a shell should not hang unseen for the ten minutes that an agent may wait.
const PAUSE_LIMIT_MS = 20_000;
const LOOK_EVERY_MS = 1000;

/**
 * Runs `work` as the command line's call of `tool`. While it waits, stderr says what for. Ctrl+C withdraws the request
 * if it has not been sent, and exits with the code that says so.
 */
export const asCommandLine = async <T>(tool: string, work: (caller: Caller) => Promise<T>): Promise<T> => {
  const withdrawal = new AbortController();
  const delivery = new Delivery();
  let requestId = '';
  let told = '';
  const report = (): void => {
    const entry = requestId && readEntry(requestId);
    // At a terminal the question is on screen, and this would print over it.
    if (entry && entry.waiting === 'approval' && atTerminal()) return;
    const state = entry ? `${requestId}: ${describeState(settle(entry))}` : told;
    if (state !== told) tell(state);
    told = state;
  };
  const interrupt = (): void => {
    const entry = requestId && readEntry(requestId);
    if (!entry || entry.outcome === 'queued') {
      withdrawal.abort();
      return;
    }
    tell(`${requestId} was sent and cannot be stopped. See how it ends with: pyrevit-tui agent show ${requestId}`);
    process.exit(EXIT.unknown);
  };
  const onSubmit = (id: string): void => {
    requestId = id;
  };

  const timer = setInterval(report, LOOK_EVERY_MS);
  process.once('SIGINT', interrupt);
  try {
    const { signal } = withdrawal;
    const value = await work({ client: 'cli', tool, signal, delivery, onSubmit, pauseLimitMs: PAUSE_LIMIT_MS });
    // Only once all that was printed has left this process.
    process.once('beforeExit', () => delivery.confirm());
    if (requestId) process.stdout.prependOnceListener('error', (error) => reportUnprinted(requestId, error));
    return value;
  } finally {
    clearInterval(timer);
    process.off('SIGINT', interrupt);
  }
};

const reportUnprinted = (requestId: string, error: Error): void => {
  if (isClosedOutput(error)) return;
  tell(
    `${requestId} was answered, but that could not be printed (${error.message}). See: pyrevit-tui agent show ${requestId}`,
  );
  process.exit(EXIT.unknown);
};
