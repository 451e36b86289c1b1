// Listing a runs folder by time, or finding a request in it, would otherwise read every record. The index is one
// sorted line per folder, parsed only when asked for, and cached on disk. Losing the cache costs only time.

import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { crc32 } from 'node:zlib';
import { writeAtomic } from '../platform/atomic.ts';
import { sha256 } from '../platform/digest.ts';
import { listFolder } from '../platform/files.ts';
import { linesHolding } from '../platform/lines.ts';
import { homePath } from '../platform/paths.ts';
import { type RunFolder, readRunFolder, runIdOf } from './run-folder.ts';
import { type Digest, digestOf } from './run-response.ts';

export type RunRow = Pick<
  RunFolder,
  'folder' | 'runId' | 'startedAt' | 'endedAt' | 'requestId' | 'attempt' | 'state'
> & {
  title?: string;
  mode?: string;
  document?: string;
  digest?: Digest;
};

const FORMAT = 'run-index-2';
const TIME_DIGITS = 15;
// A folder's time is coarse, so a listing taken just after a change may miss the next one.
const SETTLED_MS = 2000;
const RECHECKED_LINES = 100;
const SAVE_EVERY_MS = 30_000;

export class RunIndex {
  readonly folder: string;
  readonly #cacheFile: string;
  /** `<time>\t<folder name>\t<row>`, newest first. They stay the cache's bytes until one of them changes. */
  #lines: string[] | Buffer = [];
  readonly #listeners = new Set<(row: RunRow) => void>();
  #stamp = '';
  /** The folders that a scan had no time for, oldest first, and the stamp of the listing that they come from. */
  #backlog: { stamp: string; names: string[] } | undefined;
  #isSaved = true;
  #savedAt = Number.NEGATIVE_INFINITY;

  constructor(folder: string) {
    this.folder = folder;
    this.#cacheFile = homePath('cache', `runs-${sha256(folder).slice(0, 16)}.txt`);
    this.#load();
  }

  /** Catches up with the disk. With a budget it reads the newest folders first, and returns false if some remain. */
  refresh({ force = false, budgetMs = Number.POSITIVE_INFINITY } = {}): boolean {
    const stats = statSync(this.folder, { throwIfNoEntry: false });
    const stamp = `${stats?.ino}:${stats?.mtimeMs}`;
    this.#recheckUnfinished();
    if (force || stamp !== this.#stamp) {
      const isSettled = Math.abs(Date.now() - (stats?.mtimeMs ?? 0)) > SETTLED_MS;
      if (force) this.#backlog = undefined;
      this.#stamp = '';
      if (!this.#scan(budgetMs, stamp)) return false;
      if (isSettled) this.#stamp = stamp;
      if (isSettled && !force) this.#isSaved = false;
    }
    this.#save();
    return true;
  }

  /** Newest first. */
  *rows(): Generator<RunRow> {
    for (const line of this.#holding('\t')) yield this.#parse(line);
  }

  /** The rows whose request id or run id starts with `prefix`, newest first. */
  find(prefix: string): RunRow[] {
    return [...this.#holding(prefix)]
      .map((line) => this.#parse(line))
      .filter((row) => row.requestId?.startsWith(prefix) || row.runId.toLowerCase().startsWith(prefix));
  }

  /** Hears of each folder that is new to the index or has changed, whoever calls `refresh`. */
  listen(listener: (row: RunRow) => void): () => void {
    this.#listeners.add(listener);
    return (): void => void this.#listeners.delete(listener);
  }

  *#holding(text: string): Generator<string> {
    if (Buffer.isBuffer(this.#lines)) yield* linesHolding(this.#lines, text);
    else for (const line of this.#lines) if (line.includes(text)) yield line;
  }

  #all(): string[] {
    if (Buffer.isBuffer(this.#lines)) this.#lines = this.#lines.toString().split('\n');
    return this.#lines;
  }

  #parse(line: string): RunRow {
    const folder = path.join(this.folder, nameIn(line));
    if (!isFinal(line)) return rowOf(readRunFolder(folder));
    return {
      ...JSON.parse(line.slice(line.indexOf('{'))),
      folder,
      runId: runIdOf(nameIn(line)),
      startedAt: timeIn(line),
    };
  }

  #scan(budgetMs: number, stamp: string): boolean {
    const backlog = this.#backlog?.stamp === stamp ? this.#backlog.names : undefined;
    const unread = new Set(backlog ? [] : listFolder(this.folder));
    const kept = this.#all().filter((line) => backlog || unread.delete(nameIn(line)));
    const names = backlog ?? [...unread].filter(runIdOf).sort();
    this.#backlog = undefined;
    if (names.length === 0 && kept.length === this.#all().length) return true;
    const deadline = performance.now() + budgetMs;
    for (let name = names.pop(); name; name = performance.now() < deadline ? names.pop() : undefined) {
      kept.push(this.#read(name));
    }
    this.#replace(kept);
    if (names.length > 0) this.#backlog = { stamp, names };
    // An old listing may have missed a folder, so a new one has the last word.
    return names.length === 0 && (!backlog || this.#scan(budgetMs, stamp));
  }

  #recheckUnfinished(): void {
    const newest: string[] = [];
    for (const line of this.#holding('\t')) if (newest.push(line) === RECHECKED_LINES) break;
    const current = newest.map((line) => (isFinal(line) ? line : this.#read(nameIn(line), line)));
    if (current.some((line, at) => line !== newest[at]))
      this.#replace(current.concat(this.#all().slice(RECHECKED_LINES)));
  }

  #read(name: string, previous?: string): string {
    const row = rowOf(readRunFolder(path.join(this.folder, name)));
    const { folder, runId, startedAt, ...rest } = row;
    const line = [String(Math.max(0, startedAt)).padStart(TIME_DIGITS, '0'), name, JSON.stringify(rest)].join('\t');
    if (line !== previous) for (const listener of this.#listeners) listener(row);
    return line;
  }

  #replace(lines: string[]): void {
    this.#lines = lines.sort((a, b) => (a < b ? 1 : -1));
    this.#isSaved = false;
  }

  #load(): void {
    try {
      const file = readFileSync(this.#cacheFile);
      const body = file.subarray(file.indexOf('\n') + 1);
      const [format, checksum, stamp = ''] = file.toString('utf8', 0, file.indexOf('\n')).split(' ');
      if (format !== FORMAT || Number(checksum) !== crc32(body) || body.length === 0) return;
      this.#lines = body;
      this.#stamp = stamp;
    } catch {
      // Built again from the folders.
    }
  }

  #save(): void {
    if (this.#isSaved || performance.now() - this.#savedAt < SAVE_EVERY_MS) return;
    this.#isSaved = true;
    if (this.#lines.length === 0 && !statSync(this.#cacheFile, { throwIfNoEntry: false })) return;
    this.#savedAt = performance.now();
    const body = Buffer.from(this.#all().join('\n'));
    try {
      const header = Buffer.from(`${FORMAT} ${crc32(body)} ${this.#stamp}\n`);
      writeAtomic(this.#cacheFile, Buffer.concat([header, body]), { fsync: false });
    } catch {
      // History must stay readable on a full or read-only disk.
    }
  }
}

const indexes = new Map<string, RunIndex>();

/** This process's index of a runs folder. Call `refresh` before reading it. */
export const runIndex = (folder: string): RunIndex => {
  const index = indexes.get(folder) ?? new RunIndex(folder);
  indexes.set(folder, index);
  return index;
};

export const rowOf = (run: RunFolder): RunRow => {
  const textOf = (field: string): string | undefined =>
    [run.response?.[field], run.request?.[field]].find((value) => typeof value === 'string')?.slice(0, 200);
  return {
    state: run.state,
    folder: run.folder,
    runId: run.runId,
    startedAt: run.startedAt,
    endedAt: run.endedAt,
    requestId: run.requestId,
    attempt: run.attempt,
    title: textOf('title'),
    mode: textOf('mode'),
    document: textOf('document'),
    digest: run.state === 'final' && run.response ? digestOf(run.response) : undefined,
  };
};

const timeIn = (line: string): number => Number(line.slice(0, TIME_DIGITS));
const nameIn = (line: string): string => line.slice(TIME_DIGITS + 1, line.indexOf('\t', TIME_DIGITS + 1));
const isFinal = (line: string): boolean => line.startsWith('{"state":"final"', line.indexOf('{'));
