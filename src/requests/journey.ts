import path from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asFailure, Failure } from '../platform/errors.ts';
import { waitInFolder } from '../platform/files.ts';
import type { JsonObject } from '../platform/json.ts';
import { readSettings } from '../settings/own.ts';
import { isCancelRequested } from './cancel.ts';
import type { Entry } from './entry.ts';
import { checkGate } from './gate.ts';
import { isPaused, pauseFile } from './pause.ts';
import { joinQueue } from './queue.ts';
import type { Recorder } from './recorder.ts';
import type { Attempt, Request } from './request.ts';

const MAX_WAIT_MS = 10 * 60_000;
const GLANCE_WAIT_MS = 1000;
const CHECK_EVERY_MS = 100;
const FIRST_RETRY_MS = 20;
const MAX_RETRY_MS = 2000;
const WORTH_RETRYING = ['revit_busy', 'host_not_ready'];

/** One journaled request on its way: gate, approval, turn, and attempts until one is answered or none may follow. */
export class Journey {
  readonly #request: Request;
  readonly #recorder: Recorder;
  readonly #withdrawal = new AbortController();
  readonly #obeysPause: boolean;
  #waitingSince = performance.now();
  #pausedSince: number | undefined;

  constructor(request: Request, recorder: Recorder) {
    this.#request = request;
    this.#recorder = recorder;
    this.#obeysPause = request.queued === true && !request.glance && !request.caller.person;
  }

  async travel(): Promise<JsonObject> {
    const { signal } = this.#request.caller;
    const check = (): void => this.#checkWithdrawal();
    const timer = setInterval(check, CHECK_EVERY_MS);
    signal?.addEventListener('abort', check);
    try {
      this.#checkGate();
      await this.#getConsent();
      return await this.#inTurn();
    } catch (error) {
      // Whatever was interrupted, a request that is not under way ends for the reason it was withdrawn.
      const isUnderWay = this.#recorder.entry.outcome === 'running';
      throw !isUnderWay && this.#withdrawal.signal.aborted ? this.#withdrawal.signal.reason : error;
    } finally {
      clearInterval(timer);
      signal?.removeEventListener('abort', check);
    }
  }

  async #getConsent(): Promise<void> {
    if (!this.#request.consent) return;
    this.#recorder.note({ event: 'waiting', reason: 'approval' });
    const channel = await this.#request.consent(this.#recorder.entry.id, this.#withdrawal.signal);
    this.#recorder.write({ event: 'approved', channel });
    this.#waitingSince = performance.now();
  }

  async #inTurn(): Promise<JsonObject> {
    const { host, queued } = this.#request;
    // During a pause the line stands still, so whatever the pause does not hold goes past it.
    if (!host || !queued || (!this.#obeysPause && isPaused())) return this.#attemptUntilDeadline();
    const place = joinQueue(host, this.#recorder.entry.id);
    try {
      const onWait = (): void => this.#noteWaiting(isPaused() ? 'paused' : 'turn');
      await place.turn({ signal: this.#withdrawal.signal, onWait });
      return await this.#attemptUntilDeadline();
    } finally {
      place.leave();
    }
  }

  async #attemptUntilDeadline(): Promise<JsonObject> {
    const { signal } = this.#withdrawal;
    let deadline: number | undefined;
    for (let delay = FIRST_RETRY_MS; ; delay = Math.min(delay * 2, MAX_RETRY_MS)) {
      if (this.#obeysPause && isPaused()) {
        this.#noteWaiting('paused');
        await waitInFolder(path.dirname(pauseFile()), () => !isPaused() || undefined, { signal });
        deadline = undefined;
      }
      deadline ??= performance.now() + (this.#request.glance ? 0 : readSettings().retry_seconds * 1000);
      const number = (this.#recorder.entry.sent?.attempt ?? 0) + 1;
      try {
        const commit: Attempt['commit'] = (facts) => this.#commit(number, facts);
        const announceCheck = (): string => this.#recorder.announceCheck();
        return await this.#request.send({ requestId: this.#recorder.entry.id, number, signal, commit, announceCheck });
      } catch (error) {
        const failure = withOutcome(error, this.#recorder.entry);
        if (failure.type === 'paused') continue;
        const isSafe = failure.details.outcome !== 'unknown' && WORTH_RETRYING.includes(failure.type);
        if (!isSafe || performance.now() + delay > deadline) throw failure;
        this.#recorder.fail(failure, 'retrying');
      }
      await sleep(delay, undefined, { signal });
    }
  }

  #commit(attempt: number, facts: Parameters<Attempt['commit']>[0]): void {
    this.#checkWithdrawal();
    this.#withdrawal.signal.throwIfAborted();
    this.#checkGate();
    if (this.#obeysPause && isPaused()) throw new Failure('paused', 'Agents are paused.');
    this.#recorder.write({ event: 'sent', attempt, ...facts }, this.#request.repeatKey !== undefined);
  }

  #checkGate(): void {
    const { caller, access, mode, host } = this.#request;
    checkGate({ tool: caller.tool, access, mode, host });
    this.#request.recheck?.();
  }

  #noteWaiting(reason: 'turn' | 'paused'): void {
    if (this.#recorder.entry.waiting !== reason) this.#recorder.note({ event: 'waiting', reason });
  }

  #checkWithdrawal(): void {
    const { caller, glance } = this.#request;
    const { id, outcome, waiting, sent } = this.#recorder.entry;
    const withdraw = (type: string, message: string): void =>
      this.#withdrawal.abort(new Failure(type, message, { outcome: sent ? 'not_run' : 'not_sent' }));
    const now = performance.now();
    this.#pausedSince = waiting === 'paused' ? (this.#pausedSince ?? now) : undefined;

    if (caller.signal?.aborted || isCancelRequested(id)) withdraw('cancelled', 'It was cancelled before it ran.');
    else if (outcome !== 'queued') return;
    else if (glance && waiting && now - this.#waitingSince > GLANCE_WAIT_MS)
      withdraw('revit_busy', 'Another request has the turn.');
    else if (
      now - this.#waitingSince > MAX_WAIT_MS ||
      now - (this.#pausedSince ?? now) > (caller.pauseLimitMs ?? MAX_WAIT_MS)
    ) {
      if (waiting === 'paused')
        withdraw('paused', 'Agents are paused, so it never ran. A person can run: pyrevit-tui agent resume');
      else
        withdraw(
          'queue_timeout',
          'It waited ten minutes for its turn and never ran. See what holds Revit up, then send it again.',
        );
    }
  }
}

/** An error that states no outcome is judged by whether anything had been sent. Local work has no lost answers. */
export const withOutcome = (error: unknown, { outcome, host }: Entry): Failure => {
  const { type, message, details } = asFailure(error);
  const afterSending = host ? 'unknown' : 'not_run';
  return new Failure(type, message, {
    ...details,
    outcome: details.outcome ?? (outcome === 'running' ? afterSending : 'not_sent'),
  });
};
