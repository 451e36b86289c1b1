import type { Socket } from 'node:net';
import type { JSONRPCMessage, Transport } from '@modelcontextprotocol/client';
import { isJsonObject, parseJson, stringifyJson } from '../platform/json.ts';

const MAX_LINE_CHARACTERS = 128 * 1024 * 1024;

/** MCP on a pipe, one message a line. Not the SDK's stdio transport, which would round 64-bit element ids. */
export class LineTransport implements Transport {
  onmessage?: Transport['onmessage'];
  onclose?: () => void;
  onerror?: (error: Error) => void;
  readonly #socket: Socket;
  #line = '';

  constructor(socket: Socket) {
    this.#socket = socket.setEncoding('utf8');
    socket.on('error', (error) => this.onerror?.(error));
    socket.on('end', () => socket.destroy()).on('close', () => this.onclose?.());
  }

  async start(): Promise<void> {
    this.#socket.on('data', (text: string) => this.#read(text)).resume();
  }

  async send(message: JSONRPCMessage): Promise<void> {
    this.#socket.write(`${stringifyJson(message)}\n`);
  }

  async close(): Promise<void> {
    this.#socket.destroy();
  }

  protected receive(message: JSONRPCMessage): void {
    this.onmessage?.(message);
  }

  #read(text: string): void {
    const [first, ...rest] = text.split('\n');
    this.#line += first;
    for (const next of rest) {
      const line = this.#line.trim();
      this.#line = next;
      if (line) this.#deliver(line);
    }
    if (this.#line.length > MAX_LINE_CHARACTERS) this.#socket.destroy();
  }

  /** A line that cannot be read may be the answer that somebody waits for, so it ends the connection. */
  #deliver(line: string): void {
    try {
      const message = parseJson(line);
      if (isJsonObject(message)) this.receive(message as JSONRPCMessage);
    } catch {
      this.#socket.destroy();
    }
  }
}
