// One attempt: the last look at the document, and the exchange with a pyRevit host of any generation.
import { type DocumentRef, documentsIn, noDocument, type OpenDocuments, resolveDocument } from '../pipe/documents.ts';
import { type ExchangeOptions, exchange, type HostMessage } from '../pipe/exchange.ts';
import type { Host } from '../pipe/instances.ts';
import { lostAnswer } from '../pipe/reply.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import type { JsonObject } from '../platform/json.ts';
import { isAlive } from '../platform/processes.ts';
import type { Entry } from './entry.ts';
import { responseIn, runParams, throwIfRefused, withRollbackChecked } from './framing.ts';
import type { CallJob, RunJob, Target } from './job.ts';
import { hostMethod } from './kinds.ts';
import { confirmHostAsks } from './max-policy.ts';
import type { Recorder } from './recorder.ts';
import type { Request } from './request.ts';
import { isOverdue, isReplyOverdue, recordOf } from './settle.ts';
import { noteAnswer, noteRefusal, readSighting } from './sightings.ts';

export type SentFacts = { document?: DocumentRef; startTimeoutS?: number };

/** A request that holds its turn. */
export type Sending = {
  request: Request;
  recorder: Recorder;
  signal: AbortSignal;
  /** See `Attempt`. */
  commit: (facts?: SentFacts) => void;
};

// Short, because a request in Revit's own queue can no longer be cancelled or paused. We wait by trying again.
const START_TIMEOUT_S = 5;
// After we have checked the document for a method that runs no script, this is how long the user has to switch it unnoticed.
const CHECKED_START_TIMEOUT_S = 1;
const SILENCE_SLACK_S = 5;
// Most runs are over before their record is worth looking for.
const FIRST_LOOK_MS = 3000;
const DOCUMENT_REFUSALS = ['unknown_document', 'document_changed'];

export const send = async (sending: Sending): Promise<JsonObject> => {
  const { request, recorder, signal } = sending;
  const { job, target } = request;
  if (target) await confirmHostAsks(request.kind, target, () => readContext(sending, target.host));
  const document = target && (await confirmDocument(sending, target));
  if (job.kind !== 'run' && job.kind !== 'call')
    return job.work({ requestId: recorder.entry.id, signal, commit: () => sending.commit({ document }) });
  if (!target) throw new Error(`${request.method} has no host`);
  try {
    return await sendToHost(sending, job, target.host, document);
  } catch (error) {
    if (document && DOCUMENT_REFUSALS.includes(asFailure(error).type)) {
      throw await explainRefusal(sending, target.host, document, asFailure(error));
    }
    throw error;
  }
};

/**
 * A key is enforced by the host, and a run checks any other document itself. What is left we look up before every
 * attempt, while we hold the turn.
 */
const confirmDocument = async (sending: Sending, target: Target): Promise<DocumentRef | undefined> => {
  const { host, mustBeActive, bindActive } = target;
  const { kind } = sending.request;
  // The first attempt fixes the document for those that follow.
  const { document: wanted, at: submittedAt } = sending.recorder.entry;
  if (typeof wanted === 'object' && wanted.key && !mustBeActive) return wanted;
  if (typeof wanted === 'object' && kind.isRun && hasNoKeys(host)) return wanted;
  if (wanted === undefined && !bindActive) return undefined;

  const documents = await readDocuments(sending, host);
  if (wanted !== undefined) return resolveDocument(wanted, documents, { mustBeActive });
  if (kind.changes && (readSighting(host).busyAt ?? 0) >= submittedAt) throw tooLateToBind();
  if (kind.changes && !documents.active) throw noDocument();
  return documents.active && resolveDocument(documents.active, documents);
};

const hasNoKeys = (host: Host): boolean => readSighting(host).context?.open.some(({ key }) => !key) ?? false;

const sendToHost = async (
  sending: Sending,
  job: RunJob | CallJob,
  host: Host,
  document: DocumentRef | undefined,
): Promise<JsonObject> => {
  const { request, recorder, signal } = sending;
  const { method } = request;
  const { mainThread, workS } = hostMethod(method);
  const params = job.kind === 'run' ? await runParams(job, recorder.entry, host, document) : (job.params ?? {});
  const usual = document && !document.key && job.kind !== 'run' ? CHECKED_START_TIMEOUT_S : START_TIMEOUT_S;
  const startTimeoutS = mainThread && Number(params.start_timeout_s ?? usual);
  const limitMs = ((startTimeoutS ?? 0) + (job.timeoutS ?? workS) + SILENCE_SLACK_S) * 1000;
  const addressed = { client: request.caller.client, start_timeout_s: startTimeoutS, ...addressTo(document, method) };

  const answer = await talk(
    host,
    { id: recorder.entry.id, method, params: { ...params, ...addressed } },
    {
      signal,
      beforeWrite: () => sending.commit({ document, startTimeoutS }),
      giveUp: (waitedMs) => !isAlive(host.tag) || isLost(recorder.entry, waitedMs, limitMs),
    },
  );
  if (job.kind !== 'run') return answer;
  if (typeof answer.status !== 'string') throw lostAnswer('pipe_error', 'The answer has no status');
  const response = responseIn(recorder.entry, answer);
  throwIfRefused(response, request.caller, host);
  const { id } = recorder.entry;
  return withRollbackChecked(response, { requestId: id, engine: job.engine }, (check, timeoutS) =>
    talk(
      host,
      { id, method, params: { ...check, ...addressed } },
      { giveUp: (waitedMs) => waitedMs > (START_TIMEOUT_S + timeoutS + SILENCE_SLACK_S) * 1000 },
    ),
  );
};

/** `document` is a key where the host has keys. Elsewhere `run` takes a path or title, and `show` takes both. */
const addressTo = (document: DocumentRef | undefined, method: string): JsonObject => {
  if (!document) return {};
  const { key, title, path } = document;
  if (key) return { document: key };
  if (method === 'show') return { document: { title, path } };
  return method === 'run' ? { document: path || title } : {};
};

/** The host's own refusal names no paths, and titles repeat. */
const explainRefusal = async (
  sending: Sending,
  host: Host,
  wanted: DocumentRef,
  refusal: Failure,
): Promise<Failure> => {
  try {
    resolveDocument(wanted, await readDocuments(sending, host));
  } catch (error) {
    const { type, message } = asFailure(error);
    if (type === 'document_changed') return new Failure(type, message, refusal.details);
  }
  return refusal;
};

const readDocuments = async (sending: Sending, host: Host): Promise<OpenDocuments> =>
  documentsIn(await readContext(sending, host));

/** Waits for an idle Revit too. `keep_changes` leaves the user's edits to be reported to the agent's own call. */
const readContext = async ({ recorder, signal }: Sending, host: Host): Promise<JsonObject> => {
  const params = { keep_changes: true, start_timeout_s: START_TIMEOUT_S };
  const giveUp = (waitedMs: number): boolean => waitedMs > (START_TIMEOUT_S + SILENCE_SLACK_S) * 1000;
  try {
    return await talk(host, { id: recorder.announceCheck(), method: 'get_context', params }, { signal, giveUp });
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
    noteAnswer(host, message.method, answer);
    return answer;
  } catch (error) {
    if (error instanceof Failure) noteRefusal(host, error);
    throw error;
  }
};

const isLost = (entry: Entry, waitedMs: number, limitMs: number): boolean => {
  const record = waitedMs > FIRST_LOOK_MS ? recordOf(entry) : undefined;
  if (!record) return waitedMs > limitMs;
  return record.endedAt ? isReplyOverdue(record) : isOverdue(entry, waitedMs);
};

const tooLateToBind = (): Failure =>
  new Failure(
    'document_required',
    'Revit was in use while this change waited, so the active document may be another now. Send it again, or name the document.',
    { outcome: 'not_sent' },
  );
