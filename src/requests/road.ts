// The one road to a host: gate, journal, queue, send, settle.
import { asFailure, Failure } from '../platform/errors.ts';
import { withLock } from '../platform/turns.ts';
import { answerOf, answerWith, collect } from './collect.ts';
import type { Entry } from './entry.ts';
import { Journey, withOutcome } from './journey.ts';
import { pruneIfDue } from './prune.ts';
import { Recorder } from './recorder.ts';
import { findRepeated, rememberChange } from './repeats.ts';
import type { Answer, Request } from './request.ts';

/** Resolves with the answer, or rejects with a Failure that holds `outcome` and, once journaled, `request_id`. */
export const submit = async (request: Request): Promise<Answer> => {
  const opened = await open(request).catch((error: unknown) => {
    const { type, message } = asFailure(error);
    throw new Failure(type, `Nothing was sent, because it could not be journaled: ${message}`, { outcome: 'not_sent' });
  });
  if (!request.glance) request.caller.onSubmit?.(opened instanceof Recorder ? opened.entry.id : opened.id);
  if (!(opened instanceof Recorder)) return join(opened, request.caller.signal);
  pruneIfDue();

  try {
    const response = opened.answer(await new Journey(request, opened).travel());
    return answerWith(opened.entry, response);
  } catch (error) {
    const failure = withOutcome(error, opened.entry);
    opened.fail(failure);
    if (failure.details.outcome === 'unknown') return answerOf(await collect(opened.entry));
    throw new Failure(failure.type, failure.message, { ...failure.details, request_id: opened.entry.id });
  }
};

/** Leaves a trace of a request that was refused before it could be aimed at a host, and rejects with the refusal. */
export const refuse = (request: Omit<Request, 'send'>, refusal: unknown): Promise<Answer> =>
  submit({ ...request, consent: undefined, send: () => Promise.reject(refusal) });

/** Journals a request, unless it repeats an earlier one: then that one's entry is returned. */
const open = async (request: Request): Promise<Recorder | Entry> => {
  const { repeatKey } = request;
  if (!repeatKey) return Recorder.open(request);
  return withLock('repeats', () => {
    const first = request.runAgain ? undefined : findRepeated(repeatKey, request.document);
    if (first) return first;
    const recorder = Recorder.open(request);
    rememberChange(repeatKey, recorder.entry.id);
    return recorder;
  });
};

const join = async (first: Entry, signal: AbortSignal | undefined): Promise<Answer> => {
  new Recorder(first).note({ event: 'joined' });
  try {
    return { ...answerOf(await collect(first, { signal })), joined: true };
  } catch (error) {
    const { type, message, details } = asFailure(error);
    const note = 'This call repeats an earlier one and was not sent (run_again, or --run-again, overrides that).';
    throw new Failure(type, `${note} ${message}`, { ...details, joined: true });
  }
};
