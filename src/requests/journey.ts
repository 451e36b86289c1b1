// One journaled request on its way: approval, its turn, and attempts until one is answered or none may follow.

import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Host } from '../pipe/instances.ts';
import { asFailure, Failure } from '../platform/errors.ts';
import { waitInFolder } from '../platform/files.ts';
import type { JsonObject } from '../platform/json.ts';
import { readSettings } from '../settings/own.ts';
import { cancelled, clearCancelRequest, isCancelRequested } from './cancel.ts';
import { collect, failureOf, responseOf } from './collect.ts';
import type { Entry } from './entry.ts';
import { checkGate } from './gate.ts';
import type { Caller } from './job.ts';
import { hostMethod } from './kinds.ts';
import { isPaused, pauseFile } from './pause.ts';
import { joinQueue } from './queue.ts';
import { Recorder } from './recorder.ts';
import { type Request, requestFor } from './request.ts';
import { type Sending, type SentFacts, send } from './send.ts';

/** A request that was answered, with the response as the host gave it. */
export type Ending = { entry: Entry; response: JsonObject; joined?: boolean };

const MAX_WAIT_MS = 10 * 60_000;
const GLANCE_WAIT_MS = 1000;
const CHECK_EVERY_MS = 100;
const FIRST_RETRY_MS = 20;
const MAX_RETRY_MS = 2000;
const WORTH_RETRYING = ['revit_busy', 'host_not_ready'];

export const travel = async (request: Request, recorder: Recorder): Promise<Ending> => {
  try {
    const response = recorder.answer(await new Journey(request, recorder).run());
    return { entry: recorder.entry, response };
  } catch (error) {
    const failure = withOutcome(error, recorder.entry);
    recorder.fail(failure);
    const { type, message, details } = failure;
    if (details.outcome !== 'unknown') throw new Failure(type, message, { ...details, request_id: recorder.entry.id });
  }
  // The answer was lost, but the host's record may hold it.
  const entry = await collect(recorder.entry);
  const response = responseOf(entry);
  if (!response) throw failureOf(entry);
  return { entry, response };
};

/** Asks a host something for the road's own needs, without waiting behind anybody. */
export const glance = async (
  { client, tool }: Caller,
  host: Host,
  method: string,
  params: JsonObject,
): Promise<JsonObject> => {
  const request = requestFor({ client, tool }, { kind: 'call', at: { host }, method, params, glance: true }, { host });
  return (await travel(request, Recorder.open(request))).response;
};

/** Ours, unlike any error that a host may send. */
class HeldByPause extends Error {}

class Journey implements Sending {
  readonly request: Request;
  readonly recorder: Recorder;
  readonly #withdrawal = new AbortController();
  readonly #obeysPause: boolean;
  readonly #takesTurns: boolean;
  #waitingSince = performance.now();
  #pausedSince: number | undefined;

  constructor(request: Request, recorder: Recorder) {
    this.request = request;
    this.recorder = recorder;
    const { kind, job, caller } = request;
    const isExempt = job.kind === 'lookup' || (job.kind === 'call' && !needsTurn(request));
    this.#takesTurns = Boolean(kind.queued) && !isExempt;
    this.#obeysPause = Boolean(kind.paused) && !isExempt && !request.glance && !caller.person;
  }

  get signal(): AbortSignal {
    return this.#withdrawal.signal;
  }

  async run(): Promise<JsonObject> {
    const { signal } = this.request.caller;
    const check = (): void => this.#checkWithdrawal();
    const timer = setInterval(check, CHECK_EVERY_MS);
    signal?.addEventListener('abort', check);
    try {
      await this.#getConsent();
      return await this.#inTurn();
    } catch (error) {
      check();
      if (this.signal.aborted) clearCancelRequest(this.recorder.entry.id);
      // Whatever was interrupted, a request that is not under way ends for the reason it was withdrawn.
      throw this.recorder.entry.outcome !== 'running' && this.signal.aborted ? this.signal.reason : error;
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', check);
    }
  }

  commit(facts: SentFacts = {}): void {
    const { id, sent } = this.recorder.entry;
    this.#checkWithdrawal();
    this.signal.throwIfAborted();
    checkGate(this.request);
    if (this.#obeysPause && isPaused()) throw new HeldByPause();
    this.request.job.beforeSend?.(id);
    this.recorder.write({ event: 'sent', attempt: (sent?.attempt ?? 0) + 1, ...facts }, this.request.kind.changes);
    // A canceller leaves its mark and then reads the journal, so one of us always sees the other.
    if (isCancelRequested(id)) throw cancelled(sent !== undefined, 'person');
  }

  async #getConsent(): Promise<void> {
    if (!this.request.consent) return;
    this.recorder.note({ event: 'waiting', reason: 'approval' });
    const channel = await this.request.consent(this.recorder.entry.id, this.signal);
    this.recorder.write({ event: 'approved', channel });
    this.#waitingSince = performance.now();
  }

  async #inTurn(): Promise<JsonObject> {
    const { host } = this.request;
    // During a pause the line stands still, so whatever the pause does not hold goes past it.
    if (!host || !this.#takesTurns || (!this.#obeysPause && isPaused())) return this.#attemptUntilDeadline();
    const place = joinQueue(host, this.recorder.entry.id);
    try {
      await place.turn({ signal: this.signal, onWait: () => this.#noteWaiting(isPaused() ? 'paused' : 'turn') });
      return await this.#attemptUntilDeadline();
    } finally {
      place.leave();
    }
  }

  async #attemptUntilDeadline(): Promise<JsonObject> {
    const { signal } = this;
    let deadline: number | undefined;
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, MAX_RETRY_MS)) {
      if (this.#obeysPause && isPaused()) {
        this.#noteWaiting('paused');
        await waitInFolder(path.dirname(pauseFile()), () => !isPaused() || undefined, { signal });
        deadline = undefined;
      }
      const isRetried = this.request.host && !this.request.glance;
      deadline ??= performance.now() + (isRetried ? readSettings().retry_seconds * 1000 : 0);
      try {
        return await send(this);
      } catch (error) {
        if (error instanceof HeldByPause) continue;
        const failure = withOutcome(error, this.recorder.entry);
        const isSafe = failure.details.outcome !== 'unknown' && WORTH_RETRYING.includes(failure.type);
        if (!isSafe || performance.now() + delay > deadline) throw failure;
        this.recorder.fail(failure, 'retrying');
      }
      await sleep(delay, undefined, { signal });
    }
  }

  #noteWaiting(reason: 'turn' | 'paused'): void {
    if (this.recorder.entry.waiting !== reason) this.recorder.note({ event: 'waiting', reason });
  }

  #checkWithdrawal(): void {
    const { caller, glance } = this.request;
    const { id, outcome, waiting, sent } = this.recorder.entry;
    const withdraw = (type: string, message: string): void =>
      this.#withdrawal.abort(new Failure(type, message, { outcome: sent ? 'not_run' : 'not_sent' }));
    const now = performance.now();
    this.#pausedSince = waiting === 'paused' ? (this.#pausedSince ?? now) : undefined;
    const isTooLong =
      now - this.#waitingSince > MAX_WAIT_MS || now - (this.#pausedSince ?? now) > (caller.pauseLimitMs ?? MAX_WAIT_MS);

    if (isCancelRequested(id)) this.#withdrawal.abort(cancelled(sent !== undefined, 'person'));
    else if (caller.signal?.aborted) this.#withdrawal.abort(cancelled(sent !== undefined, 'caller'));
    else if (outcome !== 'queued') return;
    else if (glance && waiting && now - this.#waitingSince > GLANCE_WAIT_MS)
      withdraw('revit_busy', 'Another request has the turn.');
    else if (isTooLong && waiting === 'paused')
      withdraw('paused', 'Agents are paused, so it never ran. A person can run: pyrevit-tui agent resume');
    else if (isTooLong)
      withdraw(
        'queue_timeout',
        'It waited ten minutes for its turn and never ran. See what holds Revit up, then send it again.',
      );
  }
}

/** Older hosts have one connection, so there even a ping needs a turn. They have no sessions to ask about. */
const needsTurn = ({ method, target }: Request): boolean =>
  Boolean(hostMethod(method).mainThread) || (!target?.host.later && !method.includes('session'));

/** An error that states no outcome is judged by whether anything had been sent. Local work has no lost answers. */
const withOutcome = (error: unknown, { outcome, host }: Entry): Failure => {
  const { type, message, details } = asFailure(error);
  const afterSending = host ? 'unknown' : 'not_run';
  return new Failure(type, message, {
    ...details,
    outcome: details.outcome ?? (outcome === 'running' ? afterSending : 'not_sent'),
  });
};
