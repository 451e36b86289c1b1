// One append-only file per UTC day, shared by all our processes. A request's events all go to the day on which it was
// submitted, so reading a file backwards meets them before the line that opened it.

import { closeSync, fdatasyncSync, fstatSync, openSync, readSync, writeSync } from 'node:fs';
import path from 'node:path';
import { ifPresent, listFolder, withFolder } from '../platform/files.ts';
import { linesHolding } from '../platform/lines.ts';
import { STORES, storePath } from '../platform/stores.ts';
import { type Entry, foldEvents } from './entry.ts';
import { eventSchema, type JournalEvent } from './events.ts';

const FIRST_CHUNK_BYTES = 16 * 1024;
const MAX_CHUNK_BYTES = 256 * 1024;
const NEWLINE = 10;
const FEW_IDS = 50;
const MAX_READINGS = 200;

export const journalFolder = (): string => storePath(STORES.journal);

export const dayOf = (time: number): string => new Date(time).toISOString().slice(0, 10);

/** Newest first. */
export const journalFiles = (): string[] =>
  listFolder(journalFolder())
    .filter((name) => /^\d{4}-\d\d-\d\d\.jsonl$/.test(name))
    .sort()
    .reverse()
    .map((name) => path.join(journalFolder(), name));

/** `durable` survives a power cut, at the price of a disk flush. */
export const appendEvent = (submittedAt: number, { id, ...event }: JournalEvent, durable: boolean = false): void => {
  const file = path.join(journalFolder(), `${dayOf(submittedAt)}.jsonl`);
  // One write, so lines never mix. The leading break keeps a line that was cut short from spoiling this one.
  const line = Buffer.from(`\n${JSON.stringify({ id, ...event })}\n`);
  const fd = withFolder(file, () => openSync(file, 'a', 0o600));
  try {
    if (writeSync(fd, line) < line.length) throw Object.assign(new Error(`${file} was cut short`), { code: 'ENOSPC' });
    if (durable) fdatasyncSync(fd);
  } finally {
    closeSync(fd);
  }
};

/** Every request, newest first. Reads only as far as it is consumed. */
export function* journalEntries(): Generator<Entry> {
  for (const file of journalFiles()) {
    const later = new Map<string, JournalEvent[]>();
    for (const chunk of chunksBackwards(file)) {
      for (const event of parseEvents(chunk.bytes.toString()).reverse()) {
        const events = [event, ...(later.get(event.id) ?? [])];
        later.set(event.id, events);
        const entry = event.event === 'submitted' && foldEvents(events);
        if (!entry) continue;
        later.delete(event.id);
        yield entry;
      }
    }
  }
}

/** The events on lines that hold `text`, newest first. Nothing else is parsed. */
export function* searchJournal(text: string): Generator<JournalEvent> {
  for (const file of journalFiles())
    for (const chunk of chunksBackwards(file)) yield* eventsHolding(chunk.bytes, text).reverse();
}

/** A request's events in `file` up to the line that ends at `size`. */
type Reading = { file: string; size: number; events: JournalEvent[] };

// A request that is waited for is read again and again, and then only what was appended since matters.
const readings = new Map<string, Reading>();

/** One request's events, oldest first. */
export const eventsOf = (requestId: string): JournalEvent[] => {
  const earlier = readings.get(requestId);
  readings.delete(requestId);
  for (const file of earlier ? [earlier.file] : journalFiles()) {
    const reading = readOn(requestId, earlier ?? { file, size: 0, events: [] });
    const [first] = reading.events;
    // A question that was asked on a request's behalf leads to that request.
    if (first && first.id !== requestId) return eventsOf(first.id);
    if (!first) continue;
    if (readings.size >= MAX_READINGS) readings.clear();
    readings.set(requestId, reading);
    return reading.events;
  }
  return [];
};

const readOn = (requestId: string, { file, size, events }: Reading): Reading => {
  const found: JournalEvent[] = [];
  let end: number | undefined;
  for (const chunk of chunksBackwards(file, size)) {
    // A line that is still being written is left for the next reading.
    const whole = end === undefined ? chunk.bytes.subarray(0, chunk.bytes.lastIndexOf(NEWLINE) + 1) : chunk.bytes;
    end ??= chunk.start + whole.length;
    found.unshift(...eventsHolding(whole, `${requestId}"`).filter((event) => isAbout(event, requestId)));
    if (found[0]?.event === 'submitted' || (found[0] && found[0].id !== requestId)) break;
  }
  return { file, size: end ?? size, events: [...events, ...found] };
};

const isAbout = (event: JournalEvent, id: string): boolean =>
  event.id === id || (event.event === 'checking' && event.checkId === id);

const eventsHolding = (bytes: Buffer, text: string): JournalEvent[] =>
  [...linesHolding(bytes, text)].flatMap(parseEvents);

export const readEntry = (requestId: string): Entry | undefined => foldEvents(eventsOf(requestId));

/** These requests of one day, newest first, in one pass that parses only their own lines. */
export function* readEntries(day: string, ids: string[]): Generator<Entry> {
  const later = new Map(ids.map((id): [string, JournalEvent[]] => [id, []]));
  const anyOf = ids.length <= FEW_IDS ? ids.map((id) => id.replace(/[^\w-]/g, '')).join('|') : '[^"]+';
  const line = new RegExp(String.raw`\{"id":"(${anyOf})".*`, 'g');
  for (const { bytes } of chunksBackwards(path.join(journalFolder(), `${day}.jsonl`))) {
    for (const { index, 0: found, 1: id = '' } of [...bytes.toString('latin1').matchAll(line)].reverse()) {
      const events = later.get(id);
      events?.unshift(...parseEvents(bytes.toString('utf8', index, index + found.length)));
      const entry = events?.[0]?.event === 'submitted' && foldEvents(events);
      if (!entry) continue;
      yield entry;
      later.delete(id);
      if (later.size === 0) return;
    }
  }
}

/** Damaged lines are passed over. */
export const parseEvents = (lines: string): JournalEvent[] =>
  lines.split('\n').flatMap((line) => {
    try {
      return line ? eventSchema.parse(JSON.parse(line)) : [];
    } catch {
      return [];
    }
  });

export const readRange = (
  fd: number,
  start: number,
  end: number,
  into: Buffer = Buffer.allocUnsafe(end - start),
): Buffer => into.subarray(0, readSync(fd, into, 0, end - start, start));

/**
 * Whole lines, from the end of the file back to `from`. Most reads want recent lines, so chunks start small. Each chunk
 * overwrites the one before.
 */
function* chunksBackwards(file: string, from: number = 0): Generator<{ bytes: Buffer; start: number }> {
  const fd = ifPresent(() => openSync(file, 'r'));
  if (fd === undefined) return;
  try {
    let size = FIRST_CHUNK_BYTES;
    let buffer = Buffer.alloc(0);
    for (let end = fstatSync(fd).size; end > from; size = Math.min(size * 2, MAX_CHUNK_BYTES)) {
      const start = Math.max(from, end - size);
      if (buffer.length < end - start) buffer = Buffer.allocUnsafe(end - start);
      const chunk = readRange(fd, start, end, buffer);
      const cut = start === from ? 0 : Math.max(0, chunk.indexOf(NEWLINE));
      yield { bytes: chunk.subarray(cut), start: start + cut };
      end = start + cut;
    }
  } finally {
    closeSync(fd);
  }
}
