// A first-come, first-served line across processes: Lamport's bakery algorithm on empty files. A ticket is named
// `<number>.<owner>.<label>`, and number 0 marks a process that is still choosing its own. A ticket is lost when its
// owner is dead, never by age, and nobody takes over another's file, so there is no stale-lock race.
import { once } from 'node:events';
import { renameSync } from 'node:fs';
import path from 'node:path';
import { retryWhileHeld } from './atomic.ts';
import { Failure } from './errors.ts';
import { listFolder, removeFile, waitInFolder } from './files.ts';
import { homePath } from './paths.ts';
import { isAlive, ownTag } from './processes.ts';
import { discard, placeFile, withdrawFile } from './ticket-files.ts';

export type Ticket = { number: number; owner: string; label: string; name: string };

export type Place = {
  /** Resolves when every earlier ticket is gone. */
  turn: (options?: { signal?: AbortSignal; onWait?: (ahead: Ticket[]) => void }) => Promise<void>;
  leave: () => void;
};

/** Per folder: settles when every place that this process has taken there so far is left. */
const lastOwn = new Map<string, Promise<unknown>>();

/** Takes a place in the line kept in `folder`. `label` must be unique in this process and fit for a file name. */
export const joinLine = (folder: string, label: string): Place => {
  const fileOf = (number: number): string => path.join(folder, `${number}.${ownTag()}.${label}`);
  const mark = fileOf(0);
  placeFile(mark);
  let file: string;
  try {
    file = fileOf(1 + Math.max(0, ...readTickets(folder).map((ticket) => ticket.number)));
    retryWhileHeld(() => renameSync(mark, file));
  } catch (error) {
    discard(mark);
    throw error;
  }

  const isFirst = (onWait?: (ahead: Ticket[]) => void): true | undefined => {
    // Two listings: a mark that becomes a ticket during the first may be missed in it, but not in the second.
    if (readTickets(folder).some((ticket) => ticket.number === 0 && isHeld(folder, ticket))) return undefined;
    const line = readLine(folder);
    const position = line.findIndex((ticket) => ticket.name === path.basename(file));
    if (position < 0) throw new Failure('turn_lost', `${file} was deleted while in use. Try again.`);
    if (position === 0) return true;
    onWait?.(line.slice(0, position));
    return undefined;
  };
  // Of this process's waiters only the first watches the folder, or each change would wake them all.
  const earlier = lastOwn.get(folder);
  const leaving = new AbortController();
  const gone = Promise.all([earlier, once(leaving.signal, 'abort')]);
  lastOwn.set(folder, gone);
  void gone.then(() => lastOwn.get(folder) === gone && lastOwn.delete(folder));
  return {
    turn: async ({ signal, onWait } = {}): Promise<void> => {
      if (isFirst(onWait)) return;
      if (earlier && !signal?.aborted) await Promise.race([earlier, ...(signal ? [once(signal, 'abort')] : [])]);
      await waitInFolder(folder, () => isFirst(onWait), { signal });
    },
    leave: (): void => {
      withdrawFile(file);
      leaving.abort(null);
    },
  };
};

/** Who holds the turn, then who waits, in order. */
export const readLine = (folder: string): Ticket[] =>
  readTickets(folder)
    .filter((ticket) => ticket.number > 0 && isHeld(folder, ticket))
    .sort((a, b) => a.number - b.number || (a.name < b.name ? -1 : 1));

/** Takes another's ticket out of the line. Its owner then fails with `turn_lost`. */
export const removeTicket = (folder: string, label: string): void => {
  for (const ticket of readTickets(folder)) if (ticket.label === label) discard(path.join(folder, ticket.name));
};

let locksTaken = 0;

/** Runs `work` while no other of our processes holds the lock called `name`. Fails with `busy` after the timeout. */
export const withLock = async <T>(name: string, work: () => T | Promise<T>, timeoutMs: number = 10_000): Promise<T> => {
  const place = joinLine(homePath('locks', name), String(++locksTaken));
  try {
    const signal = AbortSignal.timeout(timeoutMs);
    await place.turn({ signal }).catch((error: unknown) => {
      if (!signal.aborted) throw error;
      throw new Failure('busy', `Another pyrevit-tui process is using "${name}". Try again.`, { outcome: 'not_sent' });
    });
    return await work();
  } finally {
    place.leave();
  }
};

const readTickets = (folder: string): Ticket[] =>
  listFolder(folder).flatMap((name) => {
    const [, number, owner, label] = name.match(/^(\d{1,15})\.(\d+_\d+)\.(.+)$/) ?? [];
    return owner && label ? { number: Number(number), owner, label, name } : [];
  });

const isHeld = (folder: string, ticket: Ticket): boolean => {
  if (isAlive(ticket.owner)) return true;
  try {
    removeFile(path.join(folder, ticket.name));
  } catch {
    // Windows refuses while another process is deleting it too.
  }
  return false;
};
