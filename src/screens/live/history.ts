import { setImmediate as nextTurn } from 'node:timers/promises';
import type { Entry } from '../../requests/entry.ts';
import { matchesFilter } from '../../requests/filter.ts';
import { readHistory } from '../../requests/history.ts';
import { matchesWords } from '../shell/filter.ts';
import { perform } from '../shell/keys.ts';
import type { Feed } from '../shell/screen.ts';
import { redraw } from '../shell/store.ts';
import { onEntries } from './status.ts';

type Test = (entry: Entry, isSearching: boolean) => boolean;

const RECENT = 200;
const MOST = 50_000;
/** How many may pile up below a selection before the oldest others go. */
const BACKLOG = 2000;
const SLICE_MS = 6;
const INDEX_BUDGET_MS = 10;
const PAINT_EVERY_MS = 100;

/** The newest entries that pass a test and a search, oldest first. It reads only as far back as somebody looks. */
export class History implements Feed {
  readonly #byId = new Map<string, Entry>();
  #sorted: Entry[] | undefined;
  readonly #test: Test;
  #words = '';
  #wanted = RECENT;
  #state: ReturnType<Feed['state']> = 'reading';
  #scan = 0;
  #heldId: string | undefined;
  #heldAt = 0;
  #arrivals = 0;

  constructor(test: Test) {
    this.#test = test;
  }

  get entries(): Entry[] {
    this.#sorted ??= this.#sortAndTrim();
    return this.#sorted;
  }

  /** There are none, as opposed to none read yet or none that match the search. */
  get isEmpty(): boolean {
    return this.#state === 'whole' && this.#byId.size === 0 && this.#words === '';
  }

  /** Only the first call does anything. */
  start(): undefined {
    if (this.#scan > 0) return;
    onEntries((entries) => this.#receive(entries));
    this.#read();
  }

  search(words: string): void {
    this.#words = words;
    this.retest();
  }

  /** For when the test has changed its mind. */
  retest(): void {
    this.#wanted = RECENT;
    for (const [id, entry] of this.#byId) if (this.#byId.size > RECENT || !this.#passes(entry)) this.#byId.delete(id);
    this.#sorted = undefined;
    this.#read();
  }

  reach(how: 'more' | 'all' | 'recent'): void {
    if (how === 'recent') {
      this.#wanted = RECENT;
      this.#sorted = undefined;
    } else if (this.#wanted < MOST && (this.#state === 'more' || (how === 'all' && this.#state === 'reading'))) {
      this.#wanted = how === 'all' ? MOST : Math.min(MOST, Math.max(this.#wanted, this.#byId.size) * 4);
      this.#read();
    }
  }

  hold(id: string | undefined): void {
    if (this.#heldId === undefined) [this.#heldAt, this.#arrivals] = [Date.now(), 0];
    this.#heldId = id;
  }

  /** Lists an entry from however long ago. Hold it next. */
  add(entry: Entry): void {
    this.#byId.set(entry.id, entry);
    this.#sorted = undefined;
  }

  arrivals(): number {
    return this.#arrivals;
  }

  state(): 'reading' | 'more' | 'whole' {
    return this.#state;
  }

  #passes(entry: Entry): boolean {
    return (
      this.#test(entry, this.#words !== '') &&
      matchesWords(this.#words, (text) => matchesFilter(entry, { text, all: true }))
    );
  }

  #receive(entries: Entry[]): void {
    for (const entry of entries) {
      if (entry.id !== this.#heldId && !this.#passes(entry)) this.#byId.delete(entry.id);
      else {
        if (!this.#byId.has(entry.id) && (entry.endedAt ?? entry.at) >= this.#heldAt) this.#arrivals++;
        this.#byId.set(entry.id, entry);
      }
    }
    // Here too, since a screen that is out of view never asks.
    this.#sorted = this.#sortAndTrim();
  }

  #read(): void {
    const scan = ++this.#scan;
    this.#state = 'reading';
    void perform(async () => {
      const history = await readHistory(INDEX_BUDGET_MS);
      let found = 0;
      let [sliceAt, paintedAt] = [performance.now(), 0];
      for (const entry of history) {
        if (scan !== this.#scan) return;
        // What the feed brought is at least as fresh.
        if (!this.#byId.has(entry.id) && this.#passes(entry)) this.#byId.set(entry.id, entry);
        if (this.#byId.has(entry.id)) found++;
        if (found > this.#wanted) break;
        if (performance.now() - sliceAt < SLICE_MS) continue;
        if (sliceAt - paintedAt > PAINT_EVERY_MS) {
          [this.#sorted, paintedAt] = [undefined, sliceAt];
          redraw();
        }
        await nextTurn();
        sliceAt = performance.now();
      }
      if (scan === this.#scan) [this.#state, this.#sorted] = [found > this.#wanted ? 'more' : 'whole', undefined];
    }).then(() => {
      // A history that cannot be read is not being read.
      if (scan === this.#scan && this.#state === 'reading') this.#state = 'whole';
    });
  }

  #sortAndTrim(): Entry[] {
    const sorted = [...this.#byId.values()].sort((a, b) => a.at - b.at || (a.id < b.id ? -1 : 1));
    const excess = sorted.length - this.#wanted - (this.#heldId === undefined ? 0 : BACKLOG);
    if (excess <= 0) return sorted;
    if (this.#state === 'whole') this.#state = 'more';
    return sorted.filter(({ id }, index) => index >= excess || id === this.#heldId || !this.#byId.delete(id));
  }
}
