// Tells when a reply has reached a client that still wanted it. Writing it proves too little: a client that timed out at
// that moment says so only afterwards, and then sends the change again.
import type { JSONRPCMessage, RequestId, Transport } from '@modelcontextprotocol/server';
import type { Delivery } from '../requests/delivery.ts';

type Call = { deliveries: Delivery[]; isWritten: boolean };

// A client that neither cancels nor leaves within this time has taken the reply. One that merely hangs is often killed
// and started again, and never gets to cancel, so this is as long as clients wait for a call.
const GRACE_MS = 60_000;
const MAX_REMEMBERED = 1000;

export class Handover {
  readonly #calls = new Map<RequestId, Call>();
  readonly #unconfirmed = new Set<Call>();

  constructor(transport: Transport) {
    const send = transport.send.bind(transport);
    const receive = transport.onmessage?.bind(transport);
    transport.send = (message, options): Promise<void> => this.#watch(message, send(message, options));
    transport.onmessage = (message, extra): void => {
      this.#hear(message);
      receive?.(message, extra);
    };
  }

  /** The reply to call `id` will carry these results. A call that asks the client a question has several rounds. */
  expect(id: RequestId, delivery: Delivery): void {
    const call = this.#calls.get(id);
    if (call && !call.isWritten) call.deliveries.push(delivery);
    else this.#calls.set(id, { deliveries: [delivery], isWritten: false });
    for (const oldest of this.#calls.keys()) {
      if (this.#calls.size <= MAX_REMEMBERED) break;
      this.#calls.delete(oldest);
    }
  }

  async #watch(message: JSONRPCMessage, writing: Promise<void>): Promise<void> {
    const call = 'result' in message ? this.#calls.get(message.id) : undefined;
    if (!call) return writing;
    call.isWritten = true;
    this.#unconfirmed.add(call);
    try {
      await writing;
    } catch (error) {
      this.#revoke(call);
      throw error;
    }
    // The extra turn reads what the client sent while this process stood still.
    setTimeout(() => setImmediate(() => this.#confirm(call)), GRACE_MS).unref();
  }

  /** Messages come in order, so a client that calls again without having cancelled has taken what was written. */
  #hear(message: JSONRPCMessage): void {
    if (!('method' in message)) return;
    if (message.method === 'tools/call') for (const call of this.#unconfirmed) this.#confirm(call);
    const cancelled =
      message.method === 'notifications/cancelled' && this.#calls.get(message.params?.requestId as RequestId);
    if (cancelled) this.#revoke(cancelled);
  }

  #confirm(call: Call): void {
    if (this.#unconfirmed.delete(call)) for (const delivery of call.deliveries) delivery.confirm();
  }

  #revoke(call: Call): void {
    this.#unconfirmed.delete(call);
    for (const delivery of call.deliveries) delivery.revoke();
  }
}
