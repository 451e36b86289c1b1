import { asFailure, Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { homePath } from '../platform/paths.ts';
import { ownTag } from '../platform/processes.ts';
import { trace, traced } from '../platform/trace.ts';
import { digestOf, readRunResponse } from '../records/run-response.ts';
import { indexElements, mayBeInModel } from './element-index.ts';
import { advance, type Entry, openEntry } from './entry.ts';
import { hostStampSchema, type JournalEvent, type NewEvent } from './events.ts';
import { appendEvent } from './journal.ts';
import type { Heading } from './kinds.ts';
import { keepModelData, type ModelData } from './model-data.ts';
import { newRequestId, type Request } from './request.ts';

const MAX_LABEL = 200;
const MAX_OVERDUE = 1000;
const RETRY_WRITE_MS = 500;

/** A call that is refused early has a heading and a caller, and little else. */
export type Opening = Heading & Partial<Request> & Pick<Request, 'caller'>;

/** Writes one request's story to the journal, and keeps its entry current. */
export class Recorder {
  entry: Entry;

  constructor(entry: Entry) {
    this.entry = entry;
  }

  /** Journals a new request. If this throws, it must not be sent. */
  static open({ caller, job, access, method, mode, title, data, host, target, glance }: Opening): Recorder {
    const document = target?.document;
    const event = {
      id: newRequestId(),
      at: Date.now(),
      event: 'submitted',
      owner: ownTag(),
      client: caller.client.slice(0, MAX_LABEL),
      tool: caller.tool,
      title: title.slice(0, MAX_LABEL),
      document: typeof document === 'string' ? document.slice(0, 1000) : document,
      host: host && hostStampSchema.parse(host),
      ...(job?.kind === 'run' && { framed: true, wrapped: job.features && true }),
      ...{ access, method, mode, glance, parentId: job?.parentId, timeoutS: job?.timeoutS },
    } as const;
    const entry = openEntry(event);
    try {
      if (data) keepModelData(entry, data);
      appendEvent(entry.at, event);
    } catch (error) {
      throw unjournaled(error);
    }
    return new Recorder(entry);
  }

  /** For what must be on disk before the next step. Throws if it is not. */
  write(event: NewEvent, durable: boolean = false): void {
    const stamped = { id: this.entry.id, at: Date.now(), ...event };
    writeOverdueEvents();
    // Out of order, an earlier refusal would pass for the end of this attempt.
    const earlier = overdue.find(({ event }) => event.id === stamped.id);
    if (earlier) throw earlier.error;
    appendEvent(this.entry.at, stamped, durable);
    this.entry = advance(this.entry, stamped);
  }

  /** For what has happened already. A full disk must not keep the caller from hearing of it, so it is written later. */
  note(event: NewEvent, data?: ModelData): void {
    const stamped = { id: this.entry.id, at: Date.now(), ...event };
    this.entry = advance(this.entry, stamped);
    if (data && !this.entry.glance) traced("Keeping a request's data", () => keepModelData(this.entry, data));
    if (overdue.length < MAX_OVERDUE) overdue.push({ submittedAt: this.entry.at, event: stamped });
    writeOverdueEvents();
  }

  /** Journals a question to the host that serves this request, and returns the id to send it under. */
  announceCheck(): string {
    const checkId = newRequestId();
    this.note({ event: 'checking', checkId });
    return checkId;
  }

  answer(response: JsonObject, recovered?: boolean): JsonObject {
    // The host keeps a capture's image at `path`.
    const kept = response.image_base64 ? { ...response, image_base64: undefined } : response;
    const ending = { event: 'answered', digest: digestOf(response), recovered } as const;
    this.#index(ending, response);
    this.note(ending, { response: kept });
    return response;
  }

  fail(failure: Failure, event: 'failed' | 'retrying' = 'failed'): void {
    const { outcome = 'not_sent', run_id } = failure.details;
    const ending = { event, outcome, type: failure.type, runId: run_id };
    this.#index(ending, {});
    this.note(ending, { error: failure.toJSON() });
  }

  /** First, so that whoever sees the request end can find it by its elements. */
  #index(ending: NewEvent, response: JsonObject): void {
    const ended = advance(this.entry, { id: this.entry.id, at: Date.now(), ...ending });
    if (mayBeInModel(ended)) traced('Indexing elements', () => indexElements(ended, readRunResponse(response)));
  }
}

let overdue: { submittedAt: number; event: JournalEvent; error?: unknown }[] = [];
let retry: NodeJS.Timeout | undefined;

/** Writes the events that have been noted and are not on disk yet, each request's in order. */
export const writeOverdueEvents = (): void => {
  const stuck = new Set<string>();
  overdue = overdue.filter((item) => {
    if (stuck.has(item.event.id)) return true;
    try {
      appendEvent(item.submittedAt, item.event);
      return false;
    } catch (error) {
      trace('Writing the journal', error);
      item.error = error;
      stuck.add(item.event.id);
      return true;
    }
  });
  clearTimeout(retry);
  if (overdue.length > 0) retry = setTimeout(writeOverdueEvents, RETRY_WRITE_MS).unref();
};

export const unjournaled = (error: unknown): Failure => {
  const { type, message, details } = asFailure(error);
  if (details.outcome) return asFailure(error);
  return new Failure(type, `Nothing was sent, because it could not be journaled in ${homePath()}: ${message}`, {
    outcome: 'not_sent',
  });
};
