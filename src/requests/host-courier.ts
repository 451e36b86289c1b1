import { type DocumentChoice, type DocumentRef, documentsIn, resolveDocument } from '../pipe/documents.ts';
import { type ExchangeOptions, exchange, type HostMessage } from '../pipe/exchange.ts';
import type { Host } from '../pipe/instances.ts';
import { lostAnswer } from '../pipe/reply.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { isAlive } from '../platform/processes.ts';
import { withIdComment } from '../records/id-comment.ts';
import { readEntry } from './journal.ts';
import type { Attempt } from './request.ts';
import { isOverdue, isReplyOverdue, recordOf } from './settle.ts';
import { noteAnswer, noteRefusal, readSighting } from './sightings.ts';

export type Target = {
  host: Host;
  document?: DocumentChoice;
  /** With no document: take the one that is active when Revit is first asked, and keep to it. */
  bindActive?: boolean;
  /** `document` is only presumed to be the active one, so that is checked even where the host could address it. */
  mustBeActive?: boolean;
};

// Short, because a request in Revit's own queue can no longer be cancelled or paused. We wait by trying again.
const START_TIMEOUT_S = 5;
// After we have checked the document ourselves, this is how long the user has to switch it unnoticed.
const CHECKED_START_TIMEOUT_S = 1;
const SILENCE_SLACK_S = 5;
// Most runs are over before their record is worth looking for.
const FIRST_LOOK_MS = 3000;
const MAIN_THREAD_WORK_S: Record<string, number> = {
  get_context: 30,
  inspect_elements: 40,
  show: 120,
  capture: 300,
  run: 300,
};
const OTHER_WORK_S: Record<string, number> = { ping: 0, lookup_api: 30 };

export const usesMainThread = (method: string): boolean => method in MAIN_THREAD_WORK_S;

/** Makes the attempts of one request to a pyRevit host, of any generation. */
export const hostCourier = (
  target: Target,
  method: string,
  params: JsonObject,
): ((attempt: Attempt) => Promise<JsonObject>) => {
  const { host } = target;
  const submittedAt = Date.now();
  let wanted = target.document;

  return async (attempt) => {
    // A key is enforced by the host. Anything else we check ourselves, before every attempt, while we hold the turn.
    let document = typeof wanted === 'object' && wanted.key && !target.mustBeActive ? wanted : undefined;
    if (!document && (wanted !== undefined || target.bindActive)) {
      const documents = documentsIn(await readContext(host, attempt));
      if (!wanted && params.mode === 'modify' && (readSighting(host).busyAt ?? 0) >= submittedAt) throw tooLateToBind();
      if (target.mustBeActive) documents.open = documents.open.filter((open) => open === documents.active);
      document = wanted === undefined ? documents.active : resolveDocument(wanted, documents);
      if (!document && params.mode === 'modify') throw noDocument();
      wanted = document;
    }

    const usual = document && !document.key ? CHECKED_START_TIMEOUT_S : START_TIMEOUT_S;
    const startTimeoutS = usesMainThread(method) ? Number(params.start_timeout_s ?? usual) : undefined;
    const sent: JsonObject = {
      ...params,
      start_timeout_s: startTimeoutS,
      ...(document && addressTo(document, method)),
    };
    if (method === 'run') sent.script = withIdComment(String(params.script), attempt.requestId, attempt.number);
    const workS = Number(params.timeout_s ?? MAIN_THREAD_WORK_S[method] ?? OTHER_WORK_S[method] ?? 10);
    const limitMs = ((startTimeoutS ?? 0) + workS + SILENCE_SLACK_S) * 1000;

    const answer = await talk(
      host,
      { id: attempt.requestId, method, params: sent },
      {
        signal: attempt.signal,
        beforeWrite: () => attempt.commit({ document, startTimeoutS }),
        giveUp: (waited) =>
          !isAlive(host.tag) || (method === 'run' ? isRunLost(attempt.requestId, waited, limitMs) : waited > limitMs),
      },
    );
    if (method === 'run' && typeof answer.status !== 'string')
      throw lostAnswer('pipe_error', 'The answer has no status');
    return answer;
  };
};

export const noDocument = (): Failure =>
  new Failure('no_active_document', 'No document is active, so there is nothing to change. Open a model in Revit.', {
    outcome: 'not_sent',
  });

const tooLateToBind = (): Failure =>
  new Failure(
    'document_required',
    'Revit was in use while this change waited, so the active document may be another now. Send it again, or name the document.',
    { outcome: 'not_sent' },
  );

/** `document` is a key where the host has keys. Elsewhere `run` takes a path or title, and `show` takes both. */
const addressTo = ({ key, title, path }: DocumentRef, method: string): JsonObject => {
  if (key) return { document: key };
  if (method === 'show') return { document: { title, path } };
  return method === 'run' ? { document: path || title } : {};
};

/** Waits for an idle Revit too. `keep_changes` leaves the user's edits to be reported to the agent's own call. */
const readContext = async (host: Host, { signal, announceCheck }: Attempt): Promise<JsonObject> => {
  const params = { keep_changes: true, start_timeout_s: START_TIMEOUT_S };
  const giveUp = (waited: number): boolean => waited > (START_TIMEOUT_S + SILENCE_SLACK_S) * 1000;
  try {
    return await talk(host, { id: announceCheck(), method: 'get_context', params }, { signal, giveUp });
  } catch (error) {
    if (asFailure(error).details.outcome !== 'unknown') throw error;
    const message =
      'Revit did not say which document is active, so nothing was sent. Look at Revit, then send it again.';
    throw new Failure('revit_busy', message, { outcome: 'not_sent' });
  }
};

const talk = async (host: Host, message: HostMessage, options: ExchangeOptions): Promise<JsonObject> => {
  try {
    const answer = await exchange(host, message, options);
    noteAnswer(host, message.method, answer, usesMainThread(message.method));
    return answer;
  } catch (error) {
    if (error instanceof Failure) noteRefusal(host, error);
    throw error;
  }
};

const isRunLost = (requestId: string, waitedMs: number, limitMs: number): boolean => {
  const entry = waitedMs > FIRST_LOOK_MS ? readEntry(requestId) : undefined;
  const record = entry && recordOf(entry);
  if (!entry || !record) return waitedMs > limitMs;
  return record.endedAt ? isReplyOverdue(record) : isOverdue(entry, waitedMs);
};
