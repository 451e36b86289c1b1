// What a batch has found so far: one JSON line per model, on disk, so that it can resume and memory stays flat.
import { closeSync, existsSync, fstatSync, openSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { makePrivateFolder, removeFile } from '../../platform/files.ts';
import { parseJson, stringifyJson } from '../../platform/json.ts';
import { STORES, storePath } from '../../platform/stores.ts';
import { readRange } from '../../requests/journal.ts';
import { stampOf } from './models.ts';

export type Row = z.infer<typeof rowSchema>;

type Place = { start: number; end: number; stamp?: string; isOk: boolean };

const CHUNK_BYTES = 1024 * 1024;
const NEWLINE = 10;

export const batchFolder = (key: string): string => storePath(STORES.batches, key);

export class Ledger {
  readonly folder: string;
  readonly #fd: number;
  readonly #doneMark: string;
  readonly #places = new Map<string, Place>();
  #size: number;

  /** Goes on from an earlier attempt, unless that one was completed. */
  constructor(folder: string, isFresh: boolean) {
    this.folder = folder;
    makePrivateFolder(folder);
    const file = path.join(folder, 'ledger.jsonl');
    this.#doneMark = path.join(folder, 'complete');
    if (isFresh || existsSync(this.#doneMark)) for (const old of [file, this.#doneMark]) removeFile(old);
    this.#fd = openSync(file, 'a+', 0o600);
    this.#size = fstatSync(this.#fd).size;
    this.#index();
  }

  get isEmpty(): boolean {
    return this.#places.size === 0;
  }

  /**
   * The models that, as they are now, have no good result. Any other result that they have is forgotten. Those that
   * failed come last, or one that crashes Revit would stop every attempt at the same place.
   */
  reopen(models: string[], isOpen: (model: string) => boolean): string[] {
    const hasFailed = (model: string): number => Number(this.#places.get(model)?.isOk === false);
    const isDone = (model: string): boolean => {
      const place = this.#places.get(model);
      return place?.isOk === true && place.stamp === stampOf(model) && !isOpen(model);
    };
    const waiting = models.filter((model) => !isDone(model)).sort((a, b) => hasFailed(a) - hasFailed(b));
    for (const model of waiting) this.#places.delete(model);
    return waiting;
  }

  add(row: Row, stamp: string | undefined): void {
    // The leading break keeps a line that was cut short from spoiling this one.
    const line = Buffer.from(`\n${stringifyJson({ stamp, row })}\n`);
    writeFileSync(this.#fd, line);
    const start = this.#size;
    this.#size += line.length;
    this.#places.set(row.model, { start, end: this.#size, stamp, isOk: row.status === 'ok' });
  }

  /** One row for each model, in that order, read as it is needed. */
  *rows(models: string[]): Generator<Row> {
    for (const model of models) {
      const place = this.#places.get(model);
      const line = place && readLine(readRange(this.#fd, place.start, place.end));
      yield line?.row ?? { model, status: 'not_run' };
    }
  }

  complete(): void {
    writeFileSync(this.#doneMark, '');
  }

  close(): void {
    closeSync(this.#fd);
  }

  #index(): void {
    let start = 0;
    for (let offset = 0; offset < this.#size; offset += CHUNK_BYTES) {
      const chunk = readRange(this.#fd, offset, Math.min(this.#size, offset + CHUNK_BYTES));
      for (let at = chunk.indexOf(NEWLINE); at >= 0; at = chunk.indexOf(NEWLINE, at + 1)) {
        const end = offset + at;
        const line = end > start ? readLine(readRange(this.#fd, start, end)) : undefined;
        if (line) this.#places.set(line.row.model, { start, end, stamp: line.stamp, isOk: line.row.status === 'ok' });
        start = end + 1;
      }
    }
  }
}

export const rowSchema = z.looseObject({
  model: z.string(),
  /** `ok`, `error`, or `not_run` when the batch stopped before it. */
  status: z.string(),
  result: z.unknown().optional(),
  error: z.object({ type: z.string(), message: z.string(), traceback: z.string().optional() }).optional(),
  warnings: z.array(z.string()).optional(),
  request_id: z.string().optional(),
});

const lineSchema = z.object({ stamp: z.string().optional(), row: rowSchema });

const readLine = (bytes: Buffer): z.infer<typeof lineSchema> | undefined => {
  try {
    return lineSchema.parse(parseJson(bytes.toString()));
  } catch {
    return undefined;
  }
};
