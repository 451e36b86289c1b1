import { closeSync, openSync, statSync } from 'node:fs';
import type { JournalEvent } from './events.ts';
import { journalFiles, parseEvents, readRange } from './journal.ts';

const MAX_READ_BYTES = 512 * 1024;

/** Reads what is appended to the journal from now on. */
export class JournalTail {
  #offsets = new Map(journalFiles().map((file) => [file, sizeOf(file)]));

  /** The next events in order, a bounded number at a time. Empty when there are none. */
  read(): JournalEvent[] {
    const files = journalFiles().reverse();
    this.#offsets = new Map(files.map((file) => [file, this.#offsets.get(file) ?? 0]));
    return files.flatMap((file) => this.#readFrom(file));
  }

  #readFrom(file: string): JournalEvent[] {
    const size = sizeOf(file);
    const known = this.#offsets.get(file) ?? 0;
    const start = known > size ? 0 : known;
    if (start === size) return [];
    const fd = openSync(file, 'r');
    try {
      const bytes = readRange(fd, start, Math.min(size, start + MAX_READ_BYTES));
      // A line that is still being written is left for next time, unless it is too long to be one of ours.
      const end = bytes.lastIndexOf('\n') + 1 || (bytes.length === MAX_READ_BYTES ? bytes.length : 0);
      this.#offsets.set(file, start + end);
      return parseEvents(bytes.toString('utf8', 0, end));
    } finally {
      closeSync(fd);
    }
  }
}

const sizeOf = (file: string): number => statSync(file, { throwIfNoEntry: false })?.size ?? 0;
