import { randomBytes } from 'node:crypto';
import { sha256 } from '../platform/digest.ts';
import { stringifyJson } from '../platform/json.ts';
import { APPROVAL_MS, type Question } from './question.ts';

/** Stands for a question while it is with the client. Only a hash of the question is kept, and only in memory. */
export type Ticket = { title: string; covers: (question: Question, binding: unknown) => boolean };

const MAX_OPEN = 1000;

export class Tickets {
  readonly #open = new Map<string, Ticket & { issued: number }>();

  issue(question: Question, binding: unknown): string {
    const id = randomBytes(16).toString('hex');
    const digest = digestOf(question, binding);
    const covers: Ticket['covers'] = (asked, bound) => digestOf(asked, bound) === digest;
    this.#open.set(id, { title: question.title, covers, issued: Date.now() });
    for (const oldest of this.#open.keys()) if (this.#open.size > MAX_OPEN) this.#open.delete(oldest);
    return id;
  }

  /** Good once, for five minutes. Taking it spends it, whatever comes of the attempt. */
  take(id: string): Ticket | undefined {
    const ticket = this.#open.get(id);
    this.#open.delete(id);
    return ticket && Math.abs(Date.now() - ticket.issued) < APPROVAL_MS ? ticket : undefined;
  }
}

const digestOf = (question: Question, binding: unknown): string => sha256(stringifyJson([question, binding]));
