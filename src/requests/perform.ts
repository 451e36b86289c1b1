// The one road: job → target → journal → gate → approval → turn → send → settle → result → delivered.

import { asFailure, Failure } from '../platform/errors.ts';
import { declaredEngine } from '../platform/python-source.ts';
import { withLock } from '../platform/turns.ts';
import { redact } from '../settings/redact.ts';
import { collect, failureOf, responseOf } from './collect.ts';
import { deliver } from './delivery.ts';
import type { Entry } from './entry.ts';
import { checkGate } from './gate.ts';
import type { Caller, Job, Target } from './job.ts';
import { type Ending, travel } from './journey.ts';
import type { Heading } from './kinds.ts';
import { pruneIfDue } from './prune.ts';
import { recordedOf } from './recorded.ts';
import { type Opening, Recorder, unjournaled } from './recorder.ts';
import { findRepeated, rememberChange, repeatKeyOf, repeatsEndedRevit } from './repeats.ts';
import { type Request, requestFor } from './request.ts';
import { finish, type Result } from './result.ts';
import { chooseDocument, chooseHost } from './target.ts';

/**
 * Resolves with the result of a request that was answered, however the script fared. One that got no answer rejects
 * with a Failure that holds `outcome` and, once journaled, `request_id`. Both are redacted.
 */
export const perform = async (caller: Caller, given: Job): Promise<Result> => {
  const job = withDeclaredEngine(given);
  pruneIfDue();
  let target: Target | undefined;
  try {
    const host = await chooseHost(caller, job);
    target = host && { host };
    // Before Revit is asked for its documents, or a person for a yes.
    checkGate(requestFor(caller, job, target));
    target = host && (await chooseDocument(caller, job, host));
  } catch (error) {
    throw refuseRequest(requestFor(caller, job, target), error);
  }
  const request = { ...requestFor(caller, job, target), consent: await job.approval?.(target) };
  const ending = await runOrJoin(request).catch((error: unknown) => Promise.reject(redacted(error)));
  const result = await finish(ending, request);
  if (!request.glance) deliver(caller, ending);
  return result;
};

/** The result of an earlier request, while its response is kept. Anybody may look, but only its sender is answered. */
export const resultOf = async (caller: Caller, entry: Entry): Promise<Result | undefined> => {
  const { response, script } = recordedOf(entry);
  if (entry.outcome !== 'answered' || !response) return undefined;
  if (caller.agent?.awaits(entry.id)) deliver(caller, { entry, response });
  return finish({ entry, response }, undefined, script);
};

/** Journals a call that was refused before it could become a job, and returns the Failure to throw. */
export const refuse = (caller: Caller, heading: Heading, refusal: unknown): Failure =>
  refuseRequest({ ...heading, caller }, refusal);

/** For a job that stops on what its run found, so that the history does not call it done. Returns the Failure to throw. */
export const noteFruitless = ({ entry, requestId }: Result, cause: unknown): Failure => {
  const { type, message, details } = asFailure(cause);
  const failure = new Failure(type, message, { ...details, request_id: requestId });
  new Recorder(entry).note({ event: 'fruitless', type }, { error: failure.toJSON() });
  return failure;
};

/** An engine that the caller names beats the script's own `#! python3`. */
const withDeclaredEngine = (job: Job): Job =>
  job.kind === 'run' ? { ...job, engine: job.engine ?? declaredEngine(job.script) } : job;

const refuseRequest = (request: Opening, refusal: unknown): Failure => {
  const { type, message, details } = asFailure(refusal);
  try {
    const recorder = Recorder.open(request);
    const failure = new Failure(type, message, { outcome: 'not_sent', ...details, request_id: recorder.entry.id });
    recorder.fail(failure);
    if (!request.glance) announce(request.caller, recorder.entry);
    return redacted(failure);
  } catch (error) {
    return redacted(error);
  }
};

const runOrJoin = async (request: Request): Promise<Ending> => {
  const { caller } = request;
  const opened = await open(request);
  if (!request.glance) announce(caller, opened instanceof Recorder ? opened.entry : opened);
  if (opened instanceof Recorder) return travel(request, opened);

  new Recorder(opened).note({ event: 'joined' });
  const entry = await collect(opened, { signal: caller.signal });
  const response = responseOf(entry);
  if (response) return { entry, response, joined: true };
  const { type, message, details } = failureOf(entry);
  // Whoever sent the first gave up before it ran, and this caller has not. A person's cancelling holds for both.
  const wasDropped = details.outcome !== 'unknown' && (type === 'client_gone' || details.cancelled_by === 'caller');
  if (wasDropped && !caller.signal?.aborted) return runOrJoin(request);
  const note = 'This call repeats an earlier one and was not sent (run_again, or --run-again, overrides that).';
  throw new Failure(type, `${note} ${message}`, { ...details, joined: true });
};

/** Journals a request, unless it repeats an earlier one: then that one's entry is returned. */
const open = async (request: Request): Promise<Recorder | Entry> => {
  const { job, host } = request;
  const key = repeatKeyOf(request);
  if (!key) return Recorder.open(request);
  return withLock('repeats', () => {
    const first = job.runAgain ? undefined : findRepeated(key, request);
    if (first && first.host?.tag !== host?.tag) throw refuseRequest(request, repeatsEndedRevit(first));
    if (first) return first;
    const recorder = Recorder.open(request);
    try {
      rememberChange(key, recorder.entry.id);
    } catch (error) {
      recorder.fail(unjournaled(error));
      throw error;
    }
    return recorder;
  }).catch((error: unknown) => Promise.reject(unjournaled(error)));
};

const announce = (caller: Caller, { id }: Entry): void => {
  caller.agent?.noteSent(id);
  caller.onSubmit?.(id);
};

const redacted = (error: unknown): Failure => {
  const { type, message, details } = asFailure(error);
  return new Failure(type, redact(message), redact(details));
};
