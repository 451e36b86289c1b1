import { appendFileSync } from 'node:fs';
import { errorMessage } from './errors.ts';
import { withFolder } from './files.ts';
import { STORES, storePath } from './stores.ts';

// Work that is polled fails the same way many times a second.
const REPEAT_AFTER_MS = 60_000;
const tracedAt = new Map<string, number>();

export const traceFile = (): string => storePath(STORES.traces, `${new Date().toISOString().slice(0, 10)}.log`);

/** For a failure that must not stop the work around it. `doctor` points to the file. */
export const trace = (doing: string, error: unknown): void => {
  if (performance.now() - (tracedAt.get(doing) ?? Number.NEGATIVE_INFINITY) < REPEAT_AFTER_MS) return;
  tracedAt.set(doing, performance.now());
  const line = `${doing} failed: ${errorMessage(error).replace(/\s+/g, ' ')}\n`;
  try {
    const file = traceFile();
    withFolder(file, () => appendFileSync(file, `${new Date().toISOString()} pid ${process.pid}: ${line}`));
  } catch {
    // On a terminal it would tear the console's frame.
    if (!process.stderr.isTTY) process.stderr.write(`pyrevit-tui: ${line}`);
  }
};

/** Runs `work`, and traces its failure instead of throwing it. */
export const traced = <T>(doing: string, work: () => T): T | undefined => {
  try {
    return work();
  } catch (error) {
    trace(doing, error);
    return undefined;
  }
};
