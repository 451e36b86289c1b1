import type { Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { ownTag } from '../platform/processes.ts';
import { digestOf } from '../records/run-response.ts';
import { unwrapResponse } from '../records/run-result.ts';
import { advance, type Entry, openEntry } from './entry.ts';
import { hostStampSchema, type NewEvent } from './events.ts';
import { appendEvent } from './journal.ts';
import { keepModelData, type ModelData } from './model-data.ts';
import { newRequestId, type Request } from './request.ts';

const MAX_LABEL = 200;

/** Writes one request's story to the journal, and keeps its entry current. */
export class Recorder {
  /** Spares the next step, marking its delivery, a search of the journal. */
  static lastAnswered: Recorder | undefined;
  entry: Entry;

  constructor(entry: Entry) {
    this.entry = entry;
  }

  /** Journals a new request. If this throws, it must not be sent. */
  static open(request: Request): Recorder {
    const { caller, access, method, mode, host, document, glance, parentId, wrapped, timeoutS } = request;
    const event = {
      id: newRequestId(),
      at: Date.now(),
      event: 'submitted',
      owner: ownTag(),
      client: caller.client.slice(0, MAX_LABEL),
      tool: caller.tool,
      title: request.title.slice(0, MAX_LABEL),
      document: typeof document === 'string' ? document.slice(0, 1000) : document,
      host: host && hostStampSchema.parse(host),
      ...{ access, method, mode, glance, parentId, wrapped, timeoutS },
    } as const;
    const entry = openEntry(event);
    if (request.data) keepModelData(entry, request.data);
    appendEvent(entry.at, event);
    return new Recorder(entry);
  }

  /** For what must be on disk before the next step. Throws if it is not. */
  write(event: NewEvent, durable: boolean = false): void {
    const stamped = { id: this.entry.id, at: Date.now(), ...event };
    appendEvent(this.entry.at, stamped, durable);
    this.entry = advance(this.entry, stamped);
  }

  /** For what has happened already: a full or read-only disk must not keep the caller from hearing of it. */
  note(event: NewEvent, data?: ModelData): void {
    const stamped = { id: this.entry.id, at: Date.now(), ...event };
    this.entry = advance(this.entry, stamped);
    if (data && !this.entry.glance) tryWriting(() => keepModelData(this.entry, data));
    tryWriting(() => appendEvent(this.entry.at, stamped));
  }

  announceCheck(): string {
    const checkId = newRequestId();
    this.note({ event: 'checking', checkId });
    return checkId;
  }

  /** Returns the response as callers should see it. */
  answer(raw: JsonObject, recovered?: boolean): JsonObject {
    const response = this.entry.wrapped ? unwrapResponse(raw) : raw;
    // The host keeps a capture's image at `path`.
    const kept = response.image_base64 ? { ...response, image_base64: undefined } : response;
    this.note({ event: 'answered', digest: digestOf(response), recovered }, { response: kept });
    Recorder.lastAnswered = this;
    return response;
  }

  fail(failure: Failure, event: 'failed' | 'retrying' = 'failed'): void {
    const { outcome = 'not_sent', run_id } = failure.details;
    this.note({ event, outcome, type: failure.type, runId: run_id }, { error: failure.toJSON() });
  }
}

const tryWriting = (write: () => void): void => {
  try {
    write();
  } catch {
    // The journal then shows less than is known, and the run record settles it later.
  }
};
