import { Failure } from '../platform/errors.ts';
import { askPerson } from './ask.ts';
import type { Question } from './question.ts';

/** Waits for the yes and resolves with its channel, or throws `not_approved`. It fits a request's `consent`. */
export type AwaitYes = (requestId: string, signal: AbortSignal) => Promise<string>;

export type ApprovalOptions = {
  /** What the yes is bound to beyond what is shown, such as a whole hash or a process. */
  binding?: unknown;
  /** Called when the person chose the question's `extra`, which only the console and `approvals` offer. */
  onExtra?: () => void;
};

/**
 * How one interface gets a yes. Call it before submitting the request, and let whatever it throws pass: over MCP that
 * is how the question travels to the client.
 */
export type Approver = (question: Question, options?: ApprovalOptions) => AwaitYes;

/** Asks in the console, where `pyrevit-tui approvals` can answer too. */
export const askInConsole: Approver =
  (question, { onExtra } = {}) =>
  async (requestId, signal): Promise<string> => {
    const verdict = await askPerson({ ...question, request_id: requestId }, { signal });
    if (verdict.choice === 'extra') onExtra?.();
    if (verdict.choice === 'yes' || verdict.choice === 'extra') return verdict.channel;
    if (verdict.choice === 'no') throw refusedByPerson(verdict.channel);
    if (verdict.choice === 'withdrawn') throw notApproved('It was cancelled before anybody answered.');
    throw notApproved('Nobody answered within five minutes. Ask the user to watch the console, then send it again.');
  };

export const notApproved = (message: string, channel?: string): Failure =>
  new Failure('not_approved', `Not approved, so nothing was done. ${message}`, { outcome: 'not_sent', channel });

export const refusedByPerson = (channel: string): Failure =>
  notApproved('The user said no. Do not send it again unless they ask for it.', channel);
