import type net from 'node:net';
import { errorMessage, Failure } from '../platform/errors.ts';
import { type JsonObject, stringifyJson } from '../platform/json.ts';
import { connectPipe, type PipeServer } from './connect.ts';
import { lostAnswer, readReply } from './reply.ts';

export type HostMessage = { id: string; method: string; params: JsonObject };

export type ExchangeOptions = {
  /** Stops the wait for a connection. Once the request is written it has no effect, since no host can cancel. */
  signal?: AbortSignal;
  /** The last chance to refuse, by throwing: it runs with the pipe open, right before the first byte. */
  beforeWrite?: () => void;
  /** Asked every second while there is no answer. True ends the exchange as `unknown`. */
  giveUp: (waitedMs: number) => boolean;
};

const MAX_REQUEST_CHARACTERS = 16_777_216;
const MAX_REPLY_BYTES = 256 * 1024 * 1024;
const NEWLINE = 10;

/** One request on a connection of its own. Every Failure says in `outcome` whether the host may have run it. */
export const exchange = async (
  server: PipeServer,
  message: HostMessage,
  options: ExchangeOptions,
): Promise<JsonObject> => {
  const line = stringifyJson({ jsonrpc: '2.0', ...message });
  if (line.length > MAX_REQUEST_CHARACTERS) {
    const advice = 'Put the data in a file that the script reads.';
    throw new Failure('request_too_large', `The request is over the host's 16 million characters. ${advice}`, {
      outcome: 'not_sent',
    });
  }
  const socket = await connectPipe(server, { signal: options.signal });
  let watchdog: NodeJS.Timeout | undefined;
  try {
    options.beforeWrite?.();
    const sentAt = performance.now();
    const reply = await new Promise<string>((resolve, reject) => {
      readLine(socket, resolve, reject);
      watchdog = setInterval(() => {
        const waited = performance.now() - sentAt;
        if (options.giveUp(waited))
          reject(lostAnswer('no_answer', `The host was silent for ${Math.round(waited / 1000)} s`));
      }, 1000);
      socket.write(`${line}\n`);
    });
    return readReply(reply, message.id);
  } finally {
    clearInterval(watchdog);
    socket.destroy();
  }
};

const readLine = (socket: net.Socket, resolve: (line: string) => void, reject: (failure: Failure) => void): void => {
  const chunks: Buffer[] = [];
  let size = 0;
  socket.on('data', (chunk: Buffer) => {
    const end = chunk.indexOf(NEWLINE);
    chunks.push(end < 0 ? chunk : chunk.subarray(0, end));
    size += chunk.length;
    if (size > MAX_REPLY_BYTES) reject(lostAnswer('reply_too_large', 'The answer is over 256 MB'));
    else if (end >= 0) resolve(Buffer.concat(chunks.splice(0)).toString());
  });
  socket.on('error', (error) =>
    reject(
      size === 0 && wasTurnedAway(error)
        ? turnedAway()
        : lostAnswer('pipe_error', `The connection broke (${errorMessage(error)})`),
    ),
  );
  socket.on('end', () => reject(lostAnswer('pipe_error', 'The connection closed before a whole answer came')));
};

/** Our last byte is the one that ends the request. Linux resets a socket only when it is closed with bytes unread. */
const wasTurnedAway = ({ code, syscall }: NodeJS.ErrnoException): boolean =>
  process.platform === 'linux' && (code === 'ECONNRESET' || (code === 'EPIPE' && syscall === 'write'));

const turnedAway = (): Failure =>
  new Failure('revit_busy', 'The host closed the connection without reading the request. Send it again.', {
    outcome: 'not_sent',
  });
