import { type JSONRPCMessage, ProtocolErrorCode, type Transport } from '@modelcontextprotocol/server';
import { safeLine } from '../platform/text.ts';
import { type Refusal, readLine } from './stdin-lines.ts';

// Above the host's own limit on a request, so that the caller gets that error.
const MAX_LINE_MB = 64;
const NEWLINE = 0x0a;

/** Clients keep a server's stderr as its log. */
export const log = (text: string): void => void process.stderr.write(`pyrevit-tui: ${safeLine(text.slice(0, 500))}\n`);

/** MCP on stdin and stdout, where whatever arrives gets an answer or a line on stderr. */
export class StdioTransport implements Transport {
  onclose?: () => void;
  onmessage?: (message: JSONRPCMessage) => void;
  readonly #onEnd: () => void;
  readonly #unanswered = new Set<unknown>();
  #parts: Buffer[] = [];
  #length = 0;
  #isClosed = false;

  /** `onEnd` is called once the client has gone, and all that was sent has been written. */
  constructor(onEnd: () => void) {
    this.#onEnd = onEnd;
  }

  async start(): Promise<void> {
    const end = (): void => {
      this.#endLine();
      // What needs no Revit is answered by then. Nothing else may go on once its client has left.
      setImmediate(() => void this.close());
    };
    process.stdin.on('data', (chunk: Buffer) => this.#read(chunk));
    process.stdin.on('end', end).on('error', end);
    // A log that nobody reads is no reason to stop.
    process.stderr.on('error', () => {});
  }

  /** Resolves once the message has really been written. */
  send(message: JSONRPCMessage): Promise<void> {
    if (!('method' in message)) this.#unanswered.delete(message.id);
    return write(message);
  }

  async close(): Promise<void> {
    if (this.#isClosed) return;
    this.#isClosed = true;
    for (const id of this.#unanswered) log(`Input ended before call ${id} was answered. See: pyrevit-tui agent runs`);
    this.onclose?.();
    process.stdout.write('', this.#onEnd);
  }

  #read(chunk: Buffer): void {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      this.#keep(chunk.subarray(start, end));
      this.#endLine();
      start = end + 1;
    }
    if (start < chunk.length) this.#keep(chunk.subarray(start));
  }

  #keep(part: Buffer): void {
    this.#length += part.length;
    if (this.#length <= MAX_LINE_MB * 2 ** 20) this.#parts.push(part);
  }

  #endLine(): void {
    const line = Buffer.concat(this.#parts);
    const isCut = line.length < this.#length;
    [this.#parts, this.#length] = [[], 0];
    for (const message of isCut ? [tooLong()] : readLine(line)) {
      if ('refusal' in message) refuse(message);
      else this.#deliver(message);
    }
  }

  #deliver(message: JSONRPCMessage): void {
    if ('method' in message) {
      if ('id' in message && message.method === 'tools/call') this.#unanswered.add(message.id);
      if (message.method === 'notifications/cancelled') this.#unanswered.delete(message.params?.requestId);
    }
    this.onmessage?.(message);
  }
}

const write = (message: object): Promise<void> =>
  new Promise((resolve, reject) => {
    process.stdout.write(`${JSON.stringify(message)}\n`, (error) => (error ? reject(error) : resolve()));
  });

const refuse = ({ refusal, code, id }: Refusal): void => {
  log(refusal);
  if (id !== undefined) write({ jsonrpc: '2.0', id, error: { code, message: refusal } }).catch(() => {});
};

const tooLong = (): Refusal => ({
  refusal: `A message is over ${MAX_LINE_MB} MB, so it was not read. Send less at a time.`,
  code: ProtocolErrorCode.InvalidRequest,
  id: null,
});
