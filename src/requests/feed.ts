import { discoverHosts, type Host } from '../pipe/instances.ts';
import { makePrivateFolder, watchFolder } from '../platform/files.ts';
import { isAlive } from '../platform/processes.ts';
import { DAY_MS } from '../platform/time.ts';
import { trace, traced } from '../platform/trace.ts';
import type { RunRow } from '../records/run-index.ts';
import { applyEvent, type Entry, isOpen } from './entry.ts';
import { foreignEntry, runIndexes } from './history.ts';
import { journalEntries, journalFolder, readEntry } from './journal.ts';
import { JournalTail } from './journal-tail.ts';
import { pruneIfDue } from './prune.ts';
import { leavesRecord, settle } from './settle.ts';

const GATHER_MS = 10;
// Files inside a run's folder raise no event, so open runs are polled.
const OPEN_POLL_MS = 100;
const INDEX_BUDGET_MS = 30;
const RECENT = 200;

/**
 * Calls back with each entry that is new or has changed, whichever process caused it, and never with none. Watches
 * files only. Start it before `readHistory`, so that nothing falls between the two. Returns the function that stops it.
 */
export const watchHistory = (onEntries: (entries: Entry[]) => void): (() => void) => {
  const feed = new Feed(onEntries);
  return (): void => feed.stop();
};

class Feed {
  readonly #onEntries: (entries: Entry[]) => void;
  readonly #tail = new JournalTail();
  readonly #indexes = runIndexes();
  /** As the journal has them: unsettled entries, and the latest others, whose last events may still come. */
  readonly #stored = new Map<string, Entry>();
  readonly #unfinishedRuns = new Map<string, RunRow>();
  readonly #reported = new Map<string, string>();
  readonly #stops: (() => void)[];
  readonly #startedAt = Date.now();
  #newRuns: RunRow[] = [];
  #timer: NodeJS.Timeout | undefined;
  #dueAt = Number.POSITIVE_INFINITY;
  #isStopped = false;

  constructor(onEntries: (entries: Entry[]) => void) {
    this.#onEntries = onEntries;
    let read = 0;
    for (const entry of journalEntries()) {
      if (mayChange(entry)) this.#stored.set(entry.id, entry);
      if (++read === RECENT) break;
    }
    // Failing that, it is found by polling, should it appear.
    traced('Following requests', () => makePrivateFolder(journalFolder()));
    const wake = (): void => this.#schedule(GATHER_MS);
    this.#stops = [
      watchFolder(journalFolder(), wake),
      ...this.#indexes.flatMap((index) => [
        watchFolder(index.folder, wake),
        index.listen((row) => this.#newRuns.push(row)),
      ]),
    ];
    wake();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    for (const stop of this.#stops) stop();
  }

  #schedule(delayMs: number): void {
    if (this.#isStopped || performance.now() + delayMs >= this.#dueAt) return;
    clearTimeout(this.#timer);
    this.#dueAt = performance.now() + delayMs;
    this.#timer = setTimeout(() => {
      this.#dueAt = Number.POSITIVE_INFINITY;
      // A folder that cannot be read now is read at the next tick.
      this.#step().catch((error: unknown) => trace('Following requests', error));
    }, delayMs);
  }

  async #step(): Promise<void> {
    pruneIfDue();
    const touched = this.#applyEvents();
    // Rows come after events, so that a run of ours is known as ours by the time its folder is seen.
    const isIndexed = this.#indexes.map((index) => index.refresh({ budgetMs: INDEX_BUDGET_MS })).every(Boolean);
    const ours = [...this.#stored.values()].filter((entry) => touched.has(entry.id) || mayChange(entry)).map(settle);
    for (const [id, entry] of this.#stored)
      if (this.#stored.size > RECENT && !mayChange(entry)) this.#stored.delete(id);
    this.#report(ours);

    const needsHosts = this.#unfinishedRuns.size > 0 || this.#newRuns.some((row) => !row.digest);
    const others = this.#foreignEntries(needsHosts ? await discoverHosts() : []);
    this.#report(others);
    if (!isIndexed || touched.size > 0) this.#schedule(GATHER_MS);
    else if ([...ours, ...others].some(isOpen)) this.#schedule(OPEN_POLL_MS);
  }

  #applyEvents(): Set<string> {
    const touched = new Set<string>();
    for (const event of this.#tail.read()) {
      const known = this.#stored.get(event.id);
      const entry = known || event.event === 'submitted' ? applyEvent(known, event) : readEntry(event.id);
      if (!entry) continue;
      this.#stored.set(entry.id, entry);
      touched.add(entry.id);
    }
    return touched;
  }

  #foreignEntries(hosts: Host[]): Entry[] {
    const rows = new Map([...this.#unfinishedRuns, ...this.#newRuns.splice(0).map((row) => [row.runId, row] as const)]);
    return [...rows.values()].flatMap((row) => {
      this.#unfinishedRuns.delete(row.runId);
      // Until its request is on disk, a folder may yet turn out to be ours.
      if (row.state === 'running' && row.title === undefined) {
        this.#schedule(OPEN_POLL_MS);
        return [];
      }
      if (this.#isOurs(row)) return [];
      const entry = foreignEntry(row, hosts);
      if (isOpen(entry)) this.#unfinishedRuns.set(row.runId, row);
      return entry;
    });
  }

  /** An old folder with our mark is taken at its word: a search of the journal for each would take minutes. */
  #isOurs({ attempt, requestId = '', startedAt }: RunRow): boolean {
    if (attempt === undefined) return false;
    return startedAt < this.#startedAt || this.#stored.has(requestId) || readEntry(requestId) !== undefined;
  }

  #report(entries: Entry[]): void {
    const changed = entries.filter((entry) => {
      const state = `${entry.outcome} ${entry.waiting} ${entry.failure} ${entry.runId} ${entry.sent?.attempt} ${entry.isInScript} ${entry.undone} ${entry.revertedBy}`;
      if (entry.glance || this.#reported.get(entry.id) === state) return false;
      this.#reported.set(entry.id, state);
      return true;
    });
    for (const id of this.#reported.keys()) {
      if (this.#reported.size <= RECENT * 2) break;
      if (!this.#stored.has(id) && !this.#unfinishedRuns.has(id)) this.#reported.delete(id);
    }
    if (changed.length > 0 && !this.#isStopped) this.#onEntries(changed);
  }
}

const mayChange = (entry: Entry): boolean =>
  isOpen(entry) ||
  (entry.outcome === 'unknown' && leavesRecord(entry) && entry.failure !== 'revit_died' && isRecentOrLive(entry));

const isRecentOrLive = (entry: Entry): boolean => Date.now() - entry.at < DAY_MS || isAlive(entry.host?.tag ?? '');
